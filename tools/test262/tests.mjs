// Reads a checkout of test262: https://github.com/tc39/test262/blob/main/INTERPRETING.md
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * @typedef {object} Test
 * @property {string} name Its path under `test/`.
 * @property {string} code
 * @property {string[]} includes Files of the harness.
 * @property {boolean} isAsync
 * @property {boolean} imports It must run in its own folder.
 * @property {boolean} isBare Nothing may be put around it: it is raw, or must not parse.
 * @property {string} [url] Where it is imported from, if it is a module.
 * @property {string} [error] What it must throw.
 */

/** Shared memory, `Temporal`, other realms, and the syntax that tickscope refuses by name. */
const LEFT_OUT = /^(SharedArrayBuffer|Atomics|Temporal|cross-realm|ShadowRealm|decorators|import-defer)/;
const USING = /\busing\s+[\w$]+\s*(=|of\b)/;

/** @type {(header: string, key: string) => string[]} A list of the YAML header, in either of its forms. */
function listOf(header, key) {
  const [, inline, block] =
    new RegExp(`^${key}: *(?:\\[([^\\]]*)\\]|((?:\\s+- .*)+))`, 'm').exec(header) ?? [];
  return (inline ?? block)?.match(/[\w.][\w./-]*/g) ?? [];
}

/** @type {(checkout: string, name: string, strict: boolean) => Test[]} None if it is left out. */
function read(checkout, name, strict) {
  const text = readFileSync(join(checkout, 'test', name), 'utf8');
  const [start, end] = [text.indexOf('/*---'), text.indexOf('---*/') + '---*/'.length];
  const header = text.slice(start, end);
  const [flags, features] = [listOf(header, 'flags'), listOf(header, 'features')];
  const body = flags.includes('raw') ? text : text.slice(end);
  const isRefused = features.includes('explicit-resource-management') && USING.test(body);
  if (isRefused || body.includes('$262.createRealm') || features.some((feature) => LEFT_OUT.test(feature)))
    return [];
  const isStrict =
    flags.includes('onlyStrict') || (strict && !flags.includes('noStrict') && !flags.includes('raw'));
  const isModule = flags.includes('module');
  return [
    {
      name,
      code: isModule ? '' : (isStrict ? '"use strict";' : '') + body,
      includes: listOf(header, 'includes'),
      isAsync: flags.includes('async'),
      imports: isModule || features.includes('dynamic-import'),
      isBare: flags.includes('raw') || /^\s+phase: parse/m.test(header),
      url: isModule ? `./${basename(name)}` : undefined,
      error: /^negative:[^]*?^\s+type: (\w+)/m.exec(header)?.[1],
    },
  ];
}

/** @type {(checkout: string, isWanted: (name: string) => boolean, strict: boolean) => Test[]} */
export const testsIn = (checkout, isWanted, strict) =>
  readdirSync(join(checkout, 'test'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /^(language|built-ins)\/.*(?<!_FIXTURE)\.js$/.test(name) && isWanted(name))
    .sort()
    .flatMap((name) => read(checkout, name, strict));
