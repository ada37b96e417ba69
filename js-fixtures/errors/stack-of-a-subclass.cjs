// The stack of a subclass's instance begins where it was made, and has none of its constructors.
// in: node node26
class Base extends Error { constructor() { super('cold'); } }
class Plain extends Base {}
class Leaf extends Plain { constructor() { super(); } }
function brew(Kind) { return new Kind(); }
for (const Kind of [Base, Plain, Leaf]) console.log(brew(Kind).stack.split('\n')[1].split(' (')[0].trim());

// `captureStackTrace` knows a function by more than its name.
const kettle = { boil(error) { Error.captureStackTrace(error, stove.boil); return error; } };
const stove = { boil: (error) => kettle.boil(error) };
function pour() { return stove.boil({}); }
console.log(pour().stack.split('\n')[1].split(' (')[0].trim());
