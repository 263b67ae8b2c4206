import { z } from "zod";
import { type Day, parseDay } from "../model/day.js";
import { Refusal } from "./errors.js";

/** One line of a user's text. PostgreSQL cannot store a NUL or half a surrogate pair. */
export function line(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must not hold line breaks or control characters");
}

export function within({ min, max }: { min: number; max: number }): z.ZodNumber {
  return z.number().min(min).max(max);
}

export const phoneField = z.string().max(40).describe("As typed; a national number is read by the store's country");

const MOST_MONEY = 2_000_000_000;
export const money = z.int().min(0).max(MOST_MONEY).describe("In the currency's minor unit, such as cents");
export const date = z.iso.date();
export const timeOfDay = z.iso.time({ precision: -1 });
export const callerKey = line(128).describe("The caller's own id, unique to its till, which makes a retry safe");

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
export const weekday = z.enum(WEEKDAYS);

export function dayOf(text: string): Day {
  const day = parseDay(text);
  if (day === null) throw new Refusal(`${text} is not a date of the form YYYY-MM-DD.`);
  return day;
}

export function minuteOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));
}

export function describeIssues(issues: readonly { path: readonly PropertyKey[]; message: string }[]): string {
  return issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new Refusal(describeIssues(parsed.error.issues));
  return parsed.data;
}
