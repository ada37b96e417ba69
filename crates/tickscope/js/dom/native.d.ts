// Implemented in `src/dom`.

declare module 'native:dom' {
  type TreeNode = import('./types.js').TreeNode;
  type HasState = (element: TreeNode, pseudoClass: string) => boolean;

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
  /** Of the most specific selector in the list that matches; null if none does. */
  export function specificity(selector: string, element: TreeNode, hasState: HasState): number | null;

  export function parseDeclarations(css: string): import('./types.js').Declaration[];
  export function parseStyleSheet(css: string): import('./types.js').Rule[];
  /** An opaque colour, named or hexadecimal, as `rgb(…)`; null for anything else. */
  export function toRgb(color: string): string | null;

  /** Null for a malformed URL. */
  export function resolveUrl(url: string, base: string): string | null;
  /** These two take a URL's path, and look under the root. */
  export function hasFile(path: string): boolean;
  export function readFile(path: string): string | null;
}
