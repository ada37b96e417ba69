// A 0 ms timer that an inline script sets runs before the page's load events.
// in: chromium,firefox
setTimeout(() => console.log('timer'), 0);
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
addEventListener('load', () => console.log('load'));
Promise.resolve().then(() => console.log('microtask'));
