// Programs of classes, scopes, patterns, jumps and collections that change while they are iterated.
// Each snippet runs three times, since some of an engine's defects begin with a warm cache.

const VALUES = [
  '«1¦0¦-3¦"s"¦null¦undefined¦[1, 2]¦({ p: 1, q: { r: 2 } })»',
  '«a¦b¦c¦o.p¦o.q¦list[0]¦list.length¦set.size¦flip()¦a++¦--b¦o.p++¦this?.p¦typeof late»',
];

const OPERATIONS = [
  '(«a¦b¦c¦o.p¦o["q"]¦list[a]¦list[1]» «=¦+=¦*=¦/=¦%=¦||=¦??=¦&&=» $Value)',
  '($Value «+¦-¦*¦/¦%¦<¦===¦&&¦||¦,» $Value)',
  '(flip() ? $Value : $Value)',
  'log($Value)',
  '[$Value, ...[$Value], $Value]',
  '`${$Value}:${$Value}`',
  '({ p: $Value, get q() { return $Value; }, [$Value]: $Value })',
  '($Target = $Source)',
  '((«a¦b¦x» = $Value, «y¦...y¦{ p: y } = o») => [$Value, y])(«¦$Value»)',
  '(function «¦a¦c»(a«¦, b = $Value¦, ...b¦, { p: b } = o») { «¦var a;¦var b = b;¦function a() {}» $Body })($Value)',
  '(function (a) { «¦"use strict";» «arguments[0] = 7¦a = 8»; return [a, arguments[0], $Value]; })($Value)',
  '(() => { $Body })()',
  '$Value?.«p¦q?.r¦[$Value]¦missing?.($Value)»',
  '(delete «o.p¦o.q¦o?.p¦list[0]¦o[$Value]»)',
  '((it) => [it.next(), it.«next¦return¦throw»(5), it.next()])((function* () { $Steps })())',
  '((K) => [new K(), new K().m?.(), K.s, K.count])($Class)',
];

const TARGETS = [
  '[«a¦b¦o.p¦list[0]»«¦ = $Value», «¦, c¦...c¦[c] = [$Value]»]',
  '{ p: «a¦o.q¦list[1]»«¦ = $Value», «q: b¦q: { r: b }¦q: { r: b } = $Value¦[$Value]: b¦b = $Value»«¦, ...c» }',
];

const MEMBERS = [
  '«¦static »«f¦s¦p¦["k" + 1]¦0» = «$Value¦$Value¦Own.count++¦super.m?.()¦() => super.p¦this.f»;',
  '#own$# = $Value; m() { return [«this.#own$#¦this.#own$#++¦this.#own$# ??= 1¦#own$# in o», $Value]; }',
  '«¦static »«m¦s¦[(c = () => a, "m")]¦[a]»() { $Body }',
  'm() { return [«super.m?.()¦super.p¦super.p = 4¦super.p++¦super["p"]++¦(() => super.m)() === Base.prototype.m», $Value]; }',
  '«¦static »get «p¦s¦f»() { return $Value; }',
  '«¦static »set «p¦s¦f»(value) { log(value); }',
  'static { log($Value); }',
];

const JUMPS = [
  'log($#);',
  'log($Value);',
  '«¦if (flip()) »«break¦continue¦break outer¦continue outer¦return $#¦return a¦throw $#¦return»;',
  '«¦if (flip()) »«break¦continue¦break outer¦continue outer¦return $#¦throw $#»;',
];

const CHANGES = [
  '«set.add(a++)¦set.delete(1)¦set.delete(2), set.add(2)¦set.clear()¦set.clear(), set.add(9)»;',
  '«map.set(b++, 0)¦map.delete(2)¦map.delete(1), map.set(1, 1)¦map.clear(), map.set(7, 7)»;',
  'list.«push(4)¦pop()¦shift()¦unshift(0, 9)¦splice(1, 2)¦splice(-2, 1, 7, 8)¦length = 1¦length--¦reverse()»;',
  '«delete o.p¦delete Base.prototype.p¦Base.prototype.p = a++¦Object.freeze(o)¦Object.setPrototypeOf(o, { q: 8 })»;',
  'Object.defineProperty(«o¦Base.prototype», "«p¦q»", { «value: 6¦get: () => 7¦enumerable: false¦writable: false», configurable: true });',
];

const BLOCKS = [
  '$Statement $Statement',
  '{ «let¦const» «a¦b¦c¦late» = $Value; $Statement later.push(() => [a, b, c]); }',
  '{ $Statement «let late = 1;¦class late {}¦function late() {}¦const late = 2;» }',
  '{ «let¦const» «{ p: x = $Value, q: { r: y } = {}, ...z }¦[x, y = $Value, ...z]¦{ q: [x] = [], ["p"]: y, ...z }» = $Source; log([x, y, z]); }',
  'if ($Value) { $Statement } else { $Statement }',
  'try { $Statement } catch «¦(a)¦({ name })» { $Statement }',
  'try { $Statement } finally { $Statement }',
  'try { $Statement } catch (error) { log(error); $Statement } finally { $Statement }',
  'for (let i = 0; i < 2; «i++¦later.push(() => i), i++») { later.push(() => i); $Statement }',
  'for («const x¦let a¦var v¦c¦o.p» of «closing($#)¦[1, 2]¦"ab"») { $Statement }',
  'for (const x «of set¦of map¦of map.keys()¦of list») { log(x); if (fuel-- < 0) break; $Change $Statement }',
  '«set¦map¦list».forEach((x) => { log(x); if (fuel-- > 0) $Change });',
  'for («const x¦c» in { j: 1, k: 2 }) { $Statement log(c); }',
  'do { $Statement } while (false);',
  'switch («1¦2¦$Value») { case 1: $Statement «¦default: log(0);» case «2¦a++»: $Statement }',
  'l$#: { try { $Statement if (flip()) break l$#; } finally { $Statement «¦break l$#;» } $Statement }',
  'l$#: for (const x of closing($#)) { for (const y «in¦of» closing(-$#)) { $Statement if (flip()) «break¦continue» l$#; } }',
];

const SHOW = `const text = (it, depth = 4) =>
  it instanceof Error ? it.name
  : typeof it === 'function' ? 'function'
  : Object.is(it, -0) ? '-0'
  : Object(it) !== it ? String(it)
  : depth ? '{' + Object.entries(Object.getOwnPropertyDescriptors(it)).map(([key, { value, enumerable }]) => (enumerable ? key + ':' + text(value, depth - 1) : '')) + '}'
  : '…';
Function.prototype.toString = () => 'function';
let logged, flips = 0;
const log = (value) => (logged.push(text(value)), value);
const flip = () => ++flips % 3 === 0;
function* closing(id) { try { yield 1; yield 2; } finally { log('closed ' + id); } }
function show(snippet) {
  for (let round = 0; round < 3; round++) {
    [logged, flips] = [[], round];
    try { log(snippet.call({ p: 'this' })); } catch (error) { log(error); }
    console.log(logged.join(' '));
  }
}`;
const LINE = `show(function () { «¦"use strict";» «let¦var» a = 1, b = 2, c, fuel = 6, o = { p: 3, q: { r: 4 } };
  const list = «[1, 2, 3]¦[...'abcdefghijk']», set = new Set([1, 2, 3]), map = new Map([[1, 1], [2, 2]]), later = [];
  class Base { m() { return 'base'; } } Base.prototype.p = 5;
  try { $Body } finally { log([a, b, c, o, list, later.map((it) => it())]); } });\n`;

/** @type {import('./tree.mjs').Grammar} */
export const statements = {
  Program: { leaves: [], branches: [`${SHOW}\n${'$Line'.repeat(20)}`] },
  Line: { leaves: [''], branches: [LINE] },
  Body: { leaves: [], branches: ['outer: for (const round of closing(0)) { $Statement $Statement }'] },
  Steps: {
    leaves: [],
    branches: [
      'outer: for (const x of closing(0)) { try { log(yield $Value); $Statement } finally { «¦yield 2;¦yield* closing(1);» $Statement } }',
    ],
  },
  Statement: {
    leaves: [...JUMPS, '$Change'],
    branches: [...BLOCKS, 'log($Value);', 'log($Value);', 'log($Value);'],
  },
  Change: { leaves: CHANGES, branches: [] },
  Value: { leaves: VALUES, branches: OPERATIONS },
  Target: { leaves: [], branches: TARGETS },
  Source: { leaves: ['o', 'list', 'closing($#)', 'new Base()'], branches: ['$Value'] },
  Class: {
    leaves: [],
    branches: [
      'class Own «¦extends Base» { static count = 0; $Member $Member $Member }',
      'class Own extends Base { static count = 0; $Member constructor() { «super();¦log(1), super();¦(() => super())();» log($Value); } $Member }',
    ],
  },
  Member: { leaves: [''], branches: MEMBERS },
};
