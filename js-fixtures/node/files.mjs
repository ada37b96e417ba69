// The same operations as blocking calls, with callbacks and with promises.
// in: node
import fs, { existsSync, readFileSync } from 'node:fs';
import { access, readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const folder = join(dirname(fileURLToPath(import.meta.url)), 'lib');
const poem = new URL('lib/poem.txt', import.meta.url);
const explain = (error) => console.log(error.code, error.errno, error.message.replace(folder, 'lib'));

console.log(readFileSync(poem), existsSync(poem), existsSync(join(folder, 'none')), basename(import.meta.filename));
console.log(await readFile(poem, { encoding: 'utf8' }), await promisify(fs.readFile)(poem, 'hex'));
console.log(await readdir(folder), (await stat(poem)).size, (await stat(folder)).isDirectory(), await access(poem));
console.log(fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry.isFile()]));
await readFile(join(folder, 'none')).catch(explain);
await readFile(folder).catch(explain);
await readdir(poem).catch(explain);
await readFile(poem, { signal: AbortSignal.abort() }).catch(explain);
await readFile({}).catch(explain);
