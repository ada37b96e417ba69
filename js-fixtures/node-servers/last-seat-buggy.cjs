// Two bookings can both see the last seat, since the handler awaits between its check and its change.
const assert = require('node:assert');
const { readFile } = require('node:fs/promises');
const { createServer } = require('node:http');

let seats = 1;
const server = createServer(async (request, response) => {
  if (seats < 1) return response.writeHead(409).end();
  await readFile(__filename); // looks up the price
  seats--;
  response.writeHead(201).end();
});

server.listen(0, '127.0.0.1', async () => {
  const book = async () => (await fetch(`http://127.0.0.1:${server.address().port}`, { method: 'POST' })).status;
  const first = book();
  await new Promise((resolve) => setTimeout(resolve, 15));
  const statuses = (await Promise.all([first, book()])).sort().join();
  server.close();
  console.log(statuses);
  assert.equal(statuses, '201,409');
});
