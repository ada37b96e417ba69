// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:loop' {
  /** The delays are those of one trip, as a task's options give them. */
  export interface BackEnd {
    index: number;
    delay: number;
    minDelay: number;
    maxDelay: number;
  }

  /** The steps of a frame, in order. Animation frame callbacks follow 'events'. Only 'style' can't be seen by the program. */
  export type FramePhase = 'autofocus' | 'resize' | 'scroll' | 'media' | 'events' | 'resize-observers' | 'style' | 'intersections';

  export type HeldStage = 'DOMContentLoaded' | 'complete';

  export interface Hooks {
    /** Returns whether the program dealt with the error. Otherwise it is printed, and on Node the run ends. */
    error?: (error: unknown, message: string, file: string, line: number, column: number) => boolean;
    /** Returns whether the program dealt with it. Otherwise as for `error`. */
    unhandledRejection?: (promise: Promise<unknown>, reason: unknown) => boolean;
    rejectionHandled?: (promise: Promise<unknown>, reason: unknown) => void;
    /** The page reached the next stage. Called from a task, with an empty stack. */
    loading?: (stage: 'interactive' | 'DOMContentLoaded' | 'complete' | 'load') => void;
    /** Node: nothing keeps the loop alive. Work queued here revives it. */
    beforeExit?: () => void;
    /** Node: the run ends, with code 1 after an uncaught error. Returns the final exit code. */
    exit?: (code: number | undefined) => number;
    /** A worker has not dealt with an error. Returns whether its parent is told, who may call `report`. */
    uncaught?: (isRejection: boolean, report: () => void, ...error: Parameters<Required<Hooks>['error']>) => boolean;
    /** A Node worker has no tasks left. Returns whether it listens for more; otherwise it exits. */
    isWaiting?: () => boolean;
    /** A Node worker has exited. */
    ended?: (code: number) => void;
  }

  /** The program's call stack at some earlier moment. Mostly undefined, and free, unless the run is traced. */
  export type Origin = bigint | undefined;

  export type Priority = 'user-blocking' | 'user-visible' | 'background';

  export interface ScriptSource {
    /** Absent for a script inside the page. */
    url?: string;
    /** Absent for a file under the root, and for a `data:` URL. */
    text?: string;
    /** The program may expect its fetch to fail, so that is mentioned and doesn't fail the run. */
    optional?: boolean;
  }

  export type Stream = 'stdout' | 'stderr';

  export type TaskId = number;

  export interface TaskOptions {
    source: TaskSource;
    /** How `explain` names the task. */
    label: string;
    /** Milliseconds until the task is ready; 0 by default. A 'timer' task is not clamped. */
    delay?: number;
    /** `delay` is only the usual one: `explore` tries all from `minDelay`, or `delay`, up to this. */
    maxDelay?: number;
    minDelay?: number;
    /** With `maxDelay`: what is waited for, so that a report can name the bound. */
    wait?: WaitKind;
    /** With `maxDelay`: the wait begins when this task is due, if it has yet to run. */
    after?: TaskId;
    /** Schedules of version 1 don't count the task, since the runs that they were made from lacked it. */
    unnumbered?: boolean;
    /**
     * Tasks of one source and lane keep their order, as the messages of one port do; 0 by default.
     * Timers follow their own rule, and 'network' and 'io' tasks without a lane keep no order.
     */
    lane?: number;
    /** For the 'scheduler' source. */
    priority?: Priority;
    /** For the 'scheduler' source: a `yield()` continuation, which goes ahead of its priority. */
    continuation?: boolean;
    /** The place to blame, when it is not the present call. */
    origin?: Origin;
    /** Whose loop gets the task, if not this one's. `steps` must be a function of that agent's. */
    agent?: number;
    /** The task does not keep the loop alive (Node's `unref`). */
    weak?: boolean;
  }

  export type TaskSource = 'user-interaction' | 'message' | 'timer' | 'network' | 'dom-manipulation' | 'media' | 'rendering' | 'idle' | 'scheduler' | 'immediate' | 'io' | 'close' | 'websocket' | 'remote-event' | 'database';

  /** 'stated' is a range that the user gave. */
  export type WaitKind = 'stated' | 'load' | 'parser' | 'press' | 'io' | 'blob' | 'browser' | 'socket';

  /** The seeded generator behind `Math.random`. */
  export function random(): number;
  /** Writes the program's text as it is; a line needs its own line feed. */
  export function write(stream: Stream, text: string): void;
  /** Prints a line as the console does, indented by the open groups. */
  export function print(stream: Stream, text: string): void;
  export function indentConsole(levels: number): void;
  /** One of tickscope's own remarks, on stderr. The same text is shown once. */
  export function notice(text: string): void;
  /** Runs a classic script as `call` runs a callback. Returns false if its file can't be read. */
  export function runScript(source: ScriptSource): boolean;
  /** `arrived` gets what runs the module, or null: in a task, or at once if there is nothing to wait for. */
  export function fetchModule(source: ScriptSource, arrived: (run: (() => boolean) | null) => void): void;
  /** Tells the user that a script of the page's own isn't there, and why that may be. */
  export function missScript(source: ScriptSource): void;
  /** Whether a route or the host's network would answer a GET. */
  export function isAnswered(url: string): boolean;
  /** Throws if it is malformed. An earlier map's rule wins. */
  export function addImportMap(json: string): void;
  /** Only `hosts/profile.js` reads this. */
  export const host: 'chromium' | 'firefox' | 'node' | 'node26';
  /** 0 for the page or the main thread, and a number of its own for each worker. */
  export const agent: number;
  /** Whether the run is traced. Work done only for the trace hides behind this. */
  export const tracing: boolean;
  /** The page's address, such as `http://localhost/index.html`. Its origin maps to the root. */
  export const pageUrl: string;
  /** Replaces the hooks given. Until a module sets one, the program can't be listening. */
  export function setHooks(hooks: Hooks): void;
  /** Ends the run at once, as `process.exit` does. */
  export function exit(code: number): never;
  /** Marks the run as failed, as a false `console.assert` does. */
  export function fail(message: string): void;
  /** `steps` is platform code. It reaches the program through `call` or `invoke`, or by settling a promise. */
  export function queueTask(options: TaskOptions, steps: () => void): TaskId;
  /** A lane for one receiver's messages. Node serves its ports in the order they were made. */
  export function newLane(): number;
  /** These three ignore a task that has run. */
  export function cancelTask(task: TaskId): void;
  export function setTaskPriority(task: TaskId, priority: Priority): void;
  export function setTaskWeak(task: TaskId, weak: boolean): void;
  /** Whether the program has a task that has yet to run. */
  export function hasPendingTasks(): boolean;
  /** Milliseconds since the start. As for the program, reading the clock moves it a little. */
  export function now(): number;
  /** Tells `explore` that the program is being given a time, so that its outcome may depend on one. */
  export function observeClock(): void;
  /** Lets virtual time pass inside the running task. */
  export function spend(milliseconds: number): void;
  /** `Date.now()` at the start. */
  export const timeOrigin: number;
  /**
   * When the present idle period ends, as `now()` counts: 50 ms after it began, or at the next timer or frame.
   * An 'idle' task queued by another one waits for the next period.
   */
  export function idleDeadline(): number;
  /** Queues a named microtask. Exceptions are reported. */
  export function queueMicrotask(label: string, steps: () => void, origin?: Origin): void;
  export function nextTick(callback: Function, args: Array<unknown>): void;
  /**
   * Calls the program's callback and reports what it throws. If none of the program's code is on the stack,
   * the trace shows a step with this label and origin, and in a browser a microtask checkpoint follows.
   */
  export function call(callback: Function, self: unknown, args: Array<unknown>, label?: string, origin?: Origin): unknown;
  /** As `call`, but what the callback throws is thrown on, after the checkpoint. */
  export function invoke(callback: Function, self: unknown, args: Array<unknown>, label?: string, origin?: Origin): unknown;
  /** Only for a task's own steps: runs ticks and microtasks, as Node does between two calls from native code. */
  export function checkpoint(): unknown;
  /** HTML's "report an exception": asks the `error` hook, then prints it and fails the run. */
  export function reportException(error: unknown): void;
  export function origin(): Origin | undefined;
  /** A value that promise reactions and `queueMicrotask` callbacks inherit. Each task starts without one. */
  export function continuation(): object | undefined;
  export function setContinuation(state?: object): void;
  /** Tells `explore` that the program can tell when the page loads: it listens, or reads `readyState`. */
  export function observeLoading(): void;
  export function readyState(): 'loading' | 'interactive' | 'complete';
  /** An HTML page's parser is done: queues the tasks that call the `loading` hook. */
  export function finishParsing(): void;
  /** Holds a stage back until the function returned is called. */
  export function holdLoading(stage: HeldStage): () => void;
  /** The document changed, so the next frame paints. */
  export function invalidate(): void;
  /** Runs platform code when a frame next reaches that phase. */
  export function inNextFrame(phase: FramePhase, steps: () => void): void;
  /** This task has forced a layout, which is slow: on an idle display, a frame that it asks for joins the line at once. */
  export function hurryFrame(): void;
  /** Cancels every callback of `requestAnimationFrame`. */
  export function cancelFrames(): void;
  /** A hidden tab gets no frames, and its timers are throttled. */
  export function setHidden(hidden: boolean): void;
  /** Holds frames back until the function returned is called, which must be once. */
  export function holdRendering(): () => void;
  /**
   * Sends a request to a route, a file or the host's network. `url` may be relative to the page. No redirect is followed.
   * `done` runs in a network task, with null for a network error. Throws a TypeError for a malformed URL.
   * Given `more`, a reply that `continues` has no body yet: `more` gets each piece in a task, or null if the
   * connection breaks. Returns a number for `cancelRequest`.
   */
  export function request(method: string, url: string, headers: Array<[string, string]>, body: Uint8Array | null, done: (reply: import('../web/types.js').Reply | null, continues: boolean) => void, more?: (piece: ArrayBuffer | null, isLast: boolean) => void): number;
  export function cancelRequest(request: number): void;
  export function hasWorkers(): boolean;
  /**
   * The value that all agents have under this name; the first to ask supplies it. It must be inert data: an agent may
   * hand another's function to `queueTask`, but never call it.
   */
  export function shared<T>(name: string, initial: T): T;
  /** Whether the scenario has a `[[server]]`. */
  export const hasBackEnds: boolean;
  /** The server for a request that no route or socket of the scenario answers. A socket's method is 'WebSocket'. */
  export function backEndFor(method: string, url: string): BackEnd | undefined;
  /** After the server's latency, its agent calls `receive` of the gateway with `link`, which is inert data. */
  export function sendToBackEnd(index: number, label: string, link: object): void;
  /** Tells this request from the others, as a real browser's server would. */
  export function beginExchange(method: string, url: string): object | undefined;
  /** Says that its request, part 0, or its response, part 1, has arrived after `taken`. */
  export function reportTrip(exchange: object, index: number, part: number, taken: number): void;
  /** Runs platform code once, at the end of the next microtask checkpoint. */
  export function afterCheckpoint(steps: () => void): void;
  /** How many of the callbacks given to `call` have thrown. */
  export function callbacksThrown(): number;
  /** For the trace: the program uses an IndexedDB transaction, begun at `origin`, that is no longer active. */
  export function recordLateUse(origin?: Origin): void;
  /** For the trace: `property` of the connected node numbered `node`, which reads as `target`, changed. */
  export function recordChange(node: number, target: string, property: string, from: string | null, to: string | null, text?: string): void;
}
