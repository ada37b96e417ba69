/** `Gesture` of `src/scenario/cue.rs`. */
export interface Gesture {
  kind:
    | 'click'
    | 'hover'
    | 'type'
    | 'fill'
    | 'press'
    | 'select'
    | 'scrollTo'
    | 'resize'
    | 'back'
    | 'goto'
    | 'reload'
    | 'hide'
    | 'expect';
  target?: string | null;
  url?: string;
  count?: number;
  character?: string;
  key?: string;
  option?: string;
  width?: number;
  height?: number;
  hidden?: boolean;
  text?: string | null;
  exact?: boolean;
}

/** What a gesture would act on, or why it can't be made now. */
export interface Finding<Node> {
  element?: Node;
  option?: Node;
  problem?: 'invalid' | 'missing' | 'unreachable' | 'disabled' | 'read-only' | 'other-text';
  why?: string;
}

/** A page, in tickscope or in a browser. */
export interface Dom<Node> {
  document: Node;
  /** The elements under `root` that match; null for a malformed selector. */
  query(root: Node, css: string): Node[] | null;
  childrenOf(node: Node): Node[];
  /** A shadow root's is its host. */
  parentOf(node: Node): Node | null;
  /** If it is open. */
  shadowOf(node: Node): Node | null;
  /** Empty unless it is an element. */
  tagOf(node: Node): string;
  /** Of an element. */
  attributeOf(element: Node, name: string): string | null;
  /** The text of a text node, or of an `input` that is a button. */
  dataOf(node: Node): string | undefined;
  /** Empty unless it is displayed. */
  shownTextOf(node: Node): string;
  /** Of a field or an option; a `select` gives its chosen option's text. */
  valueOf(node: Node): string | undefined;
  controlOf(label: Node): Node | null | undefined;
  /** `hidden`, or other words that follow "the element is". */
  obstacleTo(element: Node): string | undefined;
  isDisabled(node: Node): boolean;
  isReadOnly(element: Node): boolean;
}
