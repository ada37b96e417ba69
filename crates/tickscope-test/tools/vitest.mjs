// Asks Vitest and its Vite server.
// https://vitest.dev/advanced/api/

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

const ENVIRONMENTS = ['node', 'jsdom', 'happy-dom'];

/** Where the simulator finds the parts of Vitest that it runs. @param {number} major @param {number} minor @param {string} folder */
function partsOf(major, minor, folder) {
  const inDist = (/** @type {string} */ name) => pathToFileURL(join(folder, 'dist', name)).href;
  const isBundled = major >= 5;
  return {
    index: inDist('index.js'),
    spy: inDist('spy.js'),
    mocker: major > 2 || (major === 2 && minor > 0) ? '@vitest/mocker' : undefined,
    runner: isBundled ? inDist('browser.js') : '@vitest/runner',
    timers: isBundled ? inDist('browser.js') : major === 4 ? '@vitest/utils/timers' : '@vitest/utils',
    base: inDist(isBundled || (major === 4 && minor >= 1) ? 'index.js' : 'runners.js'),
    environments: inDist(isBundled ? 'runtime.js' : 'environments.js'),
  };
}

/** The same three steps through Vite's environments, or before Vitest 4 through vite-node. @param {any} project @param {boolean} isClient */
function serverOf(project, isClient) {
  const { vitenode, vite, _resolver: resolver } = project;
  const mode = isClient ? 'web' : 'ssr';
  /** @type {Record<'resolve' | 'externalize' | 'transform', (id: string, importer?: string) => Promise<any>>} */
  const older = {
    resolve: (id, importer) => vitenode.resolveId(id, importer, mode),
    externalize: (id) => vitenode.shouldExternalize(id),
    transform: (id) => vitenode.transformRequest(id, id, mode),
  };
  if (vitenode) return older;
  const environment = vite.environments[isClient ? 'client' : 'ssr'];
  /** @type {typeof older} */
  const newer = {
    resolve: (id, importer) => environment.pluginContainer.resolveId(id, importer),
    externalize: (id) => resolver.shouldExternalize(id),
    transform: (id) => environment.transformRequest(id),
  };
  return newer;
}

/** @param {any} vitest @param {any} project @param {boolean} isClient */
function topicsOf(vitest, project, isClient) {
  const server = serverOf(project, isClient);
  /** @type {Set<string>} */
  const transformed = new Set();
  return {
    /** @param {{ specifier: string, importer?: string }} question */
    async resolve({ specifier, importer }) {
      const bare = specifier
        .replace(/^\/@id\//, '')
        .replace('__x00__', '\0')
        // Vite marks what a browser must take as a module, and its server takes the mark off again.
        .replace(/([?&])import(&|$)/, (_, before, after) => (after ? before : ''))
        .replace(/^__vite-browser-external:/, '');
      if (/^\/?@vite\/client$/.test(bare)) return { id: '/@vite/client' };
      const found =
        bare.startsWith('\0') || bare.startsWith('node:') ? undefined : await server.resolve(bare, importer);
      const id = (found?.id ?? bare).replace(/^__vite-browser-external:/, '');
      if (isBuiltin(id)) return { id: id.replace(/^(node:)?/, 'node:'), external: id };
      if (found?.external || id.startsWith('data:')) return { id, external: id };
      const exists = !isAbsolute(id) || id.startsWith('/@') || existsSync(id.split('?')[0]);
      if (!(found ? !found.meta?.['vite:alias']?.noResolved : bare !== specifier && exists))
        return {
          id,
          missing: `Cannot find module '${specifier}' imported from ${importer ?? 'the configuration'}`,
        };
      const external = await server.externalize(id);
      return external
        ? { id, external: isAbsolute(external) ? pathToFileURL(external).href : external }
        : { id };
    },
    /** @param {{ id: string }} question */
    async transform({ id }) {
      const file = isAbsolute(id) ? id.split('?')[0] : join(project.config.root, encodeURIComponent(id));
      // Only another content makes the same question come again, and Vite isn't watching.
      if (transformed.has(id)) project.vite.moduleGraph.onFileChange(file);
      transformed.add(id);
      const { code, map } = await server.transform(id);
      const body = code.replace(/^#!/, '//').replace(/^\/\/# sourceMappingURL=.*$/m, '');
      return {
        code: body,
        file,
        map: map?.mappings ? JSON.stringify({ ...map, sourcesContent: undefined }) : undefined,
      };
    },
    /** @param {{ path: string }} question */
    snapshotPath: ({ path }) => vitest.snapshot.resolvePath(path, { config: project.serializedConfig }),
  };
}

/** https://vitest.dev/guide/environment#environments-for-specific-files @param {string} file @param {any} config */
function environmentOf(file, config) {
  const text = readFileSync(file, 'utf8');
  const name = /@(?:vitest|jest)-environment\s+([\w-]+)/.exec(text)?.[1] ?? config.environment;
  const own = /@(?:vitest|jest)-environment-options\s+(\{.*\})/.exec(text)?.[1];
  const key = name === 'happy-dom' ? 'happyDOM' : name;
  return { name, options: own ? { [key]: JSON.parse(own) } : (config.environmentOptions ?? {}) };
}

/** @param {any} config @param {string} environment */
function whatIsLacking(config, environment) {
  if (config.browser?.enabled) return "Vitest's browser mode";
  if (config.runner) return 'a custom `runner`';
  if (config.environmentMatchGlobs?.length > 0) return '`environmentMatchGlobs`';
  if (config.experimental?.viteModuleRunner === false) return '`viteModuleRunner: false`';
  return ENVIRONMENTS.includes(environment) ? undefined : `the environment \`${environment}\``;
}

/** @param {import('./types.js').Request} request @returns {Promise<import('./types.js').Tool>} */
export async function open({ project: own, include, environment, setupFiles, globals, aliases }) {
  const [major, minor] = own.version.split('.').map(Number);
  if (major > 5 || major < 1 || (major === 1 && minor < 6))
    throw new Error(`the simulator knows Vitest 1.6 to 5, and this is ${own.version}`);
  const from = join(own.package, 'package.json');
  const parts = partsOf(major, minor, own.package);
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const { createVitest, parseCLI } = await import(
    pathToFileURL(createRequire(from).resolve('vitest/node')).href
  );
  const { options } = parseCLI(['vitest', 'run', ...own.arguments]);
  const fixed = { watch: false, api: false, ui: false, reporters: [{}], coverage: { enabled: false } };
  const vitest = await createVitest(
    'test',
    { ...options, ...fixed, ...(own.config && { config: own.config }) },
    { resolve: { alias: aliases.map(([find, replacement]) => ({ find, replacement })) } },
  );
  for (const { config } of vitest.projects) {
    if (include.length > 0) Object.assign(config, { include, includeSource: [] });
    if (setupFiles.length > 0) config.setupFiles = setupFiles;
    if (environment) config.environment = environment;
    config.globals ||= globals;
  }
  const everything = await (vitest.globTestSpecifications ?? vitest.globTestFiles).call(vitest);
  /** @type {(specification: any) => [project: any, file: string]} */
  const unpack = (it) => (it.project?.config && major >= 3 ? [it.project, it.moduleId] : [it[0], it[1]]);
  /** @param {any[]} list */
  const runnable = (list) => list.filter((it) => it.pool !== 'typescript').map(unpack);
  /** @type {Map<string, any>} */
  const projects = new Map(
    runnable(everything)
      .reverse()
      .map(([project, file]) => [join(file), project]),
  );
  await runGlobalSetup(
    new Set([(vitest.getRootProject ?? vitest.getCoreWorkspaceProject).call(vitest), ...projects.values()]),
  );

  /** @param {any} project @param {{ name: string, options: object }} chosen @returns {Promise<import('./types.js').Configuration>} */
  async function configurationOf(project, chosen) {
    const lacks = whatIsLacking(project.config, chosen.name);
    if (lacks) return { lacks };
    const workerData = { url: parts.environments, ...chosen };
    const thread = new Worker(new URL('vitest-environment.mjs', import.meta.url), { workerData });
    const [surface] = await once(thread, 'message').finally(() => thread.terminate());
    const isClient = chosen.name !== 'node';
    const config = {
      ...(project.serializedConfig ?? project.getSerializableConfig()),
      testNamePattern: undefined,
    };
    const [provided, interopDefault] = [project.getProvidedContext(), config.deps?.interopDefault !== false];
    const details = { config, parts, from, isClient, provided, interopDefault, environment: chosen.name };
    return { hasWindow: isClient, surface, options: details, topics: topicsOf(vitest, project, isClient) };
  }

  /** @type {Map<string, Promise<import('./types.js').Configuration>>} */
  const known = new Map();
  return {
    async files() {
      const wanted = await (vitest.globTestSpecifications ?? vitest.globTestFiles).call(vitest, own.patterns);
      return runnable(wanted).map(([, file]) => join(file));
    },
    configure(file) {
      const project = projects.get(file) ?? vitest.projects[0];
      const chosen = environmentOf(file, project.config);
      const key = JSON.stringify([vitest.projects.indexOf(project), chosen]);
      const configuration = known.get(key) ?? configurationOf(project, chosen);
      known.set(key, configuration);
      return configuration;
    },
  };
}

/** Only the variables that it sets and the values that it provides reach the simulator. @param {Set<any>} projects */
async function runGlobalSetup(projects) {
  for (const project of projects)
    await (project._initializeGlobalSetup ?? project.initializeGlobalSetup).call(project);
  const env = { ...process.env };
  for (const project of [...projects].reverse())
    await (project._teardownGlobalSetup ?? project.teardownGlobalSetup).call(project);
  Object.assign(process.env, env);
}
