// `path.win32`: the POSIX functions on what follows a drive or a share, with backslashes.

const { checkType } = require('./errors.js');
const posix = require('./path.js');

/** @type {(path: string) => [device: string, rest: string]} Both with forward slashes. */
function split(path) {
  checkType(path, 'string', 'path');
  const forward = path.replaceAll('\\', '/');
  const [device = ''] = /^[a-z]:|^\/\/[^/]+\/+[^/]+/i.exec(forward) ?? [];
  return [device, forward.slice(device.length) || (device.length > 2 ? '/' : '')];
}

/** @param {string} path */
const backward = (path) => path.replaceAll('/', '\\');
/** @param {string} path */
const isAbsolute = (path) => split(path)[1].startsWith('/');

/** @param {string} path */
function normalize(path) {
  const [device, rest] = split(path);
  return backward(device + posix.normalize(rest));
}

/** @param {string[]} paths */
function resolve(...paths) {
  const parts = paths.map(split);
  const device = parts.findLast(([own]) => own)?.[0] ?? '';
  const onDevice = parts.filter(([own]) => !own || own.toLowerCase() === device.toLowerCase());
  return backward(device + posix.resolve(...onDevice.map(([, rest]) => rest)));
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const [source, target] = [from, to].map((path) => resolve(path).split('\\').filter(Boolean));
  if (split(resolve(from))[0].toLowerCase() !== split(resolve(to))[0].toLowerCase()) return resolve(to);
  let shared = 0;
  while (shared < source.length && source[shared].toLowerCase() === target[shared]?.toLowerCase()) shared++;
  return [...source.slice(shared).fill('..'), ...target.slice(shared)].join('\\');
}

/** The parts keep the separators that the path has. @param {string} path */
function parse(path) {
  const [device, rest] = split(path);
  const parts = posix.parse(rest);
  const [root, dir] = [parts.root, parts.dir].map((part) => path.slice(0, device.length + part.length));
  return { ...parts, root, dir };
}

/** @param {Parameters<typeof posix.format>[0]} parts */
function format({ root = '', dir, ...name }) {
  return (dir && dir !== root ? `${dir}\\` : root) + posix.format(name);
}

/** @param {string} path */
function toNamespacedPath(path) {
  const absolute = typeof path === 'string' && path ? resolve(path) : '';
  if (/^[a-z]:\\/i.test(absolute)) return `\\\\?\\${absolute}`;
  return /^\\\\[^?.]/.test(absolute) ? `\\\\?\\UNC${absolute.slice(1)}` : path;
}

module.exports = {
  sep: '\\',
  delimiter: ';',
  basename: (/** @type {string} */ path, /** @type {string} */ suffix) =>
    posix.basename(split(path)[1], suffix),
  dirname: (/** @type {string} */ path) => parse(path).dir || '.',
  extname: (/** @type {string} */ path) => parse(path).ext,
  format,
  isAbsolute,
  join: (/** @type {string[]} */ ...paths) =>
    normalize(paths.filter((path) => split(path).join('')).join('\\')),
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath,
  posix,
  get win32() {
    return module.exports;
  },
};
