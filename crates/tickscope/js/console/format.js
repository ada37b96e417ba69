/**
 * The text of a `console.log` call.
 * @param {unknown[]} args
 * @param {import('./inspect.js').Options} [options]
 */
function format(args, options) {
  const first = args[0];
  let text = '';
  let used = 0;
  if (args.length > 1 && typeof first === 'string' && first.includes('%')) {
    [text, used] = require('./specifiers.js').substitute(first, args, options);
  }
  for (let i = used; i < args.length; i++) {
    const arg = args[i];
    if (i > 0) text += ' ';
    text += typeof arg === 'string' ? arg : require('./inspect.js').inspect(arg, options);
  }
  return text;
}

module.exports = { format };
