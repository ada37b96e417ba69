/** What `request` of `native:loop` is answered with. */
export interface Reply {
  /** The request's absolute URL. */
  url: string;
  status: number;
  /** Only a real server's. */
  statusText?: string;
  headers: [string, string][];
  body: ArrayBuffer;
}
