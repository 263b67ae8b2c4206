import { z } from "zod";
import { markCustomersStale } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, sql } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { date, dayOf, line, phoneField } from "../platform/fields.js";
import { toE164 } from "../platform/phone.js";
import { recordEvents } from "../stores/events.js";
import type { Store } from "../stores/store.js";
import { changeCustomers, getCustomer, hasLeft, type OwnCustomer } from "./change-customers.js";
import { grantConsent, withdrawConsent } from "./consent/ledger.js";
import { suppress } from "./consent/opt-outs.js";
import { FoundCustomers } from "./find-customers.js";
import { mainAddressesOf, releaseNumber, setMainNumber } from "./identities.js";

const FURTHEST_BOOKING_DAYS = 366;

const bookingField = date.nullable().describe("No campaign texts them until this day has passed or they come");

export const customerChangeSchema = z
  .strictObject({
    name: line(100).nullable(),
    phone: phoneField,
    smsConsent: z.boolean().describe("With `phone`: they agreed to texts at this number. It never lifts an opt-out"),
    release: phoneField.describe(
      "A second or former number that is not theirs. The next stamp under it starts a new customer",
    ),
    booking: bookingField,
    left: z.boolean().describe("True ends the membership and opts them out; false takes back only the ending"),
  })
  .partial()
  .refine(({ phone, smsConsent }) => phone !== undefined || !smsConsent, "smsConsent needs the phone that it is for");

type CustomerChange = z.output<typeof customerChangeSchema>;

/** Consent was given for the old number and ends with it. An opt-out is the person's wish, and goes with them. */
async function changePhone(tx: Db, store: Store, customer: OwnCustomer, phone: string, now: number): Promise<void> {
  const naming = { store, phone, code: null };
  const holders = await FoundCustomers.load(tx, [naming]);
  const standing = holders.standingOfPhone(naming);
  const isOwn = holders.find(naming)?.id === customer.id;
  if (!isOwn && (standing === "main" || standing === "second")) {
    throw new Refusal(
      "Another customer has this number. If they are the same person, merge the two.",
      "conflict",
      "phone-taken",
    );
  }
  if (!isOwn) await releaseNumber(tx, store.id, phone, now);
  await withdrawConsent(tx, [customer.id], { at: now, source: "new-number", grants: sql`e.phone = ${customer.phone}` });
  await setMainNumber(tx, customer, phone, "former");
  if (customer.isOptedOut) await suppress(tx, store, { phone, at: now, source: "new-number" });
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
  const customer = await getCustomer(tx, store, id);
  if (left === (await hasLeft(tx, customer))) return null;
  const today = store.dayAt(now);
  await tx.customer.update({ where: { id }, data: left ? { leftDay: today, bookedDay: null } : { leftDay: null } });
  for (const phone of left ? mainAddressesOf(customer) : [])
    await suppress(tx, store, { phone, at: now, source: "left" });
  return left ? today : customer.leftDay;
}

export async function editCustomer(app: App, storeId: string, id: number, change: CustomerChange): Promise<void> {
  await changeCustomers(app, storeId, async (tx, store, now) => {
    const { name, booking, left } = change;
    const customer = await getCustomer(tx, store, id);
    const bookedDay = booking === undefined ? undefined : bookedDayOf(booking, store.dayAt(now));
    await tx.customer.update({ where: { id }, data: { name, bookedDay } });
    const phone = change.phone === undefined ? null : toE164(change.phone, store.country);
    if (phone && phone !== customer.phone) await changePhone(tx, store, customer, phone, now);
    if (change.release !== undefined) {
      const released = toE164(change.release, store.country);
      if (released === (phone ?? customer.phone) || (await releaseNumber(tx, storeId, released, now)) !== id) {
        throw new Refusal("release: this is not a second or former number of theirs.", "conflict", "not-their-number");
      }
    }
    if (phone && change.smsConsent)
      await grantConsent(tx, [{ store, customerId: id, phone, at: now, source: "owner" }], now, { confirm: true });
    await markCustomersStale(tx, [id], left === undefined ? null : await setLeft(tx, store, id, left, now));
    await recordEvents(tx, [{ storeId, type: "customer.changed", at: now, data: { customerId: id } }]);
    return [id];
  });
}
