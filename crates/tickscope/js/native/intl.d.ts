// Generated from the ops in `src/platform/`. Run the tests with INSTA_UPDATE=always to write it again.

declare module 'native:intl' {
  /** Boa's own. */
  export function intl(): typeof Intl;
  /** `Temporal.ZonedDateTime`, which has the rules of every time zone, also on a host that hides `Temporal`. */
  export function zonedDateTime(): new (nanoseconds: bigint, zone: string) => { offsetNanoseconds: number; timeZoneId: string };
}
