// An observer hears of many changes in one microtask, queued by the first change.
// in: chromium,firefox
const list = document.body.appendChild(document.createElement('ul'));
new MutationObserver((records) => console.log('one call for', records.length, 'changes')).observe(list, {
  childList: true,
});

queueMicrotask(() => console.log('queued before the first change'));
list.append(document.createElement('li'));
queueMicrotask(() => console.log('queued after it'));
list.append(document.createElement('li'));
list.append(document.createElement('li'));
console.log('script ends');
