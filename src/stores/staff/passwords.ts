import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { line } from "../../platform/fields.js";
import type { Limit } from "./guess-limits.js";

export const loginField = line(254).normalize("NFKC").toLowerCase().describe("An email address, or any name");
export const typedPassword = z.string().max(200);
export const newPassword = typedPassword.min(10, "must have at least 10 characters");

export function guessesAtLogin(login: string): Limit {
  return { subject: `login ${login}`, most: 10, minutes: 15 };
}

/** Argon2id. Full-width and half-width letters count as the same, since keyboards switch between them unasked. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** Takes as long without a hash as with one, so that the time does not tell which logins exist. */
export function isPassword(password: string, passwordHash: string | null | undefined): Promise<boolean> {
  return passwordHash ? verify(passwordHash, password.normalize("NFKC")) : hashPassword(password).then(() => false);
}
