// Finding fixtures, and reading what each asks of the recorder.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, join, resolve } from 'node:path';
import { Script } from 'node:vm';
import { readScenario } from './scenario.mjs';

export const ENGINES = ['chromium', 'firefox', 'node'];
const EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.html'];
const DEFAULT_QUIET_MS = 150;

/**
 * @typedef {object} Fixture
 * @property {string} file
 * @property {string} source JavaScript or HTML: TypeScript is already compiled.
 * @property {'script' | 'module' | 'page'} kind
 * @property {import('./scenario.mjs').Scenario} scenario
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
  const source = extname(file) === '.ts' ? compileTypeScript(text) : text;
  const scenario = readScenario(sibling(file, '.scenario.toml'));
  return {
    file,
    source,
    kind: kindOf(file, source),
    scenario,
    quietMs: Number(/\/\/ quiet: (\d+)/.exec(text)?.[1] ?? DEFAULT_QUIET_MS),
    engines: /\/\/ in: ([a-z, ]+)/.exec(text)?.[1].split(/[, ]+/) ?? enginesAbleToRun(file, scenario),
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

/** @param {string} source */
export function compileTypeScript(source) {
  // The compiler takes a second to load, and few fixtures need it.
  /** @type {typeof import('typescript')} */
  const ts = createRequire(import.meta.url)('typescript');
  return ts.transpile(source, { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 });
}

/**
 * @param {string} file
 * @param {string} suffix
 */
function sibling(file, suffix) {
  return file.slice(0, -extname(file).length) + suffix;
}

/**
 * @param {string} file
 * @param {string} source
 * @returns {Fixture['kind']}
 */
function kindOf(file, source) {
  if (extname(file) === '.html') return 'page';
  if (extname(file) === '.cjs') return 'script';
  return extname(file) !== '.mjs' && parsesAsScript(source) ? 'script' : 'module';
}

/** @param {string} source */
function parsesAsScript(source) {
  try {
    return Boolean(new Script(source));
  } catch {
    return false;
  }
}

/**
 * @param {string} file
 * @param {import('./scenario.mjs').Scenario} scenario
 */
function enginesAbleToRun(file, { input, route }) {
  if (extname(file) === '.cjs') return ['node'];
  const needsBrowser = extname(file) === '.html' || input.length > 0 || route.length > 0;
  return needsBrowser ? ['chromium', 'firefox'] : ENGINES;
}
