// The hand-written promise takes as many microtasks as the native one, step for step.
// in: node
const Pledge = require('./lib/promise.cjs');

for (const Kind of [Promise, Pledge]) {
  const log = (step) => console.log(step, Kind.name);
  new Kind((resolve) => resolve(new Kind((inner) => inner()))).then(() => log('adopted'));
  new Kind((_, reject) => reject('no'))
    .then(() => log('skipped'))
    .catch(() => log('caught'))
    .then(() => ({ then: (resolve) => resolve() }))
    .then(() => log('after a thenable'));
}
