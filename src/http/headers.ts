/** Names the store that the admin token acts for. */
export const STORE_HEADER = "regulars-store";

/** Carries a staff member's approval of what a paired tablet asks for. */
export const APPROVAL_HEADER = "regulars-approval";

/** Accepting this type asks for progress on long work, a JSON value on each line. */
export const JSON_LINES = "application/x-ndjson";

export function bearerToken(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
}
