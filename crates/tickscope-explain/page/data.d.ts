// What `src/view/data.rs` puts in the page. Rows are tuples and strings are shared, to keep long runs small.

/** An index into `texts`. */
type Text = number;
/** An index into `moments`: the positions that the reader steps through. */
type At = number;
type Maybe = number | null;

export interface Data {
  host: 'chromium' | 'firefox' | 'node';
  quiz: boolean;
  texts: string[];
  files: { name: string; text: string }[];
  sites: [file: Maybe, line: number, column: number, caption: Text][];
  /** Innermost call first. A package's calls are one row, without a site. */
  stacks: [name: Text, site: Maybe][][];
  steps: [
    first: At,
    lane: Text,
    kind: Text,
    label: Text,
    detail: Text | null,
    phase: Text | null,
    site: Maybe,
    cause: Maybe,
    entry: Maybe,
    endMs: number,
  ][];
  /** A step's first moment is just before it runs. The last moment of all is the end of the run. */
  moments: [timeMs: number, sentence: Text, stack: Maybe][];
  entries: [
    lane: Text,
    label: Text,
    site: Maybe,
    subscribed: At | null,
    queued: At | null,
    left: At | null,
    dueMs: Maybe,
    step: Maybe,
  ][];
  prints: [at: At, stderr: boolean, text: Text][];
  findings: { rule: string; message: string; help: string; site: number; at: At }[];
}
