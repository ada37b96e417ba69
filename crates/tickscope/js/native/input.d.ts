// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:input' {
  /**
   * Keeps the gesture's button or key down, and calls `release` in a later task, or before the next gesture.
   * Returns false, and doesn't, if that time has passed, or if the page can't tell and the scenario gives no `hold`.
   */
  export function hold(label: string, release: () => void, pageCanTell: boolean): boolean;
}
