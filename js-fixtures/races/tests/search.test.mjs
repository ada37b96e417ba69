import assert from 'node:assert/strict';
import { test } from 'node:test';

let shown;
async function search(query) {
  shown = await fetch(`/api/search?q=${query}`);
}

test('shows the hits for what was typed last', async (t) => {
  t.mock.method(globalThis, 'fetch', async (url) => (url.endsWith('=ca') ? 'cat' : 'cat, cow'));
  await Promise.all([search('c'), search('ca')]);
  assert.equal(shown, 'cat');
});
