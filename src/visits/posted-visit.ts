import { hash } from "node:crypto";
import { z } from "zod";
import { type Day, formatDay, MS_PER_DAY } from "../model/day.js";
import { MINUTE } from "../platform/clock.js";
import { Refusal } from "../platform/errors.js";
import { callerKey, dayOf, minuteOf, money, phoneField } from "../platform/fields.js";
import { BARE_DATE_MINUTE, formatInstant, instantOf, wallTime } from "../platform/local-time.js";
import { toE164 } from "../platform/phone.js";
import type { Store } from "../stores/store.js";

export const postedVisitSchema = z.strictObject({
  id: callerKey,
  phone: phoneField,
  at: z
    .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], "must be an ISO 8601 date or time")
    .nullish()
    .describe("When it happened, if not now. Without an offset it is read in the store's zone"),
  amount: money.nullish(),
  stamps: z.int().min(0).max(100).nullish().describe("1 if absent"),
  smsConsent: z.boolean().nullish().describe("True records consent to the store's wording; it never lifts an opt-out"),
});

export type PostedVisit = z.output<typeof postedVisitSchema>;

/** A checked visit, ready to store. */
export interface Visit {
  store: Store;
  key: string;
  phone: string;
  at: number;
  /** False if `at` is only the time of arrival, which a repeat need not match. */
  isTimed: boolean;
  day: Day;
  amount: number | null;
  stamps: number;
  smsConsent: boolean;
  fingerprint: number;
  tabletId: string | null;
}

export const CLOCK_DRIFT = 10 * MINUTE;
const OLDEST_YEARS = 10;

function readTime(text: string, zone: string): number {
  const day = dayOf(text.slice(0, 10));
  if (text.length === 10) return instantOf(day, BARE_DATE_MINUTE, zone);
  if (/Z|[+-]/.test(text.slice(10))) return Date.parse(text);
  return instantOf(day, minuteOf(text.slice(11)), zone) + Math.round(Number(text.slice(17)) * 1000);
}

function checkedTime(text: string, zone: string, now: number): number {
  const at = readTime(text, zone);
  const isToday = text === formatDay(wallTime(now, zone).day);
  const refuse = (fault: string): Refusal =>
    new Refusal(
      `at: ${text} is ${fault}; it is now ${formatInstant(now, zone)}. Check the tablet's clock.`,
      "invalid",
      "bad-clock",
    );
  if (at > now + CLOCK_DRIFT && !isToday) throw refuse("in the future");
  if (at < now - OLDEST_YEARS * 365.25 * MS_PER_DAY) throw refuse(`more than ${OLDEST_YEARS} years ago`);
  return at;
}

export function checkVisit(posted: PostedVisit, store: Store, tabletId: string | null, now: number): Visit {
  const phone = toE164(posted.phone, store.country);
  const at = posted.at ? checkedTime(posted.at, store.zone, now) : now;
  const amount = posted.amount ?? null;
  const stamps = posted.stamps ?? 1;
  const smsConsent = posted.smsConsent ?? false;
  const fingerprint = hash("sha256", `${phone} ${amount} ${stamps} ${smsConsent}`, "buffer").readInt32BE();
  const day = store.dayAt(Math.min(at, now));
  return {
    store,
    key: posted.id,
    phone,
    at,
    isTimed: Boolean(posted.at),
    day,
    amount,
    stamps,
    smsConsent,
    fingerprint,
    tabletId,
  };
}
