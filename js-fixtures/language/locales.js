// Dates and money outside American English, and the era that Luxon asks for.
// in: chromium,node
const date = Date.UTC(2025, 2, 9, 15, 4, 5);
const show = (text) => console.log(text.replace(/[\u00a0\u2009\u202f]/g, ' '));
const numeric = { year: 'numeric', month: 'numeric', day: 'numeric' };
for (const [locale, options] of [
  ['sv-SE', {}],
  ['en-CA', {}],
  ['zh-TW', { ...numeric, hour: 'numeric', minute: 'numeric' }],
  ['ru', { month: 'long' }],
  ['ru', { month: 'long', day: 'numeric' }],
  ['fr', { dateStyle: 'full', timeStyle: 'short' }],
  ['en-GB', { hour: 'numeric', minute: '2-digit', hour12: true }],
  ['en-US', { ...numeric, era: 'short', hour: '2-digit', hourCycle: 'h23' }],
]) show(new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format(date));
show(new Intl.DateTimeFormat('ja', { timeZone: 'UTC' }).formatToParts(date).map((part) => part.type).join());
for (const [locale, options] of [
  ['nl', { currency: 'EUR' }],
  ['de-AT', { currency: 'EUR' }],
  ['en-US', { currency: 'USD', currencySign: 'accounting' }],
  ['en-CA', { currency: 'USD', currencyDisplay: 'narrowSymbol' }],
]) show((-12345.5).toLocaleString(locale, { style: 'currency', ...options }));
