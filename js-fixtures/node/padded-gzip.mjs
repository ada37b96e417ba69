// After a member of a gzip file comes another, or zeros that end it.
// in: node node26
import { gunzipSync, gzipSync } from 'node:zlib';

for (const tail of [gzipSync('b'), Buffer.alloc(8), Buffer.from('\0junk'), Buffer.from('junk, and more junk')]) {
  try { console.log(gunzipSync(Buffer.concat([gzipSync('a'), tail])).toString()); } catch (error) { console.log(error.code); }
}
