// Open sockets, servers, watchers and workers. While there is one, Node's loop stays alive, so timers that were
// `unref`ed still fire.

const loop = require('native:loop');

/** @type {Map<object, string>} Each with its description. */
const open = new Map();
/** @type {Set<loop.TaskId>} */
const unreferenced = new Set();

const settings = {
  /** Otherwise the handles keep nothing alive, as for a server that only answers a page. */
  keepAlive: true,
};

/** @type {(handle: object, description: string | undefined) => void} Without a description, it is closed or `unref`ed. */
function setOpen(handle, description) {
  const wasIdle = open.size === 0;
  if (description && settings.keepAlive) open.set(handle, description);
  else open.delete(handle);
  if (wasIdle !== (open.size === 0)) for (const task of unreferenced) loop.setTaskWeak(task, !wasIdle);
}

/** @type {(task: loop.TaskId, isReferenced: boolean) => void} A task that has run or is cancelled counts as referenced. */
function setReferenced(task, isReferenced) {
  if (isReferenced) unreferenced.delete(task);
  else unreferenced.add(task);
  loop.setTaskWeak(task, !isReferenced && open.size === 0);
}

/** To be asked when no task is left. Tells the user if Node would go on waiting. */
function waitsForEver() {
  const [first, ...others] = open.values();
  const more = others.length > 0 ? `, and ${others.length} more` : '';
  if (first) loop.notice(`nothing more can happen, but Node would not exit: ${first} is still open${more}`);
  return open.size > 0;
}

require('./process-object.js').ending.waitsForEver = waitsForEver;

module.exports = { isAnyOpen: () => open.size > 0, setOpen, setReferenced, settings };
