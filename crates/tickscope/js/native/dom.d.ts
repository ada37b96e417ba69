// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:dom' {
  export interface Declaration {
    name: string;
    value: string;
    important: boolean;
  }

  export interface Matched {
    name: string;
    value: string;
    important: boolean;
    specificity: number;
    /** Its `@layer`. */
    layer?: number;
    /** It applies only while each of these holds, such as `media (width > 1px)`. */
    conditions: Array<string>;
  }

  export type Search = 'all' | 'first' | 'closest' | 'self';

  /** Parses a document, or a fragment inside such an element. That element is node 1. */
  export function createParser(contextName?: string, contextNamespace?: string): object;
  /** Parses up to the end of the next script, and gives back the `rest`. */
  export function parse(parser: object, html: string, isLast: boolean): { steps: import('../dom/types.js').ParserStep[]; script: number | null; rest: string };
  /** Null for a malformed selector. */
  export function select(selector: string, node: import('../dom/types.js').TreeNode, hasState: import('../dom/types.js').HasState, search: Search): import('../dom/types.js').TreeNode[] | null;
  export function parseDeclarations(css: string): Array<Declaration>;
  /** An opaque colour, named or hexadecimal, as `rgb(…)`; null for anything else. */
  export function toRgb(color: string): string | null;
  export function parseStyleSheet(css: string): object;
  /** Inserts a rule, or without `css` removes one. False if the index or the rule is bad. */
  export function spliceRule(sheet: object, index: number, css?: string): boolean;
  export function ruleCount(sheet: object): number;
  export function ruleText(sheet: object, index: number): string | undefined;
  /** For the sheets of one tree. */
  export function createRuleIndex(): object;
  /** The sheet comes after the others. The index follows what `spliceRule` does to it. */
  export function indexSheet(index: object, sheet: object, media: string): void;
  export function hasKeyframes(index: object, name: string): boolean;
  export function viewTransitionStyles(index: object): Array<Declaration>;
  /** The declarations that apply and whose names begin with `prefix` or are `all`, in order. `asHost` asks for `:host` rules. */
  export function matchRules(index: object, element: import('../dom/types.js').TreeNode, hasState: import('../dom/types.js').HasState, prefix: string, asHost: boolean): Array<Matched>;
  export function windowSize(): [width: number, height: number];
  /** What each `scroll_to` of the scenario names. */
  export function scrollTargets(): Array<string>;
  /** Null for a malformed URL. */
  export function resolveUrl(url: string, base: string): string | null;
  /** These two take a URL's path, and look under the root. */
  export function hasFile(path: string): boolean;
  export function readFile(path: string): string | null;
}
