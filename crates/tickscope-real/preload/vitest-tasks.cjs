// Vitest's tree of tasks, which the reporter and the setup file both see.

const { namer } = require('./job.cjs');

/** Each test of a file, with its name. @param {any} file @returns {Map<any, string>} */
function testsOf(file) {
  const [names, nameOf] = [new Map(), namer()];
  /** @param {any} task @param {string[]} path */
  const visit = (task, path) => {
    if (!task.tasks) names.set(task, nameOf([...path, task.name]));
    for (const child of task.tasks ?? []) visit(child, [...path, task.name]);
  };
  for (const task of file.tasks) visit(task, []);
  return names;
}

module.exports = { testsOf };
