// A scenario's `[[server]]`. Its first port becomes a free one on loopback, so that runs can go side by side.

const { renameSync, writeFileSync } = require('node:fs');
const { Server } = require('node:net');
const { join } = require('node:path');

// A process that the server forks would get this script too.
process.execArgv = process.execArgv.filter((option) => !option.includes(__dirname));

if (require('node:worker_threads').isMainThread) {
  require('./job.cjs').endWithParent();
  const { listen } = Server.prototype;
  /** @this {any} @param {any[]} args */
  Server.prototype.listen = function (...args) {
    const path = typeof args[0] === 'string' && Number.isNaN(Number(args[0])) ? args[0] : args[0]?.path;
    if (path) return Reflect.apply(listen, this, args);
    Server.prototype.listen = listen;
    this.once('listening', () => {
      writeFileSync(join(__dirname, 'port.new'), `${this.address().port}`);
      renameSync(join(__dirname, 'port.new'), join(__dirname, 'port'));
    });
    return Reflect.apply(listen, this, [0, '127.0.0.1', ...args.filter((it) => typeof it === 'function')]);
  };
}
