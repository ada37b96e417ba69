// The edges of `path` and `Buffer`.
// in: node
const path = require('node:path');

for (const text of ['', '.', '/', 'a/', '/a/b.tar.gz', '../a/../../b/', '/../.rc', 'a//b/.', 'x.', '..']) {
  console.log(JSON.stringify([path.normalize(text), path.dirname(text), path.basename(text), path.extname(text), path.parse(text)]));
}
console.log(path.join('a', '', '../b', 'c/'), path.resolve('/a', 'b', '/c', '../d/'), path.relative('/a/b/c', '/a/d'));
console.log(path.basename('a/b.js', '.js'), path.format({ dir: '/a', name: 'b', ext: 'js' }), path.format({ root: '/', base: 'b' }));

const bytes = Buffer.from('héllo, 世界');
for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'utf16le']) {
  const text = bytes.toString(encoding);
  console.log(JSON.stringify(text), Buffer.from(text, encoding).equals(bytes));
}
console.log(bytes.length, Buffer.byteLength('世'), bytes.indexOf('llo'), `${bytes.slice(8)}`, JSON.stringify(bytes.subarray(0, 2)));
console.log(Buffer.concat([Buffer.alloc(3, 'ab'), Buffer.from([256, 1])]), Buffer.alloc(51), Buffer.alloc(0));
const word = Buffer.alloc(4);
console.log(word.writeUInt16BE(258), word.write('xyz', 2), word, word.readInt32LE());
