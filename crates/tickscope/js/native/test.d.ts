// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:test' {
  /** Sends JSON to the project's tools, and waits. They answer, throw, or are lost. */
  export function ask(question: string): { answer?: unknown; thrown?: string; lost?: string };
  /** The function that has `head`, which opens its braces, and then `code`; without that, the file's own text. */
  export function compile(path: string, head: string, code?: string, sourceMap?: string): Function;
  /** Loads and runs a module as Node would for the file `importer`, in no time. */
  export function importModule(specifier: string, importer: string): { evaluated: Promise<void>; namespace: any };
  /** Those of the ES modules that have loaded, and have `part` in their URL. */
  export function namespacesUnder(part: string): Array<object>;
  /** Runs a file as Node's entry. An ES module gives a promise. */
  export function runMain(path: string): unknown;
  /** Makes a specifier name the module `supplied:SPECIFIER`. */
  export function supply(specifier: string): void;
  /** Makes the loader look for `name`, and for paths under it, under `target` first. */
  export function alias(name: string, target: string): void;
  /** Undefined if there is no such file under the root. */
  export function readText(path: string): string | undefined;
  /** The file of the program's innermost call. */
  export function caller(): string | undefined;
  /** Notes the tasks that the user's code has queued. A verdict names the first of them that has run since. */
  export function noteLeftovers(): void;
  /** Says that the task has done other work than reading the clock, so that readings are cheap again. */
  export function endBusyWait(): void;
  /** Those of this process. */
  export function environmentVariables(): Array<[string, string]>;
  /** Keeps `text` out of the files that get shared, unless it is printed. */
  export function markPrivate(text: string): void;
}
