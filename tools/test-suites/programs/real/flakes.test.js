const assert = require('node:assert');
const { randomInt } = require('node:crypto');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const files = require('node:fs/promises');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

describe('every runner', () => {
  it('passed: plainly', () => {});
  it('failed: plainly', () => assert.equal(1, 2));
  it.skip('skipped: plainly', () => {});

  it('flaky: a stall', () => {
    const start = Date.now();
    assert.ok(Date.now() - start < 40);
  });

  it('flaky: one number in a hundred', () => assert.notEqual(randomInt(100), 37));

  describe('with hooks', () => {
    let [drawn, isOpen] = [[], false];
    beforeEach(() => void ([drawn, isOpen] = [[randomInt(100)], !isOpen]));
    afterEach(() => void (isOpen = false));
    it('flaky: one number of theirs in a hundred', () => assert.ok(isOpen && drawn.pop() !== 37 && drawn.push(0) === 1));
  });

  it('flaky: answers', async () => {
    let last;
    globalThis.fetch = async (url) => url;
    await Promise.all(['/a', '/b'].map(async (url) => (last = await fetch(url))));
    assert.equal(last, '/b');
  });

  it('passed: a prompt mock, flushed', async () => {
    let answer;
    globalThis.fetch = async (url) => url;
    fetch('/a').then((it) => (answer = it));
    await sleep(0);
    assert.equal(answer, '/a');
  });

  it('flaky: I/O', async () => {
    const file = join(mkdtempSync(join(tmpdir(), 'flakes-')), 'log');
    writeFileSync(file, '');
    const writing = files.appendFile(file, 'a');
    await sleep(80);
    const text = await files.readFile(file, 'utf8');
    await writing;
    rmSync(join(file, '..'), { recursive: true });
    assert.equal(text, 'a');
  });
});
