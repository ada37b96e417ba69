// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:node' {
  /** The entry's path, and the arguments after `--`. */
  export function programArguments(): Array<string>;
  export function rejectionMode(): 'throw' | 'strict' | 'warn' | 'warn-with-error-code' | 'none';
  /** The real working folder, if the program may read it; otherwise the entry's. */
  export function cwd(): string;
  /** These four take absolute paths. They throw the name of a system error, such as 'ENOENT': 'EACCES' outside the root. */
  export function readFile(path: string): ArrayBuffer;
  export function stat(path: string, followLinks: boolean): [type: 'file' | 'directory' | 'symlink' | 'other', size: number];
  /** Sorted by name. */
  export function readDirectory(path: string): [name: string, type: ReturnType<typeof stat>[0]][];
  export function realPath(path: string): string;
}
