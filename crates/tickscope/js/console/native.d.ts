// What the console can't learn from inside JavaScript. Implemented in `src/inspect.rs`.

declare module 'native:inspect' {
  /**
   * The built-in class whose internal slots the object has, whatever its prototype says: 'Array', 'Map', 'Date',
   * 'Error', 'TypedArray', 'Number', 'Module', 'Proxy' and so on. 'Function' if it is callable, else 'Object'.
   */
  export function kindOf(object: object): string;
  /** Reads a promise without handling it. */
  export function isClass(callable: Function): boolean;
  export function promiseState(promise: object): ['pending' | 'fulfilled' | 'rejected', unknown];
  /** The columns that the text takes in a terminal. */
  export function displayWidth(text: string): number;
  /** The engine's own `Proxy`, which the global one wraps. */
  export function nativeProxy(): ProxyConstructor;
}
