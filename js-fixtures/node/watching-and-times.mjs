// in: node node26
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const folder = fs.mkdtempSync(`${tmpdir()}/watched-`);
const file = `${folder}/a`;
const watcher = fs.watch(folder, (kind, name) => console.log(kind, name));
fs.writeFileSync(file, 'one');
const before = fs.statSync(file).mtimeMs;
await sleep(50);
fs.appendFileSync(file, 'two');
console.log('newer:', fs.statSync(file).mtimeMs > before);
await sleep(50);
fs.renameSync(file, `${folder}/b`);
await sleep(50);
watcher.close();
fs.utimesSync(`${folder}/b`, 0, new Date(86400000));
fs.chmodSync(`${folder}/b`, 0o600);
const { mtime, mode } = fs.statSync(`${folder}/b`);
console.log(mtime.toISOString(), mode.toString(8));
await fs.promises.rm(folder, { recursive: true });
fs.exists(folder, (exists) => console.log('exists:', exists));
