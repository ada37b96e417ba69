// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:worker' {
  export interface AgentOptions {
    url: string;
    name: string;
    /** One of the platform's. */
    module: string;
    /** Milliseconds until it starts, or up to `longest` in a search. */
    usual: number;
    longest: number;
  }

  /** One of a file's path on disk, its path in a URL, and its text. */
  export interface Code {
    file?: string;
    path?: string;
    text?: string;
  }

  /** Node goes by the file's name and text. */
  export type ScriptType = 'classic' | 'module' | 'node';

  /** Makes an agent, which calls the `main` of its module with `setup`: inert data. Throws when there are too many. */
  export function createAgent(options: AgentOptions, setup: object): number;
  /** Ends the running agent, and its own workers, once its present task is done. */
  export function endAgent(): void;
  /** Runs a worker's first script, and reports what it throws. Gives the reason if it can't be loaded. */
  export function runMain(code: Code, type: ScriptType): Error | undefined;
  /** Runs a classic script, and throws what it throws. Gives the reason if it can't be found. */
  export function importScript(code: Code): string | undefined;
}
