// Ending a generator inside its loop closes that loop's iterator, in so many ticks.
// in: chromium,node
let ticks = 0;
const count = () => ++ticks < 80 && Promise.resolve().then(count);
count();
function* plain() { try { yield 1; yield 2; } finally { console.log('plain closed', ticks); } }
async function* slow() { try { yield 1; yield 2; } finally { console.log('slow closed', ticks); } }
function* doubled(items) { for (const item of items) yield item * 2; }
async function* passed(items) { for await (const item of items) yield item; }

for (const item of doubled(doubled(plain()))) { console.log(item); break; }
(async () => {
  for (const items of [slow(), plain(), [1, 2]]) {
    for await (const item of passed(items)) break;
    console.log('left', ticks);
  }
})();
