// Implemented in `src/dom`.

declare module 'native:dom' {
  type TreeNode = import('./types.js').TreeNode;
  type Sheet = import('./types.js').Sheet;
  type HasState = (element: TreeNode, pseudoClass: string, argument: string) => boolean;

  /** Parses a document, or a fragment inside such an element. That element is node 1. */
  export function createParser(): object;
  export function createParser(contextName: string, contextNamespace: string): object;
  /** Parses up to the end of the next script, and gives back the `rest`. */
  export function parse(
    parser: object,
    html: string,
    isLast: boolean,
  ): { steps: import('./types.js').ParserStep[]; script: number | null; rest: string };

  /** Null for a malformed selector. */
  export function select(
    selector: string,
    node: TreeNode,
    hasState: HasState,
    search: 'all' | 'first' | 'closest' | 'self',
  ): TreeNode[] | null;

  export function parseDeclarations(css: string): import('./types.js').Declaration[];
  export function parseStyleSheet(css: string): Sheet;
  /** Inserts a rule, or without `css` removes one. False if the index or the rule is bad. */
  export function spliceRule(sheet: Sheet, index: number, css?: string): boolean;
  export function ruleCount(sheet: Sheet): number;
  export function ruleText(sheet: Sheet, index: number): string | undefined;
  export function hasKeyframes(sheet: Sheet, name: string): boolean;
  /** The declarations that apply and whose names begin with `prefix`, in order. `asHost` asks for `:host` rules. */
  export function matchRules(
    sheet: Sheet,
    element: TreeNode,
    hasState: HasState,
    prefix: string,
    asHost: boolean,
  ): import('./types.js').Matched[];
  /** An opaque colour, named or hexadecimal, as `rgb(…)`; null for anything else. */
  export function toRgb(color: string): string | null;

  export function windowSize(): [width: number, height: number];
  /** What each `scroll_to` of the scenario names. */
  export function scrollTargets(): string[];

  /** Null for a malformed URL. */
  export function resolveUrl(url: string, base: string): string | null;
  /** These two take a URL's path, and look under the root. */
  export function hasFile(path: string): boolean;
  export function readFile(path: string): string | null;
}
