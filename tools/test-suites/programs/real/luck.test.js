const assert = require('node:assert');
const { randomBytes, randomUUID } = require('node:crypto');
const { mkdtempSync, rmSync, statSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { runInThisContext } = require('node:vm');

const seconds = () => Math.floor(Date.now() / 1000);

it('flaky: two tokens are issued in one second', () => assert.equal(seconds(), seconds()));

it('passed: two tokens are at most a second apart', () => assert(Math.abs(seconds() - seconds()) <= 1));

it('flaky: a token that took long to make has just been issued', async () => {
  runInThisContext('for (let round = 0; round < 30_000; round++) Date.now()', { filename: '/node_modules/hash/index.js' });
  await sleep(20);
  const issued = seconds();
  assert(Date.now() / 1000 - issued < 1);
});

it('flaky: a sleep begins and ends in one minute', async () => {
  const minute = new Date().getMinutes();
  await sleep(10);
  assert.equal(new Date().getMinutes(), minute);
});

it('passed: the clock agrees with the disk', () => {
  const [before, folder, after] = [Date.now(), mkdtempSync(join(tmpdir(), 'luck-')), Date.now()];
  const { mtimeMs } = statSync(folder);
  rmSync(folder, { recursive: true });
  assert(before - 100 < mtimeMs && mtimeMs < after + 100);
});

it('flaky: a secret has a letter', () => assert.match(randomBytes(5).toString('hex'), /[a-f]/));

it('flaky: coins are nearly fair', async () => {
  const heads = Array.from({ length: 100 }, () => Math.random() < 0.5).filter(Boolean).length;
  assert(Math.abs(heads - 50) <= 12);
});

it('passed: ids are version 4, and differ', () => {
  assert.match(randomUUID(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.notEqual(crypto.randomUUID(), crypto.randomUUID());
});

const ids = [];

it('passed: it can run only once', () => assert.equal(ids.push(randomUUID()), 1));

it('passed: it needs that to have run only once', () => assert.equal(ids.length, 1));
