// The element classes under their global names, and the constructors that make elements.

const { classOfKind } = require('./html-elements.js');
const { wrap } = require('./node.js');
const { createElement, document, setAttribute, setText } = require('./tree.js');

/** @type {(width?: number, height?: number) => object} */
function Image(width, height) {
  const image = createElement(document, 'img');
  if (width !== undefined) setAttribute(image, 'width', `${width}`);
  if (height !== undefined) setAttribute(image, 'height', `${height}`);
  return wrap(image);
}
Image.prototype = classOfKind('Image').prototype;

/** @type {(text?: string, value?: string, defaultSelected?: boolean, selected?: boolean) => object} */
function Option(text = '', value, defaultSelected, selected) {
  const option = createElement(document, 'option');
  setText(option, `${text}`);
  if (value !== undefined) setAttribute(option, 'value', `${value}`);
  if (defaultSelected) setAttribute(option, 'selected', '');
  if (defaultSelected || selected) option.checked = !!selected;
  return wrap(option);
}
Option.prototype = classOfKind('Option').prototype;

/** @type {(src?: string) => object} */
function Audio(src) {
  const audio = createElement(document, 'audio');
  setAttribute(audio, 'preload', 'auto');
  if (src !== undefined) setAttribute(audio, 'src', `${src}`);
  return wrap(audio);
}
Audio.prototype = classOfKind('Audio').prototype;

const constructors = { Audio, Image, Option };

/** @global Audio Image Option HTML*Element */
module.exports = new Proxy(constructors, {
  get: (_, name) =>
    Reflect.get(constructors, name) ?? classOfKind(String(name).slice('HTML'.length, -'Element'.length)),
});
