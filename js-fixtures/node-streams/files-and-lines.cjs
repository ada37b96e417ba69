// A file written as a stream, copied through a pipeline, and read by lines.
const fs = require('node:fs');
const { join } = require('node:path');
const readline = require('node:readline');
const { PassThrough } = require('node:stream');
const { text } = require('node:stream/consumers');
const { finished, pipeline } = require('node:stream/promises');

const folder = fs.mkdtempSync(join(require('node:os').tmpdir(), 'lines-'));
const [first, second] = [join(folder, 'first'), join(folder, 'second')];
const tell = (stream, ...names) => names.reduce((it, name) => it.on(name, () => console.log(name)), stream);

async function main() {
  const out = tell(fs.createWriteStream(first), 'open', 'ready', 'finish', 'close');
  out.write('one\r\ntw');
  out.end('ö\n\nfour');
  console.log('exists already:', fs.existsSync(second));
  await finished(out);
  await pipeline(tell(fs.createReadStream(first, { highWaterMark: 4 }), 'end'), fs.createWriteStream(second));
  console.log(await text(fs.createReadStream(second, { start: 5, end: 8 })));

  const lines = readline.createInterface({ input: fs.createReadStream(second, { highWaterMark: 4 }), crlfDelay: Infinity });
  for await (const line of tell(lines, 'close')) console.log('line', line);

  const input = new PassThrough();
  const asker = readline.promises.createInterface({ input }).on('line', (line) => console.log('unasked', line));
  setImmediate(() => input.end('Ann\nBob\n'));
  console.log('answer', await asker.question('Who? '));

  await finished(fs.createReadStream(join(folder, 'none'))).catch((error) => console.log(error.code));
  fs.rmSync(folder, { recursive: true });
}
main();
