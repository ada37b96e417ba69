// Properties that mirror an attribute: https://html.spec.whatwg.org/#reflect

const { nodeOf } = require('./node.js');
const { attributeOf, setAttribute } = require('./tree.js');

/**
 * @param {Function} type
 * @param {string} properties Each is `property`, then `=attribute` if that has another name, then `:flag`, `:url`, or a
 *   colon and the default of an integer.
 */
function reflect(type, properties) {
  for (const description of properties.split(/\s+/)) {
    const [names, kind] = description.split(':');
    const [property, attribute = property.toLowerCase()] = names.split('=');
    Object.defineProperty(type.prototype, property, {
      configurable: true,
      enumerable: true,
      get() {
        const text = attributeOf(nodeOf(this), attribute);
        if (kind === 'flag') return text !== null;
        if (kind === 'url' && text !== null) return require('./resources.js').resolveUrl(text) ?? text;
        if (!kind || kind === 'url') return text ?? '';
        const number = parseInt(text ?? '', 10);
        return number >= 0 ? number : +kind;
      },
      set(value) {
        if (kind === 'flag') value = value ? '' : null;
        else value = !kind || kind === 'url' ? `${value}` : `${value | 0}`;
        setAttribute(nodeOf(this), attribute, value);
      },
    });
  }
}

module.exports = { reflect };
