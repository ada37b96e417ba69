// What the runner's modules and `src/runtime/testing` tell each other.

export type Framework = 'vitest' | 'jest' | 'mocha' | 'node';

export interface Setup {
  /** The project's folder. */
  folder: string;
  framework: Framework;
  tools: object | null;
  /** Which of the tools' configurations applies. */
  configuration: number;
  /** Those that the configuration doesn't name. */
  setupFiles: string[];
  /** For Mocha: the project's test files in its order, if this one needs the others to be loaded. */
  allFiles: string[];
  aliases: [name: string, path: string][];
  /** Beside the process's own, where there are no tools. */
  env: [name: string, value: string][];
  /** The machine's, where there are no tools and no `TZ`. */
  timeZone: string | null;
}

/** The properties of a real module or global object. Names are separated by spaces. */
export interface Names {
  functions: string;
  objects: string;
  /** Those that are plain data. */
  values: Record<string, unknown>;
}

/** What a test finds around it in the real runner. */
export interface Surface {
  globals: Names;
  /** By interface. */
  methods: Record<string, string>;
  window?: {
    name: 'jsdom' | 'happy-dom';
    url: string;
    width: number;
    height: number;
    userAgent: string;
    /** By interface, for the document's nodes and a few others. `functions` are methods, and `objects` accessors. */
    members: Record<string, Names>;
  };
}

export interface Configuration {
  env: Record<string, string>;
  timeZone?: string;
  surface: Surface;
  /** The framework's own. */
  options: any;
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
  /** Uncaught errors that the framework blames on the file, and not on the test. */
  strays: Problem[];
  /** What the test used and tickscope lacks. */
  lacks?: Problem;
  /** How long each mocked request was made to take, or had waited when the test ended. */
  delays: { request: string; ms: number; arrived: boolean }[];
  /** The kinds of mock that gave two answers which could come in either order. */
  contested: Mock[];
  /** An answer came before one that was asked for earlier. */
  overtaken: boolean;
}

export type Mock = 'request' | 'function';

/** How a search runs one test. */
export interface Trial {
  watched: Mock[];
  /** In milliseconds. Without it, the watched mocks answer at once. */
  latency?: [low: number, high: number] | null;
  /** An answer also waits for those that were asked for before it. */
  inOrder?: boolean;
  /** The file's last test lasts until its worker has ended. */
  toTheEnd?: boolean;
}

/** Loads the setup files, then calls `session.file()`, and runs that file's tests through `session`. */
export type Runner = (setup: Setup, options: any) => Promise<void>;
