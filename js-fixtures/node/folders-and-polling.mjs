// in: node node26
import fs from 'node:fs';
import { tmpdir } from 'node:os';

const folder = fs.mkdtempSync(`${tmpdir()}/polled-`);
const file = `${folder}/a`;
fs.writeFileSync(file, 'abcde');
for await (const entry of await fs.promises.opendir(folder)) console.log(entry.name, entry.isFile());
const parts = [Buffer.alloc(2), Buffer.alloc(4, '.')];
console.log(fs.readvSync(fs.openSync(file), parts, 1), parts.join());

fs.watchFile(file, { interval: 30 }, (now, before) => {
  console.log('size', before.size, now.size);
  fs.unwatchFile(file);
  fs.rmSync(folder, { recursive: true });
});
setTimeout(() => fs.appendFileSync(file, 'f'), 75);
