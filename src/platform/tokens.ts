import { hash, randomBytes, timingSafeEqual } from "node:crypto";

export function newToken(prefix: string): string {
  return `${prefix}_${randomBytes(24).toString("base64url")}`;
}

/** Tokens are long and random, so a quick hash is enough to keep a copy of the database from yielding them. */
export function hashToken(token: string): string {
  return hash("sha256", token, "base64url");
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
