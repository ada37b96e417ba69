// What JSON.parse says of text that isn't JSON.
// in: chromium,node
for (const text of ['', '<!DOCTYPE html><html>', undefined, '{a:1}', '{"a":1,}', '[1,]', '[1\n 2]', '"abc', '1 2', '01', '"\\x"']) {
  try { JSON.parse(text); } catch (error) { console.log(error.message); }
}
