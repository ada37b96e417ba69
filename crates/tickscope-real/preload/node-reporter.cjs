// https://nodejs.org/api/test.html#custom-reporters
// A run has one file, since Node names the file that declared a test, and not the one that it ran.

const { emit, endWithParent, job, namer, problemOf } = require('./job.cjs');

const MOST_OUTPUT = 8 << 10;

/** @typedef {{ name: string, children: Node[], data?: any }} Node */

/** @param {any} error */
const causeOf = (error) => problemOf(error?.cause && typeof error.cause === 'object' ? error.cause : error);

/** A subtest shares its parent's verdict. @param {Node} node @returns {import('./job.cjs').Problem[]} */
function errorsOf({ data, children }) {
  const error = data?.todo ? undefined : data?.details?.error;
  const isOwn = error && error.failureType !== 'subtestsFailed';
  return [...(isOwn ? [causeOf(error)] : []), ...children.flatMap(errorsOf)];
}

/** @param {Node} root @param {string} output @param {string} stderr */
function report(root, output, stderr) {
  const [file] = job.files;
  const nameOf = namer();
  /** @type {import('./job.cjs').TestRun[]} */
  const tests = [];
  /** @type {import('./job.cjs').Problem[]} */
  const errors = [];
  /** @param {Node} node @param {string[]} path */
  const visit = (node, path) => {
    const { name, data, children } = node;
    if (name === file) {
      if (data?.details?.error)
        errors.push({ message: stderr.trim() || 'its process failed', stack: stderr });
    } else if (data?.details?.type === 'suite') {
      errors.push(...errorsOf({ ...node, children: [] }));
      for (const child of children) visit(child, [...path, name]);
    } else {
      const own = errorsOf(node);
      const status = own.length > 0 ? 'failed' : data?.skip || data?.todo ? 'skipped' : 'passed';
      const ms = data?.details?.duration_ms ?? 0;
      const fullName = nameOf([...path, name]);
      // Node's own filter sees the suites' names only from version 22 on.
      const isWanted = new RegExp(job.pattern ?? '').test(fullName);
      if (isWanted) tests.push({ name: fullName, status, errors: own, ms, output: own[0] && output });
      else tests.push({ name: fullName, status: 'skipped', errors: [], ms: 0 });
      if (!isWanted && own.length > 0) process.on('exit', () => (process.exitCode = 0));
    }
  };
  for (const node of root.children) visit(node, []);
  emit('file', { file, tests, errors });
  emit('ended');
}

/** @param {AsyncIterable<{ type: string, data: any }>} events */
module.exports = async function* reporter(events) {
  endWithParent();
  emit('started');
  /** @type {Node[]} The tests that have begun, by depth. */
  const open = [{ name: '', children: [] }];
  let [output, stderr] = ['', ''];
  for await (const { type, data } of events) {
    if (type === 'test:stdout') output = (output + data.message).slice(0, MOST_OUTPUT);
    const isLateError = type === 'test:diagnostic' && /^(Warning|Error): /.test(data.message);
    if (type === 'test:stderr' || isLateError) stderr = (stderr + data.message).slice(-MOST_OUTPUT);
    if (type === 'test:start') {
      const node = { name: data.name, children: [] };
      (open[data.nesting] ?? open[0]).children.push(node);
      open[data.nesting + 1] = node;
    }
    if (type === 'test:pass' || type === 'test:fail') {
      (open[data.nesting + 1] ?? {}).data = data;
      emit('alive');
    }
  }
  report(open[0], output, stderr);
  yield '';
};
