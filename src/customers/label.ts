import { z } from "zod";
import type { Db } from "../platform/database/sql.js";
import { maskPhone } from "../platform/phone.js";
import type { Store } from "../stores/store.js";

interface Named {
  name: string | null;
  code: string | null;
  phone: string | null;
}

export const whoSchema = z.object({ customerId: z.int(), label: z.string() });

/** The parts of a forecast's reason that describe a habit. */
export const habitSchema = z.object({
  every: z.object({ count: z.int(), unit: z.enum(["day", "week", "month"]) }),
  usualWeekday: z.int().nullable().describe("0 is Monday"),
});

export const valueCurrencySchema = z
  .string()
  .nullable()
  .describe("Null in a store with no amounts: values count visits");

/** What to call a customer in a list or an email, without a whole phone number. */
export function labelOf({ name, code, phone }: Named): string {
  return name ?? code ?? maskPhone(phone ?? "");
}

export function valueCurrencyOf(store: Store): string | null {
  return store.typicalSpend === null ? null : store.settings.currency;
}

export async function loadLabels(db: Db, ids: number[]): Promise<Map<number, string>> {
  const customers = await db.customer.findMany({
    where: { id: { in: ids } },
    select: { id: true, name: true, code: true, phone: true },
  });
  return new Map(customers.map((customer) => [customer.id, labelOf(customer)]));
}
