/**
 * A node as the platform sees it. Programs get its `object`, which is made when they first reach it.
 * `src/platform/dom/tree_node.rs` reads `type`, `name`, `namespace`, `data`, `attributes` and the links.
 */
export interface TreeNode {
  __proto__?: null;
  type: number;
  /** An element's local name; the `nodeName` of anything else. */
  name: string;
  /** `name` for an HTML element, and otherwise empty. */
  tag: string;
  namespace: string | null;
  prefix: string | null;
  data: string;
  attributes: Attribute[];
  document: TreeNode;
  connected: boolean;
  parent: TreeNode | null;
  first: TreeNode | null;
  last: TreeNode | null;
  previous: TreeNode | null;
  next: TreeNode | null;
  object: any;

  /** Objects that must be the same each time, such as `classList`. */
  parts?: Record<string, any>;
  /** Its children, once a live list has asked for them. */
  listed?: { nodes: TreeNode[]; elements: TreeNode[] };
  registrations?: Registration[];
  /** The ends of ranges that lie in it, and the node iterators whose root it is. */
  points?: Set<Point>;
  iterators?: { root: TreeNode; reference: TreeNode; isBefore: boolean }[];
  /** Identifies the node in the trace. */
  serial?: number;
  publicId?: string;
  systemId?: string;
  quirks?: boolean;
  /** A document whose `createElement` makes elements of no namespace. */
  isXml?: boolean;
  contentType?: string;
  /** The window of a frame's document. */
  view?: object;
  /** A template's fragment. */
  content?: TreeNode;
  shadow?: TreeNode;
  /** Of a shadow root. */
  host?: TreeNode;
  mode?: string;
  delegatesFocus?: boolean;
  clonable?: boolean;
  /** A shadow root from the markup, which `attachShadow` may take over. */
  declarative?: boolean;

  /** Of a document that has a window. */
  registry?: Registry;
  /** Of a custom element; null while its constructor runs, and for good if that throws. */
  definition?: Definition | null;
  /** It stands in for a custom element that `createElement` could not construct. */
  isUnknown?: boolean;
  /** The name of a customized built-in element. */
  is?: string;
  reactionQueue?: (() => void)[];
  internals?: Internals;
  /** What a form-associated custom element was last told. */
  formState?: { form: TreeNode | undefined; disabled: boolean };

  /** A script that has run, or never will. */
  started?: boolean;
  /** A script or image that the page's own markup holds. */
  fromParser?: boolean;
  /** A script whose `async` was set to false. */
  ordered?: boolean;
  /** An image's latest request. */
  request?: { loaded?: boolean; waiting: ((loaded: boolean) => void)[]; abandon?: () => void };

  /** A control's value and checkedness, an option's selectedness or a dialog's result, once they part from the attributes. */
  value?: string;
  checked?: boolean;
  indeterminate?: boolean;
  /** A `select` shows nothing for as long as it has this many options. */
  blankWith?: number;
  selection?: [start: number, end: number];
  selectionDirection?: string;
  /** A file field's `FileList`. */
  files?: any;
  /** The value before the user's edits, until `change` reports them. */
  committed?: string;
  /** The user, not a script, made the present value. */
  edited?: boolean;
  customError?: string;
  popoverTarget?: TreeNode;
  /** An `output`'s text before its value was set. */
  defaultText?: string;
  /** A click or a submission is under way, and must not start again. */
  clicking?: boolean;
  submitting?: boolean;
  collecting?: boolean;
  resetting?: boolean;
  /** What a slot held when it was last looked at. */
  assigned?: TreeNode[];
  /** Parsed CSS, kept for as long as its text, or a link's address, stays the same. */
  inlineStyle?: { css: string; declarations: Declaration[] };
  sheet?: { key: string; parsed: Sheet };
  sheetIsCurrent?: boolean;
  sheetIsDisabled?: boolean;
  /** Of a document or a shadow root: its `adoptedStyleSheets`. */
  adopted?: { parsed: Sheet }[];
  /** What the scenario's `resize` made of it. */
  size?: { width: number; height: number };
  scroll?: { left: number; top: number };
}

export type Point = [container: TreeNode, offset: number];

export type Hold = typeof import('native:input').hold;

/** Of a transition, where `name` is the property, or of an animation. In milliseconds. */
export interface Timing {
  isPaused: boolean;
  name: string;
  duration: number;
  delay: number;
  iterations: number;
  easing: string;
}

export interface Attribute {
  /** With its prefix. */
  name: string;
  localName: string;
  namespace: string | null;
  value: string;
  object?: any;
}

export interface ChildChange {
  parent: TreeNode;
  added: TreeNode[];
  removed: TreeNode[];
  previous: TreeNode | null;
  next: TreeNode | null;
}

/** Told of changes as they happen. It must not run the program's code: that goes in `reactions`. */
export interface Watcher {
  children?(change: ChildChange): void;
  attribute?(element: TreeNode, attribute: Attribute, old: string | null, value: string | null): void;
  /** `count` code units from `start` on were replaced. */
  data?(node: TreeNode, old: string, start: number, count: number): void;
  /** A text node is about to lose what `tail` now holds, or has gained what `next` still holds. */
  split?(node: TreeNode, offset: number, tail: TreeNode): void;
  merging?(node: TreeNode, next: TreeNode): void;
  created?(element: TreeNode): void;
  /** Its document has changed, or whether it is connected. */
  settled?(element: TreeNode, formerOwner: TreeNode, wasConnected: boolean): void;
  /** By `moveBefore`, which keeps it connected. */
  moved?(node: TreeNode): void;
  /** A form-associated custom element has been upgraded. */
  upgradedControl?(element: TreeNode): void;
  shadowAttached?(): void;
  windowResized?(): void;
  /** The window, a scroll position or a sheet has changed, though the tree has not. */
  viewChanged?(): void;
  /** These three concern the page's own document. */
  adopted?(element: TreeNode): void;
  connected?(element: TreeNode): void;
  disconnected?(element: TreeNode): void;
  /** The one exception, for one watcher: it may run the program's code, and then returns true. The nodes are still in the tree. */
  removing?(nodes: TreeNode[]): boolean;
  /** The parser is about to run a script, with none of the program's code on the stack. */
  parserPaused?(): void;
  /** The program reads something that depends on styles being up to date. */
  stylesNeeded?(): void;
}

export interface Registration {
  observer: Observer;
  options: {
    childList: boolean;
    attributes: boolean;
    characterData: boolean;
    subtree: boolean;
    attributeOldValue: boolean;
    characterDataOldValue: boolean;
    attributeFilter?: string[];
  };
  /** For a transient registration, the one that it stands in for. */
  source?: Registration;
}

export interface Observer {
  serial: number;
  object: object;
  callback: Function;
  origin: import('native:loop').Origin;
  records: object[];
  nodes: Set<TreeNode>;
  /** Removed nodes that it watches until its next delivery. */
  transient: TreeNode[];
}

export interface Definition {
  name: string;
  /** Differs from `name` for a customized built-in element. */
  localName: string;
  document: TreeNode;
  type: any;
  callbacks: Record<string, Function | undefined>;
  observed: string[];
  formAssociated: boolean;
  disabledFeatures: string[];
  /** Elements whose upgrade is calling the constructor; null once `super()` has given one out. */
  upgrading: (TreeNode | null)[];
}

export interface Registry {
  definitions: Map<string, Definition>;
  /** Makes an element as `createElement` does, if its name is defined. */
  create(localName: string, is: string | undefined): TreeNode | undefined;
}

/** What a custom element has told its `ElementInternals`. */
export interface Internals {
  states: Set<string>;
  /** A string, a file, a `FormData` or null. */
  value: any;
  /** The names of the validity flags that are set. */
  faults: string[];
  message: string;
}

export type Declaration = import('native:dom').Declaration;
export type Matched = import('native:dom').Matched;

/** Parsed CSS, which only `native:dom` can read. */
export type Sheet = object;

export type HasState = (element: TreeNode, pseudoClass: string, argument: string) => boolean;

/** The numbers are nodes: 0 is the document, and the rest count up as they are created. */
export type ParserStep =
  | { kind: 'element'; name: string; namespace: string; attributes: Attribute[] }
  | { kind: 'comment'; data: string }
  | { kind: 'doctype'; name: string; publicId: string; systemId: string }
  | { kind: 'append'; parent: number; child: number | string }
  | { kind: 'before'; sibling: number; fallback: number; child: number | string }
  | { kind: 'remove'; node: number }
  | { kind: 'moveChildren'; node: number; parent: number }
  | { kind: 'addAttributes'; node: number; attributes: Attribute[] }
  | { kind: 'quirks' };
