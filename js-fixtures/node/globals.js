// Node has its own globals, and lacks a browser's.
// in: node
const present = (names) => names.split(' ').filter((name) => name in globalThis).join(' ');
console.log(present('global process Buffer setImmediate clearImmediate queueMicrotask structuredClone performance fetch'));
console.log(present('EventTarget Event AbortController MessageChannel BroadcastChannel URL TextEncoder atob crypto'));
console.log(present('window self document requestAnimationFrame localStorage addEventListener require module scheduler'));
console.log(global === globalThis, this === module.exports, require.main === module, String(process), process.argv[1] === __filename);
console.log(require('process') === process, require('node:timers').setTimeout === setTimeout, process instanceof require('events'));
