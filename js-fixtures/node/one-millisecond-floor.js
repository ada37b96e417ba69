// Every delay under 2 ms, and every impossible one, means 1 ms. So these run in the order they were set.
// in: node
process.on('warning', (warning) => console.log(warning.name));
for (const delay of [1, 0, 1.9, -5, NaN, undefined, '1', 2 ** 31]) setTimeout(() => console.log(delay), delay);
