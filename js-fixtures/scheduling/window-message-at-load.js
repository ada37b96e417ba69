// Firefox holds back messages to the window until the page has loaded.
// in: chromium,firefox
addEventListener('message', () => console.log('message'));
addEventListener('load', () => console.log('load'));
postMessage(0, '*');
setTimeout(() => console.log('timer'));
