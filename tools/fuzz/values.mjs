// Programs that print the values of plain expressions: operators, assignments, scopes and built-ins.
// None has a result that the standard leaves to the engine.

const LITERALS = [
  '0',
  '«1¦-1¦2¦-0¦0.5¦255¦1e21¦2 ** 31¦NaN¦Infinity¦3n»',
  '«""¦"a"¦"10"¦" 7 "¦"a,b"¦"Ab-c"¦"é😀"¦"0x1f"»',
  '«null¦undefined¦true¦false»',
  '«[]¦[3, 1, 2]¦[, "x"]¦[[1], [2]]¦({})¦({ a: 1, b: [2] })¦({ valueOf: () => 4 })»',
  '«a¦b¦o.p¦a++¦--b¦o.p++»',
];

const OPERATIONS = [
  '(($Value) «+¦-¦*¦/¦%¦&¦|¦^¦<<¦>>¦>>>» ($Value))',
  '(($Value) «<¦<=¦>¦==¦!=¦===¦&&¦||¦??¦,» ($Value))',
  '(«!¦-¦+¦~¦typeof ¦void »($Value))',
  '(«a¦b¦o.p» «=¦+=¦-=¦*=¦|=¦&&=¦||=¦??=» $Value)',
  '($Value ? $Value : $Value)',
  '[$Value, «¦...»[$Value]]',
  '({ [$Value]: $Value, ...$Value })',
  '`${$Value}-${$Value}`',
  '($Value)?.«length¦[0]¦a¦toString()»',
  '([a, b = $Value] = [$Value])',
  '((«a¦x» = $Value) => $Value)(«¦1»)',
  '(function () { return «¦(() => this.p)() + »(() => $Value)(); }).call(o)',
  '(() => { try { return $Value; } finally { $Value; } })()',
  '(() => { switch ($Value) { case $Value: return 1; default: return $Value; } })()',
  'new (class { field = $Value; #own = $Value; get() { return [this.field, this.#own]; } })().get()',
  '[...(function* () { yield $Value; yield* [$Value]; })()]',
];

const BUILT_INS = [
  '«Number¦String¦Boolean¦parseInt¦parseFloat¦isNaN¦encodeURIComponent¦Array.isArray¦structuredClone»($Value)',
  'Math.«round¦trunc¦sign¦abs¦max¦min¦fround¦clz32¦imul»($Value, $Value)',
  'Number($Value).«toFixed(2)¦toPrecision(3)¦toExponential(1)¦toString(2)¦toLocaleString("en-US")»',
  'String($Value).«at¦slice¦substring¦substr¦indexOf¦includes¦startsWith¦split¦codePointAt¦replace¦replaceAll»($Value, $Value)',
  'String($Value).«trim()¦toUpperCase()¦normalize("NFD")¦padStart(5, "ab")¦match(/\\w(?<rest>.*)/)?.groups¦replace(/(.)(.)/gu, "$2$1")¦split(/\\b/)»',
  '[$Value, 2, $Value].«at¦slice¦splice¦indexOf¦includes¦concat¦join¦flat¦fill¦copyWithin¦with»($Value, $Value)',
  '[$Value, 2, $Value].«map¦filter¦find¦findLast¦some¦flatMap¦reduce»((a, b) => $Value)',
  '[$Value, 10, $Value].«sort¦toSorted¦toReversed»()',
  'Object.«keys¦entries¦fromEntries¦assign¦is¦hasOwn»($Value, $Value)',
  'JSON.«stringify¦parse»($Value)',
  'new «Set¦Map¦Uint8Array¦Int16Array¦Float32Array»([$Value, $Value])',
  'new Date(Date.UTC(2020, $Value, $Value)).«toJSON¦getUTCDay¦toUTCString»()',
];

const SHOW = `function show(compute) {
  try { console.log(compute()); } catch (error) { console.log(error.name); }
}`;
const LINE = 'show(() => { «let¦var» a = 1, b = "2", o = { p: 3 }; return [$Value, a, b, o]; });\n';

/** @type {import('./tree.mjs').Grammar} */
export const values = {
  Program: { leaves: [], branches: [`${SHOW}\n${'$Line'.repeat(20)}`] },
  Line: { leaves: [''], branches: [LINE] },
  Value: { leaves: LITERALS, branches: [...OPERATIONS, ...BUILT_INS] },
};
