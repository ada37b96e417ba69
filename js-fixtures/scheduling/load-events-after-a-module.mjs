// Chromium fires the load events straight after a module, ahead of its tasks; Firefox queues them behind.
// in: chromium,firefox
setTimeout(() => console.log('timer'));
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
addEventListener('load', () => console.log('load'));
queueMicrotask(() => console.log('microtask'));
