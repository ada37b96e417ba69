// Reads the `transition` and `animation` properties of an element.

/** @import { TreeNode } from './types.js' */
const { declarationsFor } = require('./cascade.js');
const { substituteVariables } = require('./specified-style.js');

const DEFAULTS = {
  transition: { property: 'all', duration: '0s', delay: '0s', 'timing-function': 'ease' },
  animation: { name: 'none', duration: '0s', delay: '0s', 'iteration-count': '1', 'play-state': 'running' },
};
const TIME = /^-?[\d.]+m?s$/;
const EASING = /^(ease(-in)?(-out)?$|linear$|step-|[\w-]+\()/;
const KEYWORD =
  /^(normal|reverse|alternate(-reverse)?|forwards|backwards|both|running|paused|allow-discrete)$/;

/** @type {(time: string) => number} */
const toMilliseconds = (time) => (parseFloat(time) || 0) * (time.endsWith('ms') ? 1 : 1000);

/** @type {(item: string) => Record<string, string | undefined>} One item of a shorthand's list. */
function splitShorthand(item) {
  const words = item.split(/\s+/).filter((word) => word && !KEYWORD.test(word));
  const [duration, delay] = words.filter((word) => TIME.test(word));
  const count = words.find((word) => /^([\d.]+|infinite)$/.test(word));
  const name = words.find((word) => word !== count && !TIME.test(word) && !EASING.test(word));
  const easing = words.find((word) => EASING.test(word));
  return {
    name,
    property: name,
    duration,
    delay,
    'iteration-count': count,
    'timing-function': easing,
    'play-state': /(^|\s)paused(\s|$)/.test(item) ? 'paused' : undefined,
  };
}

/** @type {(element: TreeNode, kind: keyof typeof DEFAULTS) => Record<string, string[]>} Each longhand's list. */
function listsOf(element, kind) {
  const defaults = Object.entries(DEFAULTS[kind]);
  const lists = Object.fromEntries(defaults.map(([part, value]) => [part, [value]]));
  for (const { name, value } of declarationsFor(element, kind)) {
    if (name === 'all') continue;
    // So that commas part only the items, and spaces only their words.
    const items = substituteVariables(element, value)
      .replace(/\([^)]*\)/g, (inside) => inside.replace(/\s+/g, '').replaceAll(',', ';'))
      .split(',')
      .map((it) => it.trim());
    if (name !== kind) lists[name.slice(kind.length + 1)] = items;
    else
      for (const [part, fallback] of defaults)
        lists[part] = items.map((item) => splitShorthand(item)[part] ?? fallback);
  }
  return lists;
}

/** @type {(element: TreeNode, property: string) => string} */
function longhandOf(element, property) {
  const kind = property.startsWith('transition') ? 'transition' : 'animation';
  const list = listsOf(element, kind)[property.slice(kind.length + 1)] ?? [];
  return list
    .map((item) => (TIME.test(item) ? `${toMilliseconds(item) / 1000}s` : item.replaceAll(';', ', ')))
    .join(', ');
}

/** @type {(element: TreeNode, kind: keyof typeof DEFAULTS) => import('./types.js').Timing[]} */
function timingsOf(element, kind) {
  const lists = listsOf(element, kind);
  return (lists.name ?? lists.property).flatMap((name, index) => {
    const pick = (/** @type {string} */ part) => lists[part]?.[index % lists[part].length] ?? '1';
    const iterations = pick('iteration-count') === 'infinite' ? Infinity : +pick('iteration-count');
    return name === 'none'
      ? []
      : {
          name,
          duration: toMilliseconds(pick('duration')),
          delay: toMilliseconds(pick('delay')),
          iterations,
          isPaused: pick('play-state') === 'paused',
          easing: pick('timing-function'),
        };
  });
}

module.exports = { longhandOf, toMilliseconds, splitShorthand, timingsOf };
