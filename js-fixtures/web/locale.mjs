// The en-US formats and collation.
import { show } from './lib/ruler.mjs';

const numbers = [0, -0, 1234567.891, -0.0004, 0.0005, 1.0005, 1.005, 2.5, 999.9999, 1e21, 1.5e-7, NaN, -Infinity, 12345n];
for (const options of [
  undefined,
  { minimumFractionDigits: 2 },
  { maximumFractionDigits: 0 },
  { minimumFractionDigits: 2, maximumFractionDigits: 2, useGrouping: false },
  { minimumFractionDigits: 5, minimumIntegerDigits: 2 },
  { style: 'percent' },
  { style: 'currency', currency: 'USD' },
  { style: 'currency', currency: 'EUR', maximumFractionDigits: 0 },
]) {
  show(JSON.stringify(options), () => numbers.map((n) => n.toLocaleString('en-US', options)).join(' '));
}
show('array', () => [1000, 2000.5].toLocaleString('en-US'));

const dates = [Date.UTC(2024, 0, 5, 0, 3, 9), Date.UTC(2024, 10, 25, 13, 30, 0), NaN].map((ms) => new Date(ms));
for (const method of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
  for (const [locale, options] of [
    ['en-US', {}],
    ['en-US', { hour12: false }],
    ['en-GB', {}],
    ['zh-CN', {}],
    ['zh-CN', { hour12: false }],
  ]) {
    show(`${method} ${locale} ${JSON.stringify(options)}`, () =>
      dates.map((date) => escape(date[method](locale, { ...options, timeZone: 'UTC' }).replaceAll(' ', '_'))),
    );
  }
}

const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const words = 'b A a B ab Ab aB a1 a10 a2 a02 résumé resume Resume rèsume côte coté cote côté Ärger zebra 中 文 a-b a_b'.split(' ');
const accents = [...'aáàăâǎåäãȧąāạçć'];
for (const options of [undefined, { numeric: true }, { sensitivity: 'base' }, { sensitivity: 'accent' }, { sensitivity: 'case' }]) {
  const sorted = (list) => list.toSorted((a, b) => a.localeCompare(b, 'en-US', options));
  show(JSON.stringify(options), () => `${sorted(words).join(' ')} ${sorted(ascii).join('')} ${sorted(accents.toReversed()).join('')}`);
}
