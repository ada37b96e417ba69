// Programs that match random regular expressions against short texts.

const ATOMS = [
  '«a¦b¦s¦K¦k¦S¦_¦-¦ ¦.¦é¦É¦ß¦ſ¦σ¦ς¦😀¦/»',
  '\\«w¦W¦d¦D¦s¦S¦n¦.¦/¦x41¦u0061¦u212a¦ud83d\\ude00¦ud83d¦ude00¦u{61}¦p{L}¦P{Lu}¦p{Ll}¦0¦cJ¦1¦2¦k<n>»',
];
const MEMBERS = [
  '«a¦k¦S¦_¦-¦^¦é¦😀¦&¦/¦a-z¦A-Z¦0-9¦à-ÿ»',
  '\\«w¦W¦d¦D¦s¦S¦b¦-¦]¦p{L}¦P{Ll}¦ud83d\\ude00¦ud800-\\udbff¦ud83c\\udf00-\\udfff¦x00-\\x7f»',
];
const PATTERNS = [
  '$Pattern$Pattern',
  '$Pattern$Pattern$Pattern',
  '$Pattern|$Pattern',
  '$Atom«*¦+¦?¦{2}¦{0,2}¦{1,}»«¦¦?»',
  '(«¦?:¦?<n$#>»$Pattern)«¦¦*¦+¦?¦{2}¦*?¦??»',
  '(?«=¦!¦<=¦<!»$Pattern)',
  '«^¦\\b¦\\B»$Pattern',
  '$Pattern«$¦\\b¦|»',
];
const TEXTS = ['"«¦ab¦aab abb¦Task_list-9¦ſK\\u212a ßSS¦éÉ σςΣ¦a😀b\\ud83d¦a\\nb/A.&^]¦kk ss\\b»"'];
const USES = [
  '[it.exec(text), it.lastIndex, it.exec(text), it.lastIndex]',
  '«text.match(it)¦text.search(it)¦text.split(it)¦[...text.matchAll(it)]»',
  'text.replace(it, "«<$&>¦$2$1¦$`|$\'»")',
  '[(it.lastIndex = 1), it.test(text), it.lastIndex, it.source, it.exec(text)?.indices]',
];

const SHOW = `function show(pattern, flags, texts, use) {
  try { console.log(JSON.stringify(texts.map((text) => use(new RegExp(pattern, flags), text)))); }
  catch (error) { console.log(error.name); }
}`;
const LINE =
  'show(String.raw`$Pattern`, "«¦g¦g¦y¦d»«¦i»«¦¦m¦s»«¦¦u»", [$Text, $Text, $Text], (it, text) => $Use);\n';

/** @type {import('./tree.mjs').Grammar} */
export const regexps = {
  Program: { leaves: [], branches: [`${SHOW}\n${'$Line'.repeat(40)}`] },
  Line: { leaves: [''], branches: [LINE] },
  Pattern: { leaves: ['a', '$Atom', '$Atom', '$Atom'], branches: PATTERNS },
  Atom: { leaves: [...ATOMS, '[«¦^»$Member]', '[«¦^»$Member$Member$Member]'], branches: [] },
  Member: { leaves: MEMBERS, branches: [] },
  Text: { leaves: TEXTS, branches: [] },
  Use: { leaves: USES, branches: [] },
};
