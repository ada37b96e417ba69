// The window's own events and attributes, in a program that never touches the document.
// in: chromium,firefox
onerror = (message, file, line, column, error) => {
  console.log('onerror', error.message, window.event.type);
  return true;
};
addEventListener('error', (event) => console.log('listener, prevented:', String(event.defaultPrevented)));
onunhandledrejection = (event) => {
  console.log('unhandled', event.reason);
  event.preventDefault();
  setTimeout(() => event.promise.catch(() => {}));
};
onrejectionhandled = (event) => console.log('handled late', event.reason);
addEventListener('DOMContentLoaded', (event) => console.log(event.type, event.currentTarget === window));
onload = (event) => {
  console.log(event.type, String(event.isTrusted), String(event.target === document));
  reportError(new Error('reported'));
  Promise.reject('broken');
};
console.log(typeof onload, String(onclick), String(window.event), String(window instanceof EventTarget));
console.log(String(window), String(top === window), location.origin === origin, navigator.onLine);
