// V8's words for everyday errors, caught and rejected.
// in: chromium,node
const nothing = undefined, none = null, pot = { lid: {}, weigh: () => 5 };
const faults = [
  () => nothing.size,
  () => none.size(),
  () => pot.spout.size,
  () => (pot.spout[0] = 1),
  () => pot.pour(),
  () => pot.weigh().toFixed().round(),
  () => pot.lid?.lift(),
  () => new pot.weigh(),
  () => [...pot.lid],
  () => { for (const cup of pot.weigh()); },
  () => { const [first] = nothing; },
  () => { const { size } = pot.spout; },
  () => { tea; let tea; },
  () => { new Cup(); class Cup {} },
  () => (pot = {}),
  () => kettle,
];
for (const fault of faults) {
  try { fault(); } catch ({ name, message }) { console.log(name, message); }
}
Promise.allSettled([(async () => pot.boil())(), Promise.all(pot), Promise.resolve().then(() => (none = 1))]).then((results) => {
  for (const { reason } of results) console.log(reason.message);
});
