// Numbers and dates as apps format them.
// in: chromium,node
const date = Date.UTC(2020, 6, 5, 14, 3, 9);
const show = (text) => console.log(text.replace(/[\u00a0\u202f]/g, ' '));
for (const [locale, options] of [
  ['en-US', { style: 'currency', currency: 'JPY' }],
  ['de-DE', { style: 'currency', currency: 'EUR' }],
  ['fr', { style: 'percent', maximumFractionDigits: 1 }],
  ['en-IN', {}],
  ['en-US', { notation: 'compact' }],
]) show(Intl.NumberFormat(locale, options).format(-1234567.891));
for (const [locale, options] of [
  ['en-US', { dateStyle: 'full', timeStyle: 'short' }],
  ['en-US', { weekday: 'short', month: 'short', day: '2-digit' }],
  ['en-US', { hour: '2-digit', minute: '2-digit', timeZone: 'America/New_York' }],
  ['de', {}],
]) show(new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format(date));
show(new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-1, 'day'));
show(['z', 'ä', 'a10', 'a9'].sort(new Intl.Collator('sv', { numeric: true }).compare).join());
