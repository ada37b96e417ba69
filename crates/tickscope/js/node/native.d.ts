// What the Node host needs from Rust. Implemented in `src/node/`.

declare module 'native:node' {
  /** The entry's path, and the arguments after `--`. */
  export function programArguments(): string[];
  export function rejectionMode(): 'throw' | 'strict' | 'warn' | 'warn-with-error-code' | 'none';
  export function cwd(): string;

  export type FileType = 'file' | 'directory' | 'symlink' | 'other';
  // These take absolute paths. They throw the name of a system error, such as 'ENOENT': 'EACCES' outside the root.
  export function readFile(path: string): ArrayBuffer;
  export function stat(path: string, followLinks: boolean): [type: FileType, size: number];
  /** Sorted by name. */
  export function readDirectory(path: string): [name: string, type: FileType][];
  export function realPath(path: string): string;
}
