// `events.once` resumes a few microtasks after the event, so a second event in the same tick is missed.
// in: node
const { EventEmitter, once, on } = require('node:events');

function ticks(count) {
  let chain = Promise.resolve();
  for (let i = 1; i <= count; i++) chain = chain.then(() => console.log('tick', i));
}

const source = new EventEmitter();
(async () => {
  console.log(await once(source, 'a'));
  console.log(await once(source, 'b').catch((error) => `failed: ${error}`));
  try {
    for await (const args of on(source, 'data')) console.log(args);
  } catch (error) {
    console.log('ended by', error, source.eventNames());
  }
  const target = new EventTarget();
  setImmediate(() => target.dispatchEvent(new Event('ping')));
  console.log((await once(target, 'ping'))[0].type);
  await once(source, 'never', { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
})();

setImmediate(() => {
  source.emit('a', 1, 2);
  source.emit('b', 'missed');
  ticks(4);
});
setImmediate(() => source.emit('error', 'oops'));
setImmediate(() => {
  source.emit('data', 1);
  source.emit('data', 2);
  source.emit('error', 'the end');
  ticks(4);
});
