// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:inspect' {
  /**
   * The built-in class whose internal slots the object has, whatever its prototype says: 'Array', 'Map', 'Date',
   * 'Error', 'TypedArray', 'Number', 'Module', 'Proxy' and so on. 'Function' if it is callable, else 'Object'.
   */
  export function kindOf(object: object): string;
  export function isClass(callable: object): boolean;
  /** Reads a promise without handling it. */
  export function promiseState(promise: object): ['pending' | 'fulfilled' | 'rejected', unknown];
  /** The columns that the text takes in a terminal. */
  export function displayWidth(text: string): number;
  /** The engine's own `Proxy`, which the global one wraps. */
  export function nativeProxy(): ProxyConstructor;
}
