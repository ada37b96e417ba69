// Answers the simulator's questions with the project's own tools. Each connection brings one line of JSON, and gets one.
//
// usage: node server.mjs ADDRESS

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { Worker } from 'node:worker_threads';

/** @type {import('./types.js').Tool} */
let tool;
/** @type {import('./types.js').Configuration[]} */
const configurations = [];
/** @type {Map<string, Promise<unknown>>} */
const cache = new Map();

/** @type {Record<string, (question: any) => unknown>} */
const TOPICS = {
  /** @param {import('./types.js').Request} request */
  async open(request) {
    tool = await (await import(`./${request.project.runner}.mjs`)).open(request);
  },
  files: () => tool.files(),
  async configure({ file }) {
    const configuration = await tool.configure(file);
    if (!configurations.includes(configuration)) configurations.push(configuration);
    const { lacks, hasWindow = false } = configuration;
    return { configuration: configurations.indexOf(configuration), lacks, hasWindow };
  },
  configuration({ configuration }) {
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    const { surface, options } = configurations[configuration];
    return { surface, options, env: process.env, timeZone };
  },
};

/** Every worker asks the same of a module, so an answer is kept for as long as the file has the same content. @param {string} line */
function answer(line) {
  const question = JSON.parse(line);
  if (question.topic in TOPICS) return TOPICS[question.topic](question);
  const file = question.id?.split('?')[0];
  const content = file && existsSync(file) && statSync(file).isFile() ? readFileSync(file) : '';
  const key = createHash('sha256').update(line).update(content).digest('base64');
  const ask = async () => configurations[question.configuration].topics?.[question.topic](question);
  if (!cache.has(key)) cache.set(key, ask());
  return cache.get(key);
}

/** Rust takes neither a lone surrogate nor `Infinity`. @param {string} _ @param {any} value */
const portable = (_, value) =>
  typeof value === 'string'
    ? Buffer.from(value).toString()
    : value === Infinity
      ? Number.MAX_SAFE_INTEGER
      : value;

/** @param {string} line */
async function reply(line) {
  try {
    return JSON.stringify({ answer: (await answer(line)) ?? null }, portable);
  } catch (/** @type {any} */ error) {
    const parts = [error?.message ?? error, error?.cause?.message, error?.frame];
    return JSON.stringify({ thrown: stripVTControlCharacters(parts.filter(Boolean).join('\n')) }, portable);
  }
}

// A tool reports a failed transform to its caller, and may leave a second rejection of it unhandled.
process.on('unhandledRejection', console.error);
const [address] = process.argv.splice(2);
new Worker(new URL('watchdog.mjs', import.meta.url), { execArgv: [], env: {} }).unref();
createServer((socket) => {
  createInterface(socket)
    .on('error', () => socket.destroy())
    .once('line', async (line) => socket.end(`${await reply(line)}\n`));
}).listen(address);
