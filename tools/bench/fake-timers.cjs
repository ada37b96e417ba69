// The peer: runs a workload under @sinonjs/fake-timers until no timer is left.
const { resolve } = require('node:path');
const { install } = require('@sinonjs/fake-timers');

const clock = install({ toFake: ['setTimeout', 'clearTimeout', 'Date'], loopLimit: 1e9 });
require(resolve(process.argv[2]));
clock.runAllAsync();
