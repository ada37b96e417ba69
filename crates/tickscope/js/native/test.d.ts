// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:test' {
  /** A real path under the root, or `node:name`. `conditions` choose among a package's `exports`. */
  export function resolve(specifier: string, importer: string, conditions: Array<string>): string;
  /**
   * A file as a function of CommonJS's five variables. Unless it is `plain`, that returns a generator function,
   * which takes a `Linker`, yields each specifier that it imports, and is sent that module's exports.
   */
  export function compile(path: string): { body: Function; form: 'plain' | 'script' | 'module' };
  /** Undefined if there is no such file under the root. */
  export function readText(path: string): string | undefined;
  /** The file of the program's innermost call. */
  export function caller(): string | undefined;
  /** Whether real hosts have a global of this name that tickscope lacks. */
  export function isLacking(name: string): boolean;
}
