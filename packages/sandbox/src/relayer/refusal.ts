/** An answer other than success, in the shape that the real relayer gives it. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object | string;
  readonly headers: Record<string, string>;

  constructor(status: number, body: object | string = '', headers: Record<string, string> = {}) {
    super(`Refused with ${status}.`);
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}
