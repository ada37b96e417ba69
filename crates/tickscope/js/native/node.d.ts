// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:node' {
  export type Encoding = 'utf8' | 'utf16le' | 'latin1' | 'ascii' | 'base64' | 'base64url' | 'hex';

  export interface Head {
    /** In bytes. */
    length: number;
    minorVersion: number;
    /** A request's method and target. */
    method?: string;
    url?: string;
    /** A response's status line. */
    statusCode?: number;
    statusMessage?: string;
    /** Each name, then its value. */
    rawHeaders: Array<string>;
  }

  export interface Status {
    kind: 'file' | 'directory' | 'symlink' | 'other';
    size: number;
    /** Milliseconds since the Unix epoch. */
    modified: number;
  }

  /** The entry's path, and the arguments after `--`. */
  export function programArguments(): Array<string>;
  export function rejectionMode(): 'throw' | 'strict' | 'warn' | 'warn-with-error-code' | 'none';
  /** The real working folder, if the program may read it; otherwise the entry's. */
  export function cwd(): string;
  /** These four take absolute paths. They throw the name of a system error, such as 'ENOENT': 'EACCES' outside the root. */
  export function readFile(path: string): ArrayBuffer;
  export function stat(path: string, followLinks: boolean): Status;
  /** Sorted by name. */
  export function readDirectory(path: string): [name: string, type: Status['kind']][];
  export function realPath(path: string): string;
  export function encode(text: string, encoding: Encoding): ArrayBuffer;
  export function decode(bytes: Uint8Array, encoding: Encoding): string;
  /** -1, 0 or 1. */
  export function compareBytes(a: Uint8Array, b: Uint8Array): number;
  /** These two give undefined until the head is whole. They throw the code of Node's parser, as a string. */
  export function parseRequestHead(bytes: Uint8Array): Head | undefined;
  export function parseResponseHead(bytes: Uint8Array): Head | undefined;
}
