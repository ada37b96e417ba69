// What the page asks of an engine. The other side is `src/playground/mod.rs`.

export interface Question {
  wants: 'page' | 'quiz' | 'lines' | 'orders' | 'drawing';
  name: string;
  text: string;
  scenario: string;
  host: string;
  language: string;
  schedule?: string;
}

export interface Mark {
  kind: 'error' | 'finding';
  file: string;
  line: number;
  message: string;
}

export interface Outcome {
  lines: string[];
  failed: boolean;
  schedule: string;
  page?: string;
  failure?: { message: string };
}

export interface Answer {
  /** Why the program could not start. */
  refusal?: string;
  /** The engine was ended, or can't be reached. */
  trouble?: 'stopped' | 'unreachable';
  marks?: Mark[];
  page?: string;
  lines?: string[];
  svg?: string;
  report?: { runs: number; complete: boolean; assumes: string[]; outcomes: Outcome[] };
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
}

export type Words = { en: string; zh: string };

export interface Lesson {
  /** Under `js-fixtures/`. `tools/playground/lessons.mjs` copies its `text` and `scenario`. */
  fixture: string;
  host?: string;
  /** The view that shows its point. */
  view?: string;
  title: Words;
  point: Words;
  /** What is commonly taught, and real engines contradict. */
  myth?: Words;
  text: string;
  scenario: string;
}
