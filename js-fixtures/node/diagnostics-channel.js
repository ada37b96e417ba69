// in: node node26
const { subscribe, channel, tracingChannel } = require('node:diagnostics_channel');

subscribe('news', (message, name) => console.log(name, message));
channel('news').publish('one');
const tracing = tracingChannel('work');
const names = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
tracing.subscribe(Object.fromEntries(names.map((name) => [name, ({ result }) => console.log(name, String(result))])));
tracing.traceSync(() => 1);
tracing.tracePromise(async () => 2).then(() => tracing.traceCallback((done) => done(null, 3), 0, {}, null, () => {}));
