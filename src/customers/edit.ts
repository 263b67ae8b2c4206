import { z } from "zod";
import { markCustomersStale } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { date, dayOf, line, phoneField } from "../platform/fields.js";
import { toE164 } from "../platform/phone.js";
import type { Store } from "../stores/store.js";
import { keepAlias } from "./aliases.js";
import { grantConsent, withdrawConsent } from "./consent/ledger.js";
import { suppress } from "./consent/opt-outs.js";
import { changeCustomers, type LockedCustomer, lockCustomer } from "./locks.js";

const FURTHEST_BOOKING_DAYS = 366;

const bookingField = date.nullable().describe("No campaign texts them until this day has passed or they come");

export const customerChangeSchema = z
  .strictObject({
    name: line(100).nullable(),
    phone: phoneField,
    smsConsent: z.boolean().describe("With `phone`: they agreed to texts at this number. It never lifts an opt-out"),
    booking: bookingField,
    left: z.boolean().describe("True ends the membership and opts them out; false takes back only the ending"),
  })
  .partial()
  .refine(({ phone, smsConsent }) => phone !== undefined || !smsConsent, "smsConsent needs the phone that it is for");

type CustomerChange = z.output<typeof customerChangeSchema>;

/** Consent was given for the old number and stays behind. An opt-out is the person's wish, and goes with them. */
async function changePhone(tx: Db, customer: LockedCustomer, phone: string, now: number): Promise<void> {
  const { id, storeId } = customer;
  if (await tx.customer.findUnique({ where: { storeId_phone: { storeId, phone } } })) {
    throw new Refusal(
      "Another customer has this number. If they are the same person, merge the two.",
      "conflict",
      "phone-taken",
    );
  }
  await tx.customer.update({ where: { id }, data: { phone, failedTexts: 0 } });
  await keepAlias(tx, customer, "phone", customer.phone);
  if (customer.isOptedOut) await suppress(tx, [storeId], { phone, at: now, source: "new-number" });
  else if (customer.consentAt) await withdrawConsent(tx, [id], { at: now, source: "new-number" });
}

function bookedDayOf(booking: string | null, today: Day): Day | null {
  const day = booking === null ? null : dayOf(booking);
  if (day !== null && (day < today || day > today + FURTHEST_BOOKING_DAYS)) {
    throw new Refusal(`booking: ${booking} is not between today and a year from now.`, "invalid", "bad-booking");
  }
  return day;
}

/** Returns the earliest day whose state this changes, if any. */
async function setLeft(tx: Db, store: Store, id: number, left: boolean, now: number): Promise<Day | null> {
  const { phone, leftDay, visits } = await tx.customer.findUniqueOrThrow({
    where: { id },
    include: { visits: { where: { undoneAt: null }, orderBy: { day: "desc" }, take: 1 } },
  });
  const hasLeft = leftDay !== null && visits.every(({ day }) => day <= leftDay);
  if (left === hasLeft) return null;
  const today = store.dayAt(now);
  await tx.customer.update({ where: { id }, data: left ? { leftDay: today, bookedDay: null } : { leftDay: null } });
  if (left && phone) await suppress(tx, [store.id], { phone, at: now, source: "left" });
  return left ? today : leftDay;
}

export async function editCustomer(app: App, storeId: string, id: number, change: CustomerChange): Promise<void> {
  await changeCustomers(app, storeId, async (tx, store, now) => {
    const { name, booking, left } = change;
    const customer = await lockCustomer(tx, storeId, id);
    const bookedDay = booking === undefined ? undefined : bookedDayOf(booking, store.dayAt(now));
    await tx.customer.update({ where: { id }, data: { name, bookedDay } });
    const phone = change.phone === undefined ? null : toE164(change.phone, store.country);
    if (phone && phone !== customer.phone) await changePhone(tx, customer, phone, now);
    if (change.smsConsent)
      await grantConsent(tx, [{ store, customerId: id, at: now, source: "owner" }], { confirmAt: now });
    await markCustomersStale(tx, [id], left === undefined ? null : await setLeft(tx, store, id, left, now));
    return [id];
  });
}
