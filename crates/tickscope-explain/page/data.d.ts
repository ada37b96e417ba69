// What `src/page/data.rs` puts in the page. Rows are tuples and strings are shared, to keep long runs small.

/** An index into `texts`. */
type Text = number;
/** An index into `moments`: the positions that the reader steps through. */
type At = number;
type Maybe = number | null;
/** Innermost call first. A package's calls are one row, without a site. */
export type Stack = [name: Text, site: Maybe][];
export type Sort = 'error' | 'stop' | 'notice' | 'finding' | 'race';

export interface Data {
  host: string;
  quiz: boolean;
  /** The last step never finished, so the run's last moment is within it. */
  interrupted: boolean;
  texts: string[];
  files: { name: string; text: string }[];
  sites: [file: Maybe, line: number, column: number, caption: Text][];
  stacks: Stack[];
  /** A step that overlaps with another agent's has several rows, with the same `number`. */
  steps: [
    number: number,
    first: At,
    track: Text,
    kind: Text,
    label: Text,
    detail: Text | null,
    phase: Text | null,
    site: Maybe,
    cause: Maybe,
    card: Maybe,
    input: Maybe,
    endMs: number,
  ][];
  /** A step's first moment is just before it runs. The last moment of all is the end of the run. */
  moments: [timeMs: number, sentence: Text, stack: Maybe, site: Maybe][];
  cards: [
    track: Text,
    label: Text,
    waitingLabel: Text | null,
    site: Maybe,
    isCallback: boolean,
    promise: Maybe,
    subscribed: At | null,
    queued: At | null,
    left: At | null,
    dueMs: Maybe,
    step: Maybe,
  ][];
  promises: [
    name: Text,
    site: Maybe,
    made: At,
    settled: [at: At, how: 'fulfilled' | 'rejected', value: Text] | null,
  ][];
  prints: [at: At, stderr: boolean, text: Text][];
  flags: {
    sort: Sort;
    at: At;
    site: Maybe;
    title: string;
    message: string;
    help: string;
    related: [site: number, text: string][];
    stack: Stack;
    card: Maybe;
    /** One that has no route. */
    request: [method: string, url: string] | null;
  }[];
  /** Repeats, and those past the first few of their sort. They are only counted. */
  unlisted: [sort: Sort, at: At][];
  answers: {
    lines: [text: Text, at: At, whyNext: string, comesLater: string][];
    others: Text[][];
    complete: boolean;
  } | null;
}
