/**
 * What an object's `nodejs.util.inspect.custom` method makes of it, unless the method declines.
 * @param {any} object
 * @param {object} receiver
 * @param {import('./inspect.js').Printer} printer
 */
function printCustom(object, receiver, printer) {
  // A prototype holds the method for its instances, not for itself.
  if (object.constructor?.prototype === object) return undefined;
  const { options, path, paint, indent, inspect } = printer;
  const depth = options.depth === null ? null : options.depth - path.length;
  const result = Reflect.apply(object[inspect.custom], receiver, [
    depth,
    { stylize: paint, ...options, depth },
    inspect,
  ]);
  if (result === receiver) return undefined;
  if (typeof result === 'object') return printer.value(result);
  return String(result).replaceAll('\n', `\n${' '.repeat(indent)}`);
}

module.exports = { printCustom };
