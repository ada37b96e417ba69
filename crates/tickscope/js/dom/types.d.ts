/**
 * A node as the platform sees it. Programs get its `object`, which is made when they first reach it.
 * `src/dom/query.rs` reads `type`, `name`, `namespace`, `data`, `attributes` and the links.
 */
export interface TreeNode {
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
  registrations?: Registration[];
  /** Identifies the node in the trace. */
  serial?: number;
  publicId?: string;
  systemId?: string;
  quirks?: boolean;
  /** A template's fragment. */
  content?: TreeNode;
  shadow?: TreeNode;
  /** Of a shadow root. */
  host?: TreeNode;
  mode?: string;
  /** Of a custom element; null if its constructor threw. */
  definition?: Definition | null;

  /** A script that has run, or never will. */
  started?: boolean;
  /** A script or image that the page's own markup holds. */
  fromParser?: boolean;
  /** A script whose `async` was set to false. */
  ordered?: boolean;
  /** An image's latest request. */
  request?: { loaded?: boolean; waiting: ((loaded: boolean) => void)[] };

  /** A control's value and checkedness, an option's selectedness or a dialog's result, once they part from the attributes. */
  value?: string;
  checked?: boolean;
  indeterminate?: boolean;
  /** A `select` shows nothing for as long as it has this many options. */
  blankWith?: number;
  selection?: [start: number, end: number];
  /** The value before the user's edits, until `change` reports them. */
  committed?: string;
  /** The user, not a script, made the present value. */
  edited?: boolean;
  customError?: string;
  /** A click or a submission is under way, and must not start again. */
  clicking?: boolean;
  submitting?: boolean;
  collecting?: boolean;
  resetting?: boolean;
  /** What a slot held when it was last looked at. */
  assigned?: TreeNode[];
  /** Parsed CSS, kept for as long as its text, or a link's address, stays the same. */
  inlineStyle?: { css: string; declarations: Declaration[] };
  sheet?: { key: string; rules: Rule[] };
}

export type Hold = typeof import('native:input').hold;

/** Of a transition, where `name` is the property, or of an animation. In milliseconds. */
export interface Timing {
  name: string;
  duration: number;
  delay: number;
  iterations: number;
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
  data?(node: TreeNode, old: string): void;
  /** These four concern the page's own document. */
  created?(element: TreeNode): void;
  adopted?(element: TreeNode): void;
  connected?(element: TreeNode): void;
  disconnected?(element: TreeNode): void;
  /** The one exception: it may run the program's code, and then returns true. The nodes are still in the tree. */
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
  type: any;
  callbacks: Record<string, Function | undefined>;
  observed: string[];
  /** Elements whose upgrade is calling the constructor. */
  upgrading: TreeNode[];
}

export interface Declaration {
  name: string;
  value: string;
  important: boolean;
}

/** An at-rule has its name and prelude as `selector`, and no declarations. */
export interface Rule {
  selector: string;
  declarations: Declaration[];
}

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
