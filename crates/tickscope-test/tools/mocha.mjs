// Asks Mocha for its options and its files. It transforms nothing, so the simulator's own loader does the rest.
// https://mochajs.org/#configuring-mocha-nodejs

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { describeSurface } from './surface.mjs';

/** The simulator compiles TypeScript, follows `paths` and maps source locations by itself. */
const NOT_NEEDED =
  /^(ts-node|ts-mocha|tsx|esbuild-register|@swc(-node)?\/register|tsconfig-paths|source-map-support)\b/;
const COMPILERS = /^(@babel\/register|babel-register|coffee-?script|esm$|jsdom-global|global-jsdom)/;
const PASSED_ON = 'ui timeout retries asyncOnly checkLeaks global forbidOnly forbidPending exit'.split(' ');

/** @param {import('./types.js').Request} request @returns {Promise<import('./types.js').Tool>} */
export async function open({ project, include, setupFiles }) {
  if (!/^(10|11)\./.test(project.version))
    throw new Error(`the simulator knows Mocha 10 and 11, and this is ${project.version}`);
  const surface = describeSurface(globalThis);
  const inMocha = createRequire(join(project.package, 'package.json'));
  const named = project.config ? [`--config=${project.config}`] : [];
  const given = inMocha('./lib/cli/options.js').loadOptions([
    ...project.arguments,
    ...named,
    ...project.patterns,
  ]);
  const inCamelCase = (/** @type {string} */ key) =>
    key.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
  const options = Object.fromEntries(Object.entries(given).map(([key, value]) => [inCamelCase(key), value]));
  /** @type {string[]} */
  const wanted =
    setupFiles.length > 0
      ? []
      : (options.require ?? []).filter((/** @type {string} */ it) => !NOT_NEEDED.test(it));
  const compiler = wanted.find((name) => COMPILERS.test(name));
  const locate = (/** @type {string} */ name) =>
    createRequire(join(project.folder, 'package.json')).resolve(
      existsSync(name) || existsSync(`${name}.js`) ? resolve(name) : name,
    );
  /** @type {string[]} */
  const first = (options.file ?? []).map((/** @type {string} */ it) => resolve(it));
  /** @type {import('./types.js').Configuration} */
  const configuration = {
    lacks: compiler ? `\`--require ${compiler}\`` : options.delay ? "Mocha's `--delay`" : undefined,
    surface,
    options: {
      main: inMocha.resolve('./lib/mocha.js'),
      settings: Object.fromEntries(PASSED_ON.map((key) => [key, options[key]])),
      required: wanted.map(locate),
      files: first,
    },
  };
  return {
    async files() {
      const spec = include.length > 0 ? include : options._.length > 0 ? options._ : ['./test'];
      const found = inMocha('./lib/cli/collect-files.js')({ ignore: [], ...options, file: [], spec });
      return (found.files ?? found).filter((/** @type {string} */ file) => !first.includes(file));
    },
    configure: async () => configuration,
  };
}
