// The page's clock. It runs at the real speed, but starts at a chosen date, and can skip ahead.

const { realNow } = require('./report.js');

const RealDate = Date;
/** How far `Date.now()` and `performance.now()` are ahead of the real ones, in milliseconds. */
let [dateLead, skipped] = [0, 0];

const dateNow = () => Math.floor(RealDate.now() + dateLead);
const now = () => realNow() + skipped;

/** @type {<T extends Function>(target: T, call: (args: any[], self: any) => unknown) => T} It still looks native. */
const wrap = (target, call) => new Proxy(target, { apply: (_, self, args) => call(args, self) });

function replaceDate() {
  RealDate.prototype.constructor = globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(dateNow()).toString(),
    construct: (_, args, derived) => Reflect.construct(RealDate, args.length ? args : [dateNow()], derived),
    get: (_, key) => (key === 'now' ? ownNow : Reflect.get(RealDate, key)),
    set: (_, key, value) => (key === 'now' ? !!(ownNow = value) : Reflect.set(RealDate, key, value)),
  });
  let ownNow = wrap(RealDate.now, dateNow);
  replaceGetter(Performance.prototype, 'timeOrigin', (origin) => origin + dateLead - skipped);
  Performance.prototype.now = wrap(Performance.prototype.now, now);

  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  replaceGetter(
    prototype,
    'format',
    (format) =>
      (date = dateNow()) =>
        format(date),
  );
  prototype.formatToParts = wrap(formatToParts, ([date = dateNow()], self) => formatToParts.call(self, date));
}

/** @type {(owner: object, name: string, change: (value: any) => unknown) => void} */
function replaceGetter(owner, name, change) {
  const get = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(owner, name)?.get);
  Object.defineProperty(owner, name, { get: wrap(get, (_, self) => change(get.call(self))) });
}

function replaceTemporalNow() {
  const Temporal = Reflect.get(globalThis, 'Temporal');
  if (!Temporal) return;
  const instant = () => Temporal.Instant.fromEpochMilliseconds(dateNow());
  const zoned = (zone = 'UTC') => instant().toZonedDateTimeISO(zone);
  Object.assign(Temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone = 'UTC') => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone = 'UTC') => zoned(zone).toPlainDate(),
    plainTimeISO: (zone = 'UTC') => zoned(zone).toPlainTime(),
  });
}

/** The cookie jar goes by the real date, so a cookie that lasts a week must end a week from then. */
function shiftCookies() {
  const set = /** @type {(text: string) => void} */ (
    Object.getOwnPropertyDescriptor(Document.prototype, 'cookie')?.set
  );
  /** @type {(whole: string, name: string, date: string) => string} */
  const shift = (whole, name, date) => {
    const time = RealDate.parse(date);
    return Number.isNaN(time) ? whole : name + new RealDate(Math.max(0, time - dateLead)).toUTCString();
  };
  const shifted = wrap(set, ([text], self) =>
    set.call(self, `${text}`.replace(/(;\s*expires\s*=)([^;]*)/i, shift)),
  );
  Object.defineProperty(Document.prototype, 'cookie', { set: shifted });
}

/** @param {number | null} date What `Date.now()` is at this moment, unless it is the real date. */
function startClock(date) {
  if (date !== null) dateLead = date - RealDate.now();
  replaceDate();
  replaceTemporalNow();
  if (typeof Document === 'function') shiftCookies();
}

/** @param {number} ms */
function skip(ms) {
  skipped += ms;
  return (dateLead += ms);
}

/** @param {number} lead What `skip` gave in an earlier document, or in this worker's page. */
const resumeClock = (lead) => void (dateLead = lead);

module.exports = { now, resumeClock, skip, startClock, wrap };
