// Boa has no Intl, and its own locale methods answer wrongly. Ours answer as en-US does, or throw.

/** @type {Record<string, string>} */
const ALIASES = { default: 'en-US', en: 'en-US', zh: 'zh-CN' };

/**
 * @param {string} what
 * @returns {never}
 */
function unsupported(what) {
  throw new RangeError(`tickscope has no Intl, and doesn't supply ${what}`);
}

/**
 * @param {any} locales
 * @param {string[]} supported
 */
function pickLocale(locales, supported) {
  const [wanted = 'en-US'] = [locales].flat();
  const locale = ALIASES[wanted] ?? `${wanted}`;
  return (
    supported.find((it) => it.toLowerCase() === locale.toLowerCase()) ?? unsupported(`the locale '${wanted}'`)
  );
}

/** @param {object} rest The options that the caller left unread. */
function refuseOptions(rest) {
  for (const [name, value] of Object.entries(rest)) {
    if (value !== undefined) unsupported(`the option ${name}: ${JSON.stringify(value)}`);
  }
}

module.exports = { unsupported, pickLocale, refuseOptions };
