// Finding fixtures, and reading what each asks of the recorder.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, join, resolve } from 'node:path';

const BROWSERS = ['chromium', 'firefox'];
const NODES = ['node', 'node26'];
/** @type {Record<string, string[]>} What a name stands for in `// in:`, where it isn't itself. */
const GROUPS = { node: NODES, node20: ['node'] };
const EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.html'];
const DEFAULT_QUIET_MS = 150;

/**
 * @typedef {object} Fixture
 * @property {string} file
 * @property {string} [scenario] The path of its `.scenario.toml`.
 * @property {Record<string, string>} compiled JavaScript for its TypeScript files, by their paths from its folder.
 * @property {number} quietMs How long a silence ends a browser run.
 * @property {string[]} engines
 * @property {string} recording The path of its `.recorded.json`.
 */

/**
 * @param {string} path
 * @returns {Fixture}
 */
export function loadFixture(path) {
  const file = resolve(path);
  const text = readFileSync(file, 'utf8');
  const scenario = [sibling(file, '.scenario.toml')].find(existsSync);
  const named = /\/\/ in: ([a-z\d, ]+)/.exec(text)?.[1].split(/[, ]+/);
  return {
    file,
    scenario,
    compiled: compileTypeScript(file, text),
    quietMs: Number(/\/\/ quiet: (\d+)/.exec(text)?.[1] ?? DEFAULT_QUIET_MS),
    engines: named?.flatMap((name) => GROUPS[name] ?? name) ?? enginesAbleToRun(file, scenario),
    recording: sibling(file, '.recorded.json'),
  };
}

/**
 * The programs directly inside a topic's folder that have no recording. Deeper files only support them.
 * @param {string} root
 */
export function unrecordedFixtures(root) {
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap((topic) => readdirSync(join(root, topic.name)).map((name) => join(root, topic.name, name)))
    .filter((file) => EXTENSIONS.includes(extname(file)) && !existsSync(sibling(file, '.recorded.json')));
}

/** @type {(file: string, text: string) => Record<string, string>} The file, if it is TypeScript, and those it names. */
function compileTypeScript(file, text) {
  const named = [...text.matchAll(/['"]([\w./-]+\.ts)['"]/g)].map(([, path]) => path);
  const paths = [basename(file), ...named].filter(
    (path) => path.endsWith('.ts') && existsSync(join(dirname(file), path)),
  );
  return Object.fromEntries(
    paths.map((path) => {
      // The compiler takes a second to load, and few fixtures need it.
      /** @type {typeof import('typescript')} */
      const ts = createRequire(import.meta.url)('typescript');
      const options = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
      return [path, ts.transpile(readFileSync(join(dirname(file), path), 'utf8'), options)];
    }),
  );
}

/**
 * @param {string} file
 * @param {string} suffix
 */
function sibling(file, suffix) {
  return file.slice(0, -extname(file).length) + suffix;
}

/** @type {(file: string, scenario?: string) => string[]} */
function enginesAbleToRun(file, scenario) {
  if (extname(file) === '.cjs') return NODES;
  const hasWorld = scenario && /^(\[\[|har\b)/m.test(readFileSync(scenario, 'utf8'));
  return extname(file) === '.html' || hasWorld ? BROWSERS : [...BROWSERS, ...NODES];
}
