// The WebAssembly build in SITE prints what the binary prints.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const { TICKSCOPE = 'target/release/tickscope', SITE = 'target/playground' } = process.env;
const QUIZZES = 'js-fixtures/quizzes';
const read = (/** @type {string} */ path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

const module = runInNewContext('(bytes) => new WebAssembly.Module(bytes)')(
  readFileSync(join(SITE, 'tickscope.wasm')),
);
/** @type {any} */
let answer;
/** @type {any} The site's own worker script, in a scope like a worker's. */
const worker = {
  performance,
  TextDecoder,
  TextEncoder,
  postMessage: (/** @type {string} */ json) => (answer = JSON.parse(json)),
};
runInNewContext(read(join(SITE, 'playground/wasm-worker.js')), worker);

/** @param {object} question */
function ask(question) {
  worker.onmessage({ data: { module, question: JSON.stringify({ language: 'en', ...question }) } });
  return answer;
}

test('every quiz fixture, on each host that it was recorded on', () => {
  const names = readdirSync(QUIZZES).filter((name) => /\.([cm]?js|ts|html)$/.test(name));
  assert(names.length > 10);
  for (const name of names) {
    const beside = (/** @type {string} */ ending) => read(join(QUIZZES, name.replace(/\.\w+$/, ending)));
    for (const host of Object.keys(JSON.parse(beside('.recorded.json')))) {
      const { stdout } = spawnSync(TICKSCOPE, ['--host', host, join(QUIZZES, name)], { encoding: 'utf8' });
      const { lines } = ask({
        wants: 'lines',
        name,
        text: read(join(QUIZZES, name)),
        scenario: beside('.scenario.toml'),
        host,
      });
      assert.deepEqual(lines, stdout.split('\n').slice(0, -1), `${name} on ${host}`);
    }
  }
});

test('every lesson runs, in both languages', () => {
  for (const { fixture, text, scenario, host = 'chromium' } of JSON.parse(
    read(join(SITE, 'playground/lessons.json')),
  )) {
    for (const language of ['en', 'zh']) {
      const { run, refusal } = ask({
        wants: 'steps',
        name: fixture.split('/')[1],
        text,
        scenario,
        host,
        language,
      });
      assert.equal(refusal, undefined, fixture);
      assert.ok(run.texts.includes(language === 'zh' ? '脚本' : 'script'), fixture);
    }
  }
});
