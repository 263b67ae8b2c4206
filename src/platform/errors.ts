import { Refusal, type RefusalKind } from "../refusal.js";

export { Refusal, type RefusalCode } from "../refusal.js";

/** Each kind of refusal with its HTTP status. */
export const REFUSAL_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "too-many": 429,
} as const satisfies Record<RefusalKind, number>;

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Refusal(`There is no such ${what}.`, "not-found");
  return value;
}

export function messageOf(error: unknown): string {
  // A host name with several addresses fails with an error for each, and no message of its own.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
