// What `src/simulator/tools.rs` and the modules here tell each other.

/** The project, with what the user says in place of its configuration. */
export interface Request {
  project: {
    folder: string;
    runner: 'vitest' | 'jest' | 'mocha';
    /** The runner's own folder. */
    package: string;
    version: string;
    config: string | null;
    arguments: string[];
    patterns: string[];
  };
  include: string[];
  environment: string | null;
  setupFiles: string[];
  globals: boolean;
  aliases: [name: string, path: string][];
}

/** How some test files run. */
export interface Configuration {
  /** Why the simulator can't run them. */
  lacks?: string;
  hasWindow?: boolean;
  /** These two are as in `Configuration` of `crates/tickscope/js/test/types.d.ts`. */
  surface?: object;
  options?: object;
  /** Each answers the simulator's questions of its name. */
  topics?: Record<string, (question: any) => unknown>;
}

export interface Tool {
  /** A file is there once for each of the runner's projects that has it. */
  files(): Promise<string[]>;
  /** Files that run alike get the same object. */
  configure(file: string): Promise<Configuration>;
}
