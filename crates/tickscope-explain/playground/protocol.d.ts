// What the page asks of an engine. The other side is `src/playground/mod.rs`.

import type { Data } from '../page/data.js';

export interface Question {
  wants: 'steps' | 'quiz' | 'lines' | 'orders' | 'drawing';
  name: string;
  text: string;
  scenario: string;
  host: string;
  language: string;
  schedule?: string;
  /** A script at the end of the page, which has its own lines. The run has it as its last file. */
  script?: [name: string, tagLine: number];
}

export interface Problem {
  message: string;
  help?: string | null;
  site?: { file: string; line: number } | null;
}

export interface Orders {
  runs: number;
  complete: boolean;
  assumes: string[];
  outcomes: { lines: string[]; page: string | null; schedule: string; failure: Problem | null }[];
}

export interface Answer {
  /** Why the program could not start. */
  refusal?: Problem;
  /** The engine was ended, or can't be reached. */
  trouble?: 'stopped' | 'unreachable';
  run?: Data;
  lines?: string[];
  failure?: Problem | null;
  orders?: Orders;
  svg?: string;
}

/** The file that `tickscope play` was given, as it is saved. `stamp` changes with any file that it reads. */
export interface Project {
  name: string;
  text: string;
  scenario: string;
  host: string;
  stamp: string;
}

export interface Engine {
  ask(question: Question): Promise<Answer>;
  project(): Promise<Project | null>;
  /** Where `play` keeps the reader's programs, as JSON by their keys. */
  disk?: { read(): Promise<Record<string, string>>; write(key: string, json: string): Promise<unknown> };
}

/** Its words are in `messages/`. */
export interface Lesson {
  /** Under `js-fixtures/`. `tools/playground/lessons.mjs` copies its `text` and `scenario`. */
  fixture: string;
  host?: string;
  /** The view that shows its point. */
  view?: string;
  /** Real engines contradict what is commonly taught. */
  hasMyth?: boolean;
  text: string;
  scenario: string;
}
