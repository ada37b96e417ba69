// 500 requests in a row to an Express app, from a client in the same process.
const { get } = require('node:http');
const express = require('express');

const COUNT = 500;
const app = express().get('/item/:id', (request, response) => response.json(request.params));
const server = app.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  for (let id = 0; id < COUNT; id++)
    await new Promise((done) => get(`http://127.0.0.1:${port}/item/${id}`, (reply) => reply.resume().on('end', done)));
  server.close();
});
