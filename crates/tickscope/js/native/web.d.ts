// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:web' {
  export type UrlPart = 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash';

  export interface UrlParts {
    href: string;
    origin: string;
    protocol: string;
    username: string;
    password: string;
    host: string;
    hostname: string;
    port: string;
    pathname: string;
    search: string;
    hash: string;
  }

  /** Null if the URL is malformed. */
  export function parseUrl(url: string, base?: string): UrlParts | null;
  /** As the setter of that name: a value that doesn't fit changes nothing. */
  export function setUrlPart(href: string, part: UrlPart, value: string): UrlParts;
  /** These two read and write `application/x-www-form-urlencoded`. */
  export function parseQuery(query: string): Array<[string, string]>;
  export function encodeQueryPart(text: string): string;
  /** Its type and its body. */
  export function readDataUrl(url: string): [string, ArrayBuffer] | null;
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
  export function chromiumInterface(name: string): string[] | undefined;
  export function missingMembers(name: string, prototype: object, constructor: object): string[];
  export function chromiumGlobal(name: string): string | undefined;
  export function chromiumProperty(name: string): string[] | undefined;
  export function windowEvents(): Array<string>;
  export function isProxy(value: object): boolean;
}
