// What `fs` can change, and how it fails. In tickscope the changes stay in memory.
// in: node
const fs = require('node:fs');
const { join } = require('node:path');

const folder = fs.mkdtempSync(join(require('node:os').tmpdir(), 'writes-'));
const at = (name) => join(folder, name);
const attempt = (promise) => promise.then(() => 'done', (error) => `${error.code} ${error.syscall}`);
const { appendFile, copyFile, mkdir, open, readFile, readdir, rename, rm, rmdir, unlink, writeFile } = fs.promises;

async function main() {
  fs.writeFileSync(at('a'), 'old');
  await writeFile(at('a'), 'new');
  await appendFile(at('a'), Buffer.from('er'));
  console.log(await attempt(writeFile(at('a'), '', { flag: 'wx' })), await attempt(writeFile(at('none/a'), '')));
  console.log(await mkdir(at('x/y'), { recursive: true }) === at('x'), await attempt(mkdir(at('x'))));
  await copyFile(at('a'), at('x/y/b'));
  await rename(at('x'), at('z'));
  console.log((await readdir(folder, { recursive: true })).sort(), await readFile(at('z/y/b'), 'utf8'));
  console.log(await attempt(rmdir(at('z'))), await attempt(unlink(at('x'))), await attempt(readdir(at('a'))));

  const handle = await open(at('a'), 'r+');
  console.log((await handle.write('N')).bytesWritten, (await handle.stat()).size);
  await handle.close();
  console.log(await readFile(at('a'), 'utf8'));
  await rm(folder, { recursive: true });
  console.log(fs.existsSync(at('z/y/b')), await attempt(rm(folder, { force: true })));
}
main();
