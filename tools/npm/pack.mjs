// Writes the two npm packages for this platform: the launcher, and the one with the binary.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const PLATFORMS = ['linux', 'darwin', 'win32'].flatMap((os) => [`${os}-x64`, `${os}-arm64`]);
const platform = `${process.platform}-${process.arch}`;

/**
 * @param {string} message
 * @returns {never}
 */
function giveUp(message) {
  console.error(message);
  process.exit(2);
}

/** @param {string} binary */
function versionOf(binary) {
  try {
    const answer = execFileSync(binary, ['--version'], { encoding: 'utf8' });
    return /^tickscope (\S+)/.exec(answer)?.[1] ?? giveUp(`${binary} is not tickscope`);
  } catch (error) {
    return giveUp(`cannot run ${binary}: ${error instanceof Error ? error.message : error}`);
  }
}

/**
 * @param {object} manifest
 * @param {Record<string, string | URL>} programs The executable files, by their names in the package.
 * @param {string} destination
 */
function pack(manifest, programs, destination) {
  const folder = mkdtempSync(join(tmpdir(), 'tickscope-npm-'));
  try {
    writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    copyFileSync(new URL('README.md', import.meta.url), join(folder, 'README.md'));
    for (const name of ['LICENSE-MIT', 'LICENSE-APACHE']) {
      copyFileSync(new URL(`../../${name}`, import.meta.url), join(folder, name));
    }
    for (const [name, source] of Object.entries(programs)) {
      copyFileSync(source, join(folder, name));
      chmodSync(join(folder, name), 0o755);
    }
    const [{ filename }] = JSON.parse(execSync('npm pack --json', { cwd: folder, encoding: 'utf8' }));
    copyFileSync(join(folder, filename), join(destination, filename));
    console.log(join(destination, filename));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv.length !== 4) giveUp('usage: tools/npm/pack BINARY OUT_DIR');
if (!PLATFORMS.includes(platform))
  giveUp(`there is no package for ${platform}, only for ${PLATFORMS.join(', ')}`);
const [binary, destination] = process.argv.slice(2).map((path) => resolve(path));
const version = versionOf(binary);
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: project } = process.env;
// npm accepts a workflow's package only if it names the workflow's repository.
const repository = project && { type: 'git', url: `git+${server}/${project}.git` };
const common = { version, license: 'MIT OR Apache-2.0', repository };
mkdirSync(destination, { recursive: true });

const native = {
  name: `@tickscope/${platform}`,
  description: `The tickscope binary for ${platform}`,
  ...common,
  os: [process.platform],
  cpu: [process.arch],
  ...(process.platform === 'linux' && { libc: ['glibc'] }),
  // Yarn can't start a program that it keeps in a zip file.
  preferUnplugged: true,
};
pack(native, { [process.platform === 'win32' ? 'tickscope.exe' : 'tickscope']: binary }, destination);

const launcher = {
  name: 'tickscope',
  description:
    'Runs JavaScript in virtual time and shows in what order things happen, why, and what other orders are legal',
  keywords: ['event-loop', 'promises', 'race-condition', 'flaky-tests', 'deterministic'],
  ...common,
  bin: { tickscope: 'launcher.cjs' },
  engines: { node: '>=18' },
  optionalDependencies: Object.fromEntries(PLATFORMS.map((name) => [`@tickscope/${name}`, version])),
};
pack(launcher, { 'launcher.cjs': new URL('launcher.cjs', import.meta.url) }, destination);
