import { hash } from "node:crypto";
import { z } from "zod";
import type { Mention } from "../customers/find-customers.js";
import { namingSchema, readNaming } from "../customers/identities.js";
import { type Day, formatDay, MS_PER_DAY } from "../model/day.js";
import { MINUTE } from "../platform/clock.js";
import { Refusal } from "../platform/errors.js";
import { callerKey, dayOf, line, minuteOf, money } from "../platform/fields.js";
import { BARE_DATE_MINUTE, formatInstant, instantOf, wallTime } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import { type ConsentTerms, consentTermsSchema, termsIndexAt } from "../stores/terms.js";

export const timeField = z
  .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], "must be an ISO 8601 date or time")
  .nullish()
  .describe("When it happened, if not now. Without an offset it is read in the store's zone");

export const knownOnlyField = z
  .boolean()
  .nullish()
  .describe("True refuses someone whom the store does not know, as after a mistyped code");

export const unknownMember = (): Refusal => new Refusal("There is no such customer.", "not-found", "unknown-member");

export const postedVisitSchema = z.strictObject({
  id: callerKey,
  ...namingSchema.shape,
  knownOnly: knownOnlyField,
  name: line(100).nullish().describe("Kept if the customer has none yet"),
  at: timeField,
  amount: money.nullish(),
  stamps: z.int().min(0).max(100).nullish().describe("1 if absent"),
  smsConsent: z
    .boolean()
    .nullish()
    .describe("True records consent for `phone`, if it is theirs. It never lifts an opt-out"),
  consentTerms: consentTermsSchema.nullish(),
});

export type PostedVisit = z.output<typeof postedVisitSchema>;

/** When something was done. */
export interface DoneAt {
  at: number;
  /** What the caller gave. With "nothing", `at` is only the time of arrival. */
  given: "time" | "date" | "nothing";
}

/** A checked sale, ready to store. */
export interface Visit extends Mention, DoneAt {
  key: string;
  knownOnly?: boolean | null;
  name: string | null;
  day: Day;
  amount: number | null;
  stamps: number;
  smsConsent: boolean;
  consentTerms: ConsentTerms | null;
  fingerprint: number;
  tabletId: string | null;
}

export const CLOCK_DRIFT = 10 * MINUTE;
const OLDEST_YEARS = 10;
const OLDEST = OLDEST_YEARS * 365.25 * MS_PER_DAY;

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
  if (at < now - OLDEST) throw refuse(`more than ${OLDEST_YEARS} years ago`);
  return at;
}

export function readDoneAt(text: string | null | undefined, zone: string, now: number): DoneAt {
  return text
    ? { at: checkedTime(text, zone, now), given: text.length === 10 ? "date" : "time" }
    : { at: now, given: "nothing" };
}

/** For an opt-out, which is never refused: a time that cannot be right counts as now. */
export function believableTime(text: string | null | undefined, zone: string, now: number): number {
  const at = text && text.length > 10 ? readTime(text, zone) : now;
  return at > now || at < now - OLDEST ? now : at;
}

/** The place of the terms that were in force when it was done. */
export function termsIndexOf(store: Store, { at, given }: DoneAt, now: number): number {
  return termsIndexAt(store, given === "nothing" || at >= now ? null : at);
}

/** Refuses what waited on a tablet while its customer was erased, since storing it would bring the number back. */
export function refusalIfErased(store: Store, { at, given }: DoneAt, erasedAt: number): Refusal | null {
  if (erasedAt === -Infinity || given === "nothing") return null;
  const isEarlier = given === "time" ? at <= erasedAt : store.dayAt(at) <= store.dayAt(erasedAt);
  return isEarlier
    ? new Refusal("This customer has been erased since, so it is not stored.", "conflict", "erased")
    : null;
}

export function checkVisit(posted: PostedVisit, store: Store, tabletId: string | null, now: number): Visit {
  const { phone, code } = readNaming(store, posted);
  const { at, given } = readDoneAt(posted.at, store.zone, now);
  const amount = posted.amount ?? null;
  const stamps = posted.stamps ?? 1;
  const smsConsent = posted.smsConsent ?? false;
  const content = `${phone} ${amount} ${stamps} ${smsConsent}${code === null ? "" : ` ${code}`}`;
  return {
    store,
    key: posted.id,
    phone,
    code,
    knownOnly: posted.knownOnly,
    name: posted.name ?? null,
    at,
    given,
    mayBeLate: given !== "nothing",
    day: store.dayAt(Math.min(at, now)),
    amount,
    stamps,
    smsConsent,
    consentTerms: posted.consentTerms ?? null,
    fingerprint: hash("sha256", content, "buffer").readInt32BE(),
    tabletId,
  };
}
