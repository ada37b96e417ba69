// Values, buffers and ports reach a worker; its errors come back; `close` drops what is left.
// in: chromium,firefox
// quiet: 600
const worker = new Worker('lib/echo.js', { name: 'echo' });
const reply = (port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));
(async () => {
  const bytes = new ArrayBuffer(8);
  worker.postMessage({ when: new Date(0), bytes }, [bytes]);
  console.log('left here:', bytes.byteLength);
  const { data, ...facts } = await reply(worker);
  console.log(data.when.getTime(), JSON.stringify(facts));

  const { port1, port2 } = new MessageChannel();
  port1.postMessage(21);
  worker.postMessage(null, [port2]);
  console.log(await reply(port1));

  worker.postMessage('throw');
  const event = await new Promise((resolve) => (worker.onerror = (event) => resolve(event, event.preventDefault())));
  console.log(event.message.endsWith('RangeError: too far'), event.lineno);

  worker.onmessage = ({ data }) => console.log(data);
  worker.postMessage('close');
  worker.postMessage('throw');
})();
