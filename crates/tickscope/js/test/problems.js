// From what a test throws to what its report shows.

/** @typedef {import('./types.js').Problem} Problem */

const MOST_CAUSES = 3;
// oxlint-disable-next-line no-control-regex
const COLOUR = /\u001b\[[\d;]*m/g;

/** Vitest hands over plain copies of errors, with a `diff`. @param {any} error @returns {string} */
function messageOf(error, causes = 0) {
  if (typeof error?.message !== 'string') return `thrown: ${require('../console/inspect.js').inspect(error)}`;
  const parts = [`${error.name ?? 'Error'}: ${error.message}`.trimEnd()];
  if (typeof error.diff === 'string') parts.push(error.diff.trim());
  if (error.cause && causes < MOST_CAUSES) parts.push(`Caused by ${messageOf(error.cause, causes + 1)}`);
  return parts.join('\n\n');
}

/** @param {any} error @returns {Problem} */
const describeError = (error) => ({
  message: messageOf(error).replace(COLOUR, '').toWellFormed(),
  stack: typeof error?.stack === 'string' ? error.stack.toWellFormed() : '',
});

/** What an error shows to be missing, if that may be tickscope's fault. @param {any} error */
function lackBehind(error) {
  if (/\btickscope (doesn't|has no|runs no|parses)/.test(error?.message)) return describeError(error);
  const method = /(\w+) is not a function/.exec(error?.message)?.[1];
  const name = method && require('./surface.js').lackingMethod(method);
  if (!name) return undefined;
  return { ...describeError(error), message: `tickscope doesn't supply \`${name}\`\n\n${messageOf(error)}` };
}

/** A published package that breaks outside any test has most likely met a gap of tickscope's. @param {any} error */
function brokenPackage(error) {
  const name = /^\s+at .*node_modules[\\/]((@[^\\/]+[\\/])?[^\\/]+)/.exec(
    /^\s+at .*:\d+:\d+\)?$/m.exec(error?.stack)?.[0] ?? '',
  )?.[1];
  if (!name || !/^(Type|Reference)Error$/.test(error.name)) return undefined;
  const message = `\`${name}\` may need something that tickscope lacks\n\n${messageOf(error)}`;
  return { ...describeError(error), message };
}

module.exports = { brokenPackage, describeError, lackBehind };
