// An inline script's unhandled rejection is reported before the load events.
// in: chromium,firefox
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
addEventListener('load', () => console.log('load'));
addEventListener('unhandledrejection', () => console.log('unhandledrejection'));
Promise.reject(new Error('lost'));
