// in: node node26
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';

const long = 'tick '.repeat(50000);
console.log(zlib.gunzipSync(zlib.gzipSync(long)).toString() === long, zlib.unzipSync(zlib.deflateSync('a')).toString());
console.log(zlib.inflateRawSync(Buffer.from('cb48cdc9c90700', 'hex')).toString());
console.log(zlib.brotliDecompressSync(Buffer.from('0b028068656c6c6f03', 'hex')).toString());
console.log(await text(Readable.from(['a', 'b']).pipe(zlib.createGzip()).pipe(zlib.createGunzip())));
for (const bad of [Buffer.from('not compressed'), zlib.deflateSync(long).subarray(0, 20)])
  await new Promise((resolve) => zlib.inflate(bad, (error) => resolve(console.log(error.code))));
