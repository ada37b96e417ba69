// `Promise.any` asks every mirror at once and ignores failures; the slower ones still finish.
// quiet: 300
async function ask(mirror, ms, isUp) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log(mirror, isUp ? 'answers' : 'is down');
  if (!isUp) throw new Error(mirror);
  return mirror;
}

console.log(
  'using',
  await Promise.any([ask('near', 20, false), ask('far', 120, true), ask('next', 70, true)]),
);
