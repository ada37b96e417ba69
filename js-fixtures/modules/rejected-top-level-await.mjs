// A rejected top-level `await` is an uncaught error, not an unhandled rejection, and timers go on.
// in: chromium,firefox
addEventListener('error', (event) => console.log('error event:', event.error.message));
addEventListener('unhandledrejection', (event) => console.log('unhandled:', event.reason.message));
setTimeout(() => console.log('a later timer'), 80);

await new Promise((_, reject) => setTimeout(reject, 10, new Error('no settings')));
console.log('never reached');
