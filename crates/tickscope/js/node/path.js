// https://nodejs.org/docs/latest-v20.x/api/path.html

/** @param {unknown} value */
function checked(value, name = 'path') {
  if (typeof value !== 'string') require('./errors.js').checkType(value, 'string', name);
  return /** @type {string} */ (value);
}

/** The names in a path, with `.` and `..` worked out.
 * @param {string} path */
function segments(path) {
  /** @type {string[]} */
  const kept = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') kept.push(name);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!isAbsolute(path)) kept.push(name);
  }
  return kept;
}

/** @param {string} path */
const isAbsolute = (path) => checked(path).startsWith('/');

/** @param {string} path */
function normalize(path) {
  const body = segments(checked(path)).join('/');
  const trailing = path.endsWith('/') ? '/' : '';
  return isAbsolute(path) ? `/${body}${body && trailing}` : (body || '.') + trailing;
}

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter((path) => checked(path)).join('/'));

/** @param {string[]} paths */
function resolve(...paths) {
  const start = paths.findLastIndex((path, index) => isAbsolute(checked(path, `paths[${index}]`)));
  const parts = start < 0 ? [require('native:node').cwd(), ...paths] : paths.slice(start);
  return `/${segments(parts.join('/')).join('/')}`;
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  const [source, target] = [segments(resolve(from)), segments(resolve(to))];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill('..'), ...target.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base.lastIndexOf('.');
  const ext = dot > 0 && base !== '..' ? base.slice(dot) : '';
  return {
    root,
    dir: slash > 0 ? trimmed.slice(0, slash) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format({ root = '', dir, base, name = '', ext = '' }) {
  const file = base || name + ext.replace(/^(?=[^.])/, '.');
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  const { base } = parse(path);
  if (suffix === path) return '';
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

module.exports = {
  sep: '/',
  delimiter: ':',
  basename,
  dirname: (/** @type {string} */ path) => parse(path).dir || '.',
  extname: (/** @type {string} */ path) => parse(path).ext,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath: (/** @type {string} */ path) => path,
  get win32() {
    return require('./path-win32.js');
  },
  get posix() {
    return module.exports;
  },
};
