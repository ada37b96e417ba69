// Which names are valid: https://dom.spec.whatwg.org/#namespaces

const { domException } = require('../web/idl.js');

/** @param {string} name */
function checkAttributeName(name) {
  if (/^[^\s/=>]+$/.test(name)) return name;
  throw domException('InvalidCharacterError', `'${name}' is not a valid attribute name.`);
}

/** @param {string} name */
function checkElementName(name) {
  if (/^([a-z][^\s/>]*|[:_\P{ASCII}][\w.:\P{ASCII}-]*)$/iu.test(name)) return name;
  throw domException('InvalidCharacterError', `The tag name provided ('${name}') is not a valid name.`);
}

/** @type {(name: string) => boolean} https://html.spec.whatwg.org/#valid-custom-element-name */
const isCustomName = (name) =>
  /^[a-z][^A-Z\s/>]*$/.test(name) &&
  name.includes('-') &&
  !/^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/.test(name);

/** @type {(check: (name: string) => string) => (name: string) => string} A page uses few names, and each many times. */
function rememberingLowerCase(check) {
  /** @type {Record<string, string>} */
  const known = Object.create(null);
  return (name) => (known[name] ??= check(name).replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
}

module.exports = {
  checkAttributeName,
  checkElementName,
  isCustomName,
  toHtmlAttributeName: rememberingLowerCase(checkAttributeName),
  toHtmlElementName: rememberingLowerCase(checkElementName),
};
