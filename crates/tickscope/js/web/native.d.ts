// What Rust offers the modules in this folder. Implemented in `src/web/`.

declare module 'native:web' {
  export type UrlPart =
    | 'href'
    | 'protocol'
    | 'username'
    | 'password'
    | 'host'
    | 'hostname'
    | 'port'
    | 'pathname'
    | 'search'
    | 'hash';
  export type UrlParts = Record<UrlPart | 'origin', string>;

  /** Null if the URL is malformed. */
  export function parseUrl(url: string, base?: string): UrlParts | null;
  /** As the setter of that name: a value that doesn't fit changes nothing. */
  export function setUrlPart(href: string, part: Exclude<UrlPart, 'href'>, value: string): UrlParts;
  /** These two read and write `application/x-www-form-urlencoded`. */
  export function parseQuery(query: string): [string, string][];
  export function encodeQueryPart(text: string): string;
  export function readDataUrl(url: string): [type: string, body: ArrayBuffer] | null;

  export function encodeUtf8(text: string): ArrayBuffer;
  /** The name of the encoding with this label, in lower case. */
  export function encodingName(label: string): string | null;
  export function createDecoder(encoding: string, keepBom: boolean): object;
  /** Null for malformed bytes when `fatal`. A decoder is spent after that, and after the `last` bytes. */
  export function decode(decoder: object, bytes: Uint8Array, last: boolean, fatal: boolean): string | null;
  /** Null for a character above U+00FF. */
  export function toBase64(text: string): string | null;
  export function fromBase64(text: string): string | null;
  /** Null unless `algorithm` is SHA-1, SHA-256, SHA-384 or SHA-512. */
  export function digest(algorithm: string, bytes: Uint8Array): ArrayBuffer | null;

  /** The events for which the window has an `on…` attribute. */
  export function windowEvents(): string[];
  export function isProxy(value: object): boolean;
}

// The scenario's WebSocket servers. Implemented in `src/platform/web/sockets.rs`.
declare module 'native:sockets' {
  type Listener = (kind: 'open' | 'fail' | 'message' | 'close', text: string, code: number) => void;
  /** `listener` runs in a task for each thing that arrives, in the order in which the server sent them. */
  export function connect(url: string, listener: Listener): number;
  export function send(connection: number, text: string): void;
  /** Nothing more arrives but the server's echo of this. */
  export function close(connection: number, code: number, reason: string): void;
  /** Nothing more arrives. */
  export function abandon(connection: number): void;
  /** How many tasks have begun. */
  export function turn(): number;
}
