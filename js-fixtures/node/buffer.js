// in: node node26
const attempt = (steps) => {
  try {
    return JSON.stringify(steps());
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
};
const text = () => Buffer.from('abcabc');
for (const steps of [
  () => [text().lastIndexOf('bc'), text().lastIndexOf('a', -4), text().indexOf(99, 3), text().includes('cab')],
  () => [Buffer.alloc(5).fill('6162', 'hex'), Buffer.alloc(4).fill('é', 1), Buffer.alloc(2).fill(257)],
  () => [text().compare(text(), 3), text().compare(text(), 0, 3, 3), Buffer.compare(text(), Buffer.from('b'))],
  () => ['base64', 'base64url', 'hex', 'latin1', 'ascii', 'utf16le'].map((name) => Buffer.from('ÿ?>a').toString(name)),
  () => [Buffer.from('aGk_-', 'base64'), Buffer.from('1g', 'hex'), Buffer.from('\ud800')],
  () => [Buffer.alloc(2).write('a中'), Buffer.of(1, 2, 3, 4).swap16(), text().readIntBE(1, 3), text().readUInt16LE(4)],
  () => [Buffer.isBuffer(text().subarray(1)), text().map((byte) => byte + 1).toString(), Buffer.from([1]) instanceof Uint8Array],
  () => Buffer.alloc(1).writeUInt8(256),
  () => Buffer.alloc(2).readUInt32BE(0),
  () => Buffer.alloc(4).readInt16BE(3),
  () => Buffer.from(7),
  () => text().toString('nope'),
])
  console.log(attempt(steps));
