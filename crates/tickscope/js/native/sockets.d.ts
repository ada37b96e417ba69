// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:sockets' {
  /** `listener` runs in a task for each thing that arrives, in the order in which the server sent them. */
  export function connect(url: string, listener: (kind: 'open' | 'fail' | 'message' | 'close', text: string, code: number) => void): number;
  export function send(connection: number, text: string): void;
  /** Nothing more arrives but the server's echo of this. */
  export function close(connection: number, code: number, reason: string): void;
  /** Nothing more arrives. */
  export function abandon(connection: number): void;
  /** How many tasks have begun. */
  export function turn(): number;
}
