const N = 10000;
const queue = Array.from({ length: N }, (_, i) => i);
while (queue.length) queue.splice(0, 1);
