// Emitting is synchronous, and works on the listeners that there were when it began.
// in: node
const EventEmitter = require('events');
const { inherits } = require('util');

function Door() {
  EventEmitter.call(this);
}
inherits(Door, EventEmitter);
const door = new Door();
door.on('removeListener', (name) => console.log('removed', name));
door.on('newListener', (name) => console.log('adding', name, door.listenerCount(name)));

const second = () => console.log('second, although removed');
door.once('open', function first(who) {
  console.log('first', who, this === door);
  door.off('open', second).on('open', () => console.log('added meanwhile'));
});
door.on('open', second).prependListener('open', () => console.log('prepended'));
console.log(door.emit('open', 'Ada'), door.emit('open'), door.emit('shut'), door.eventNames());
console.log(door.removeAllListeners().eventNames(), door);

for (const value of [new RangeError('as it is'), 'wrapped']) {
  try {
    door.emit('error', value);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const careful = new EventEmitter({ captureRejections: true });
careful.on('job', async () => Promise.reject('captured')).on('error', console.log);
careful.emit('job');

process.on('warning', (warning) => console.log(warning.message));
for (let i = 0; i < 12; i++) door.on('knock', () => {});
