// usage: node tools/surface/generate.mjs [--record | --check]
// Writes which module supplies each of Chromium's globals. `--record` first asks Chromium and this Node which names
// they have, and `--check` fails if anything would change.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';

import { describeGlobals, describeProperties } from './in-page.mjs';
import { suppliers } from './modules.mjs';

const FOLDER = new URL('../../crates/tickscope/src/platform/surface/', import.meta.url);
const [GLOBALS, INTERFACES, PROPERTIES] = ['globals', 'interfaces', 'properties'].map(
  (name) => new URL(`${name}.txt`, FOLDER),
);
/** The language's own globals that Node 20 lacks. */
const NEW_IN_THE_LANGUAGE = /^(Temporal|Iterator|(Async)?DisposableStack|SuppressedError|Float16Array)$/;

/** @type {(member: string) => string} */
const nameOf = (member) => member.split(/[(:=]/)[0];

/** @type {(name: string) => boolean} */
const isLanguage = (name) =>
  NEW_IN_THE_LANGUAGE.test(name) || (name !== 'WebAssembly' && runInNewContext(`'${name}' in globalThis`));

async function record() {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  try {
    const page = await browser.newPage();
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
    await page.goto('http://localhost/');
    const { window, worker, interfaces } = await page.evaluate(describeGlobals);
    const properties = await page.evaluate(describeProperties);
    const heading = `# Chromium ${browser.version()} and Node ${process.version}, by tools/surface/generate.mjs`;
    const isKept = (/** @type {string} */ name) => !isLanguage(name) && !name.startsWith('__');
    const rows = Object.entries(interfaces).filter(([name]) => isKept(name));
    writeFileSync(
      INTERFACES,
      [heading, ...rows.map((row) => row.flat().join(' ')).toSorted(), ''].join('\n'),
    );
    writeFileSync(PROPERTIES, [heading, ...properties.toSorted(), ''].join('\n'));
    const globals = window.filter((it) => isKept(nameOf(it)));
    const scopesOf = (/** @type {string} */ name) =>
      `window${worker.includes(name) ? ',worker' : ''}${name in globalThis ? ',node' : ''}`;
    return [heading, ...globals.map((it) => `${it} ${scopesOf(nameOf(it))}`).toSorted()];
  } finally {
    await browser.close();
  }
}

const { values } = parseArgs({ options: { record: { type: 'boolean' }, check: { type: 'boolean' } } });
const [heading, ...lines] = values.record ? await record() : readFileSync(GLOBALS, 'utf8').trim().split('\n');
const rows = lines.map((line) => line.split(' ').slice(0, 2));
const modules = suppliers(rows.map(([member]) => nameOf(member)));
const joined = rows.map(([member, scopes]) => {
  const { module, isLive } = modules.get(nameOf(member)) ?? {};
  return [member, scopes, module, isLive && 'live'].filter(Boolean).join(' ');
});
const text = [heading, ...joined, ''].join('\n');
if (!values.check) writeFileSync(GLOBALS, text);
else if (text !== readFileSync(GLOBALS, 'utf8'))
  throw new Error('globals.txt is out of date: run `node tools/surface/generate.mjs`');
