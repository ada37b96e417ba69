// Boa's own objects. Implemented in `src/platform/intl.rs`.

declare module 'native:intl' {
  export function intl(): typeof Intl;
  /** `Temporal.ZonedDateTime`, which has the rules of every time zone, also on a host that hides `Temporal`. */
  export function zonedDateTime(): new (
    nanoseconds: bigint,
    zone: string,
  ) => { offsetNanoseconds: number; timeZoneId: string };
}
