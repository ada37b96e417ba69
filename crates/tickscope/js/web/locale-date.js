const { midnight: englishMidnight } = require('../hosts/profile.js');
const { pickLocale, refuseOptions, unsupported } = require('./locale-options.js');

/** @param {number} value */
const two = (value) => `${value}`.padStart(2, '0');

/** @type {Record<string, { date(year: number, month: number, day: number): string, joiner: string }>} */
const LOCALES = {
  'en-US': { date: (year, month, day) => `${month}/${day}/${year}`, joiner: ', ' },
  'en-GB': { date: (year, month, day) => `${two(day)}/${two(month)}/${year}`, joiner: ', ' },
  'zh-CN': { date: (year, month, day) => `${year}/${month}/${day}`, joiner: ' ' },
};

/**
 * @param {('date' | 'time')[]} parts
 * @returns {(date: Date, locales: unknown, options?: Record<string, unknown>) => string}
 */
function formatter(...parts) {
  return (date, locales, options = {}) => {
    if (Number.isNaN(date.getTime())) return 'Invalid Date';
    const locale = pickLocale(locales, Object.keys(LOCALES));
    const { hour12 = locale === 'en-US', timeZone, ...rest } = options;
    refuseOptions(rest);
    if (timeZone !== undefined && timeZone !== 'UTC') unsupported(`the time zone '${timeZone}'`);
    if (hour12 && locale !== 'en-US') unsupported(`a 12-hour clock in ${locale}`);

    const shown = new Date(date.getTime() - (timeZone ? 0 : date.getTimezoneOffset() * 60_000));
    const hour = shown.getUTCHours();
    const minutes = `${two(shown.getUTCMinutes())}:${two(shown.getUTCSeconds())}`;
    const midnight = locale === 'en-US' ? englishMidnight : 0;
    const texts = {
      date: LOCALES[locale].date(shown.getUTCFullYear(), shown.getUTCMonth() + 1, shown.getUTCDate()),
      time: hour12
        ? `${hour % 12 || 12}:${minutes} ${hour < 12 ? 'AM' : 'PM'}`
        : `${two(hour || midnight)}:${minutes}`,
    };
    return parts.map((part) => texts[part]).join(LOCALES[locale].joiner);
  };
}

module.exports = {
  formatDateAndTime: formatter('date', 'time'),
  formatDate: formatter('date'),
  formatTime: formatter('time'),
};
