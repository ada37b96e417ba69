// Implemented in `src/platform/workers/`.

declare module 'native:worker' {
  /**
   * Makes an agent whose address is `url`. After a wait of `usual` milliseconds, or up to `longest` in a search, it calls
   * the `main` of the platform's `module` with `setup`, which is inert data. Throws when there are too many.
   */
  export function createAgent(
    about: { url: string; name: string; module: string; usual: number; longest: number },
    setup: object,
  ): number;
  /** Ends the running agent, and its own workers, once its present task is done. */
  export function endAgent(): void;

  /** A file's path on disk or in a URL, or else the text itself. */
  export type Code = { file: string } | { path: string } | { text: string };
  /** Runs a worker's first script, and reports what it throws. Gives the reason if it can't be loaded. */
  export function runMain(code: Code, type: 'classic' | 'module' | 'node'): Error | undefined;
  /** Runs a classic script, and throws what it throws. Gives the reason if it can't be found. */
  export function importScript(code: Code): string | undefined;
}
