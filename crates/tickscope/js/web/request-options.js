// The options of a request, apart from its method, headers, body and signal: https://fetch.spec.whatwg.org/#requestinit

/** What each may be. The first is its default. */
const CHOICES = {
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  credentials: ['same-origin', 'omit', 'include'],
  duplex: ['half'],
  mode: ['cors', 'same-origin', 'no-cors'],
  priority: ['auto', 'high', 'low'],
  redirect: ['follow', 'error', 'manual'],
  referrerPolicy: [
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ],
};

/** @type {Record<string, unknown>} What a `Request` shows for each that isn't given. */
const DEFAULTS = {
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, [usual]]) => [name, usual])),
  destination: '',
  integrity: '',
  isHistoryNavigation: false,
  isReloadNavigation: false,
  keepalive: false,
  referrer: 'about:client',
};
delete DEFAULTS.priority;

/**
 * @param {Record<string, any>} init
 * @param {(url: unknown) => string} resolveUrl
 */
function toOptions(init, resolveUrl) {
  /** @type {Record<string, unknown>} */
  const options = {};
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = init[name];
    if (value === undefined) continue;
    if (!choices.includes(`${value}`)) throw new TypeError(`'${value}' is not a valid value for '${name}'.`);
    options[name] = `${value}`;
  }
  const { integrity, keepalive, referrer, window = null } = init;
  if (window !== null) throw new TypeError("'window' can only be null.");
  if (integrity !== undefined) options.integrity = `${integrity}`;
  if (keepalive !== undefined) options.keepalive = !!keepalive;
  if (referrer !== undefined) options.referrer = `${referrer}` && resolveUrl(referrer);
  return options;
}

module.exports = { DEFAULTS, toOptions };
