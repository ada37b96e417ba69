// While a script holds the parser up, the files that the rest of the page names are fetched.
// https://html.spec.whatwg.org/#speculative-html-parsing

const native = require('native:dom');
const { preload } = require('./resources.js');

/** @param {string} html */
function scan(html) {
  const parser = native.createParser();
  while (/<(script|link)/i.test(html)) {
    const { steps, script, rest } = native.parse(parser, html, true);
    for (const step of steps) {
      if (step.kind !== 'element') continue;
      /** @param {string} wanted */
      const attribute = (wanted) => step.attributes.find(({ name }) => name === wanted)?.value;
      const [src, href] = [attribute('src'), attribute('href')];
      if (step.name === 'script' && src && attribute('nomodule') === undefined) preload('script', src);
      if (step.name === 'link' && href && attribute('rel') === 'stylesheet') preload('link', href);
    }
    html = script === null ? '' : rest;
  }
}

module.exports = { scan };
