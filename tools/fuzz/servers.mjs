// Random conversations of a server and its client, over TCP and over HTTP.

/** Each side's lines are printed together at the end, since only their order within a side is the program's to see. */
const PRELUDE = `const logs = { server: [], client: [] };
const watch = (side, name, emitter, events) => {
  for (const event of events.split(' '))
    emitter.on(event, (value) => logs[side].push(\`\${name} \${event} \${value?.code ?? (event === 'data' ? value : '')}\`));
  return emitter;
};
setTimeout(() => {
  for (const [side, lines] of Object.entries(logs)) for (const line of lines) console.log(side, line);
  process.exit();
}, 400);`;

const TCP = `const server = require('net').createServer({ allowHalfOpen: «true¦false» }, (out) => {
  watch('server', 'socket', out, 'data end finish error close');
  $Steps
}).listen(0, '127.0.0.1', () => {
  const out = require('net').connect(server.address().port, '127.0.0.1');
  watch('client', 'socket', out, 'connect data end finish error close');
  $Steps
});`;

const HTTP = `const server = require('http').createServer((request, out) => {
  watch('server', 'request', request, 'data aborted end error close');
  watch('server', 'response', out, 'finish error close');
  $Steps
}).listen(0, '127.0.0.1', () => {
  const out = require('http').request({ port: server.address().port, host: '127.0.0.1', method: 'POST'«¦, agent: false» });
  watch('client', 'request', out, 'socket response finish error close');
  out.on('response', (response) => watch('client', 'response', response, 'data aborted end error close'));
  out.flushHeaders();
  $Steps
});`;

/** @type {import('./tree.mjs').Grammar} */
export const serverOrders = {
  Program: { leaves: [], branches: [`${PRELUDE}\n${TCP}`, `${PRELUDE}\n${HTTP}`] },
  Steps: {
    leaves: ['out.end();', "out.end('$#');", 'out.destroy();', ''],
    branches: [
      "out.write('$#');\n$Steps",
      'process.nextTick(() => { $Steps });',
      'setTimeout(() => { $Steps }, «40¦70»);',
      "out.write('$#', () => { $Steps });",
    ],
  },
};
