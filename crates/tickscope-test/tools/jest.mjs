// Asks Jest: its configuration, its resolver, its transformers and its environments.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { asyncModule } from './async-module.mjs';
import { describeSurface } from './surface.mjs';

/** Each of Jest's packages depends on the next, so this finds them where none is hoisted. @param {string} folder */
function loadJest(folder) {
  const inside = (/** @type {NodeJS.Require} */ outer, /** @type {string} */ name) =>
    createRequire(outer.resolve(name));
  const top = createRequire(join(folder, 'package.json'));
  const core = inside(top, '@jest/core');
  const [runner, runtime] = [inside(core, 'jest-runner'), inside(core, 'jest-runtime')];
  return {
    // Jest 29 doesn't export it.
    buildArgv: top('jest-cli').buildArgv ?? inside(top, 'jest-cli')('./run.js').buildArgv,
    SearchSource: top('@jest/core').SearchSource,
    readConfigs: core('jest-config').readConfigs,
    Runtime: core('jest-runtime').default,
    createScriptTransformer: core('@jest/transform').createScriptTransformer,
    babel: () => inside(core, '@jest/transform')('@babel/core'),
    resolving: runner('jest-resolve'),
    docblock: runner('jest-docblock'),
    parts: { mock: runtime.resolve('jest-mock'), timers: runtime.resolve('@jest/fake-timers') },
  };
}

/** @param {any} context @param {any} transformer @param {ReturnType<typeof loadJest>} jest @param {string[]} ofEnvironment Its export conditions. */
function topicsOf({ config, resolver, moduleMap }, transformer, jest, ofEnvironment) {
  /** @param {string} id */
  const isModule = (id) => jest.resolving.default.unstable_shouldLoadAsEsm(id, config.extensionsToTreatAsEsm);
  /** @param {{ code: string, sourceMapPath?: string }} result */
  const mapOf = ({ sourceMapPath: path }) =>
    path && existsSync(path) ? readFileSync(path, 'utf8') : undefined;

  /** @param {string} id */
  async function transformModule(id) {
    const supports = {
      supportsDynamicImport: true,
      supportsExportNamespaceFrom: true,
      supportsStaticESM: true,
      supportsTopLevelAwait: true,
    };
    const result = await transformer.transformAsync(id, { instrument: false, ...supports });
    const { code, map } = jest
      .babel()
      .transformSync(result.code, {
        filename: id,
        babelrc: false,
        configFile: false,
        compact: false,
        comments: false,
        inputSourceMap: JSON.parse(mapOf(result) ?? 'false'),
        sourceMaps: true,
        plugins: [asyncModule],
      });
    return { isModule: true, code, map: JSON.stringify({ ...map, sourcesContent: undefined }) };
  }

  /** @param {string} specifier @param {string} importer @param {string} verb */
  function locate(specifier, importer, verb) {
    const conditions = [verb, 'default', ...ofEnvironment];
    if (resolver.isCoreModule(specifier)) return { id: specifier.replace(/^(node:)?/, 'node:') };
    try {
      const id = resolver.resolveModule(importer, specifier, { conditions });
      return { id: isBuiltin(id) ? id.replace(/^(node:)?/, 'node:') : id };
    } catch (/** @type {any} */ error) {
      const id = specifier.startsWith('.') ? resolve(importer, '..', specifier) : specifier;
      return { id, missing: error.message };
    }
  }
  return {
    /** @param {{ specifier: string, importer: string, verb?: 'require' | 'import' }} question */
    resolve({ specifier, importer, verb = 'require' }) {
      const target = locate(specifier, importer, verb);
      const byName = moduleMap.getMockModule(specifier.replace(/^node:/, ''));
      if (byName) return { ...target, manual: byName, isAutomatic: !target.id.startsWith('node:') };
      const beside = join(dirname(target.id), '__mocks__', basename(target.id));
      return existsSync(beside) ? { ...target, manual: beside } : target;
    },
    /** @param {{ id: string }} question */
    transform({ id }) {
      if (isModule(id)) return transformModule(id);
      if (!transformer.shouldTransform(id)) return {};
      const options = { instrument: false, supportsDynamicImport: false, supportsStaticESM: false };
      const result = transformer.transform(id, options);
      return {
        code: result.code.replace(/^#!/, '//').replace(/^\/\/# sourceMappingURL=.*$/m, ''),
        map: mapOf(result),
      };
    },
  };
}

/** @param {any} config */
function whatIsLacking({ testRunner, runner, automock }) {
  if (!/jest-circus/.test(testRunner)) return 'any `testRunner` but jest-circus';
  if (!/[\\/]jest-runner[\\/]/.test(runner)) return 'a custom `runner`';
  return automock ? "Jest's `automock`" : undefined;
}

/** @param {import('./types.js').Request} request */
function optionsOf({ project, include, environment, setupFiles }) {
  const anchored = include.map((glob) => join(project.folder, glob));
  return [
    ...project.arguments,
    ...(project.config ? [`--config=${project.config}`] : []),
    ...(environment
      ? [`--testEnvironment=${environment === 'happy-dom' ? '@happy-dom/jest-environment' : environment}`]
      : []),
    ...anchored.map((glob) => `--testMatch=${glob}`),
    ...setupFiles.map((file) => `--setupFilesAfterEnv=${file}`),
  ];
}

/** @param {import('./types.js').Request} request @returns {Promise<import('./types.js').Tool>} */
export async function open(request) {
  const { folder, version, patterns } = request.project;
  if (!/^(29|30)\./.test(version))
    throw new Error(`the simulator knows Jest 29 and 30, and this is ${version}`);
  process.env.NODE_ENV ??= 'test';
  const jest = loadJest(request.project.package);
  const argv = await jest.buildArgv([...optionsOf(request), '--ci', '--coverage=false']);
  const { globalConfig, configs } = await jest.readConfigs(argv, argv.projects ?? [folder]);
  const mapped = request.aliases.map(([name, path]) => [
    `^${name.replace(/\W/g, '\\$&')}(/.*)?$`,
    `${path}$1`,
  ]);
  /** @type {{ context: any, transformer: any, source: any }[]} */
  const projects = [];
  for (const given of configs) {
    const config = { ...given, moduleNameMapper: [...mapped, ...given.moduleNameMapper] };
    const context = await jest.Runtime.createContext(config, { maxWorkers: 1, watchman: false, console });
    const transformer = await jest.createScriptTransformer(config);
    projects.push({ context, transformer, source: new jest.SearchSource(context) });
  }
  await runGlobalSetup(globalConfig, projects);

  /** @param {(typeof projects)[0]} project @param {Record<string, string>} pragmas @param {string} testPath @returns {Promise<import('./types.js').Configuration>} */
  async function configurationOf({ context, transformer }, pragmas, testPath) {
    const lacks = whatIsLacking(context.config);
    if (lacks) return { lacks };
    const own = JSON.parse(pragmas['jest-environment-options'] ?? '{}');
    const config = {
      ...context.config,
      testEnvironmentOptions: { ...context.config.testEnvironmentOptions, ...own },
    };
    const named = pragmas['jest-environment'];
    const requireResolveFunction = createRequire(join(request.project.package, 'package.json')).resolve;
    const path = named
      ? jest.resolving.resolveTestEnvironment({ ...config, testEnvironment: named, requireResolveFunction })
      : config.testEnvironment;
    const Environment = await transformer.requireAndTranspileModule(path);
    const environment = new Environment(
      { globalConfig, projectConfig: config },
      { console, docblockPragmas: pragmas, testPath },
    );
    await environment.setup();
    const surface = describeSurface(environment.global, environment.getVmContext());
    const conditions = environment.exportConditions?.() ?? [];
    await environment.teardown();
    const circus = dirname(createRequire(config.testRunner).resolve('jest-circus/package.json'));
    const places = ['build/jestAdapterInit.js', 'build/legacy-code-todo-rewrite/jestAdapterInit.js'];
    const parts = { ...jest.parts, initializer: places.map((it) => join(circus, it)).find(existsSync) };
    const { testTimeout, maxConcurrency, seed, expand } = globalConfig;
    return {
      hasWindow: 'window' in surface,
      surface,
      options: {
        config,
        parts,
        globalConfig: { testTimeout, maxConcurrency, seed, expand, updateSnapshot: 'none' },
      },
      topics: topicsOf(context, transformer, jest, conditions),
    };
  }

  /** @type {Map<string, Promise<import('./types.js').Configuration>>} */
  const known = new Map();
  /** @param {string} file */
  const isWanted = (file) =>
    patterns.length === 0 || patterns.some((it) => new RegExp(it.replace(/^\.\//, ''), 'i').test(file));
  return {
    files: async () =>
      projects.flatMap(({ context, source }) =>
        context.hasteFS
          .getAllFiles()
          .filter((/** @type {string} */ file) => source.isTestFilePath(file) && isWanted(file)),
      ),
    configure(file) {
      const project = projects.find(({ source }) => source.isTestFilePath(file)) ?? projects[0];
      const pragmas = jest.docblock.parse(jest.docblock.extract(readFileSync(file, 'utf8')));
      const key = JSON.stringify([
        projects.indexOf(project),
        pragmas['jest-environment'],
        pragmas['jest-environment-options'],
      ]);
      const configuration = known.get(key) ?? configurationOf(project, pragmas, file);
      known.set(key, configuration);
      return configuration;
    },
  };
}

/** Only the variables that it sets reach the simulator. @param {any} globalConfig @param {{ context: any, transformer: any }[]} projects */
async function runGlobalSetup(globalConfig, projects) {
  /** @param {'globalSetup' | 'globalTeardown'} hook */
  async function runEach(hook) {
    for (const path of new Set(
      [...projects.map((it) => it.context.config[hook]), globalConfig[hook]].filter(Boolean),
    )) {
      const { context, transformer } = projects.find((it) => it.context.config[hook] === path) ?? projects[0];
      await transformer.requireAndTranspileModule(path, (/** @type {Function} */ run) =>
        run(globalConfig, context.config),
      );
    }
  }
  await runEach('globalSetup');
  const env = { ...process.env };
  await runEach('globalTeardown');
  Object.assign(process.env, env);
}
