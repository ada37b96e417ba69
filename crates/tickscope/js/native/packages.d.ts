// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:packages' {
  /** A real path under the root, or `node:name`, or '' for a module that a `browser` field leaves out. */
  export function resolve(specifier: string, importer: string): string;
  /** The text of a JSON file, or a CommonJS file as a function of its five variables. */
  export function load(path: string): string | Function | Record<string, unknown>;
  /** `node:module`, which is the loader's own class. */
  export function moduleBuiltIn(): Function;
}
