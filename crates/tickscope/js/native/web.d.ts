// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:web' {
  /** In 'padded-gzip', as in Node, a zero after a member ends the data. */
  export type CompressionFormat = 'gzip' | 'padded-gzip' | 'deflate' | 'deflate-raw' | 'brotli';

  /** 'sync' gives out all that the bytes so far make. After 'finish' the codec is spent. */
  export type Flush = 'none' | 'sync' | 'finish';

  export type Hash = 'MD5' | 'SHA-1' | 'SHA-224' | 'SHA-256' | 'SHA-384' | 'SHA-512';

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
  export function digest(hash: Hash, bytes: Uint8Array): ArrayBuffer;
  export function hmac(hash: Hash, key: Uint8Array, bytes: Uint8Array): ArrayBuffer;
  /** These three throw a RangeError for a length or a cost that the algorithm doesn't allow. */
  export function pbkdf2(hash: Hash, password: Uint8Array, salt: Uint8Array, iterations: number, length: number): ArrayBuffer;
  export function hkdf(hash: Hash, key: Uint8Array, salt: Uint8Array, info: Uint8Array, length: number): ArrayBuffer;
  export function scrypt(password: Uint8Array, salt: Uint8Array, log2Cost: number, blockSize: number, parallelization: number, length: number): ArrayBuffer;
  /** `level` is from 0 to 9. Brotli can only be decompressed. */
  export function createCodec(format: CompressionFormat, compresses: boolean, level?: number): object;
  /** What the codec makes of more bytes. Throws a TypeError for corrupt data, and a RangeError for too little. */
  export function transform(codec: object, bytes: Uint8Array, flush: Flush): ArrayBuffer;
  export function isProxy(value: unknown): boolean;
  /** Its name as Chromium spells it, its parent's, and its members as `js/web/absent.js` reads them. */
  export function chromiumInterface(name: string): Array<string> | undefined;
  /** Those of its members that aren't in `prototype`, or for a static one in `constructor`. */
  export function missingMembers(name: string, prototype: object, constructor: object): Array<string>;
  /** A global, written as a member of the window. */
  export function chromiumGlobal(name: string): string | undefined;
  /** A CSS property's name, and then its longhands. */
  export function chromiumProperty(name: string): Array<string> | undefined;
  /** The events for which the window has an `on…` attribute. */
  export function windowEvents(): Array<string>;
}
