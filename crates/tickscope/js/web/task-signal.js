// https://wicg.github.io/scheduling-apis/#sec-task-signal

const loop = require('native:loop');
const { AbortController, AbortSignal, follow } = require('./abort.js');
const { eventClass } = require('./event-class.js');
const { defineHandlers } = require('./event-handlers.js');
const { fire } = require('./event-target.js');
const { INTERNAL, defineInterface, domException, toDictionary } = require('./idl.js');
const { toPriority } = require('./priority.js');

/**
 * @typedef {object} PriorityState
 * @property {loop.Priority} value
 * @property {Set<loop.TaskId>} tasks Queued tasks that take their priority from the signal.
 * @property {TaskSignal[]} followers
 * @property {TaskSignal} [source] The controller's signal that this one follows.
 * @property {boolean} [changing]
 */

const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: toPriority });

/** @type {(signal: object) => PriorityState | undefined} */
let priorityOf;
/** @type {(signal: TaskSignal, priority: loop.Priority) => void} */
let changePriority;

class TaskSignal extends AbortSignal {
  /** @type {PriorityState} */
  #priority;

  static {
    priorityOf = (signal) => (#priority in signal ? signal.#priority : undefined);
    changePriority = (signal, priority) => {
      const state = signal.#priority;
      if (state.changing) throw domException('NotAllowedError', 'The priority is already being changed.');
      const previousPriority = state.value;
      if (priority === previousPriority) return;
      state.changing = true;
      state.value = priority;
      for (const task of state.tasks) loop.setTaskPriority(task, priority);
      fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
      for (const follower of state.followers) changePriority(follower, priority);
      state.changing = false;
    };
  }

  /**
   * @param {unknown} key
   * @param {loop.Priority} value
   */
  constructor(key, value) {
    super(key);
    this.#priority = { value, tasks: new Set(), followers: [] };
  }

  /**
   * @param {Iterable<InstanceType<typeof AbortSignal>>} signals
   * @param {object} [init]
   */
  static any(signals, init = undefined) {
    const { priority = 'user-visible' } = toDictionary(init);
    const model = priorityOf(Object(priority));
    const signal = follow(new TaskSignal(INTERNAL, model?.value ?? toPriority(priority)), signals);
    if (model) {
      /** @type {TaskSignal} */
      const source = model.source ?? priority;
      signal.#priority.source = source;
      source.#priority.followers.push(signal);
    }
    return signal;
  }

  get priority() {
    return this.#priority.value;
  }
}
defineInterface(TaskSignal);
defineHandlers(TaskSignal.prototype, ['prioritychange']);

class TaskController extends AbortController {
  /** @param {object} [init] */
  constructor(init = undefined) {
    const { priority = 'user-visible' } = toDictionary(init);
    super(INTERNAL, new TaskSignal(INTERNAL, toPriority(priority)));
  }

  /** @param {string} priority */
  setPriority(priority) {
    changePriority(/** @type {TaskSignal} */ (this.signal), toPriority(priority));
  }
}
defineInterface(TaskController);

module.exports = { TaskController, TaskSignal, TaskPriorityChangeEvent, priorityOf };
