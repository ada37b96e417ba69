// What the runner's modules and `src/runtime/testing` tell each other.

export type Framework = 'vitest' | 'jest' | 'node';

export interface Alias {
  /** A regular expression's source. */
  pattern: string;
  flags?: string;
  /** Each is tried in turn. */
  replacements: string[];
  /** The replacement stands for the whole specifier, as in Jest, and not only for what matched. */
  whole?: boolean;
}

export interface Setup {
  /** The project's folder. */
  folder: string;
  framework: Framework;
  globals: boolean;
  setupFiles: string[];
  aliases: Alias[];
  /** The framework's own options, under its names for them. */
  options: Record<string, any>;
}

export interface Project {
  folder: string;
  /** The configuration, if the user has named it. */
  file: string | null;
  candidates: string[];
  include: string[];
  setupFiles: string[];
  aliases: [name: string, path: string][];
}

/** What a configuration file says. */
export interface Configuration extends Setup {
  environment: string;
  isTestFile(path: string): boolean;
  ignored: string[];
}

export interface Problem {
  message: string;
  stack: string;
}

export interface Verdict {
  /** Empty for the file as a whole. */
  name: string;
  skipped: boolean;
  problems: Problem[];
  /** Uncaught errors that the framework holds against the file, and not against the test. */
  strays: Problem[];
  /** What the test used and tickscope lacks. */
  lacks?: Problem;
  /** How long each mocked request was made to take, or had waited when the test ended. */
  delays: { request: string; ms: number; arrived: boolean }[];
}

/** Loads the setup files, then calls `session.file()`, and runs that file's tests through `session`. */
export type Runner = (setup: Setup) => Promise<void>;
