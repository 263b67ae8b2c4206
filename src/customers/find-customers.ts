import { z } from "zod";
import { waitForSaves } from "../forecast/stale-marks.js";
import type { App } from "../platform/app.js";
import { type Db, idRow, raw, records, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { changeStore } from "../stores/store.js";
import type { NamingKind } from "./identities.js";
import {
  erasedAtOf,
  holdersOf,
  keepIdentity,
  type Naming,
  releaseNumber,
  type Standing,
  standingField,
} from "./identities.js";

const customerRow = z.object({
  id: z.int(),
  storeId: z.string(),
  phone: z.string().nullable(),
  code: z.string().nullable(),
  name: z.string().nullable(),
  stampsEarned: z.array(z.number()),
  rewardsRedeemed: z.int(),
});
const holderRow = z.object({
  erasedAt: z.number().nullable(),
  standing: standingField.nullable(),
  customer: customerRow.nullable(),
});

export type FoundCustomer = z.output<typeof customerRow>;

/** What is known of one number or code. */
type Holding = z.output<typeof holderRow>;

/** A naming with what else its caller said. */
export interface Mention extends Naming {
  name?: string | null;
  /** Whether to look for an erasure, which what is done as it arrives has no need of. */
  mayBeLate?: boolean;
}

const KINDS: NamingKind[] = ["code", "phone"];
const keyOf = (mention: Naming, kind: NamingKind): string => `${kind}${mention.store.id}${mention[kind]}`;

/** The customers whom some requests name. A member code outranks a phone number, which people change and share. */
export class FoundCustomers {
  private readonly holdings = new Map<string, Holding>();

  static async load(db: Db, mentions: readonly Mention[]): Promise<FoundCustomers> {
    const customers = new FoundCustomers();
    const byId = new Map<number, FoundCustomer>();
    for (const kind of KINDS) {
      const named = mentions.filter((mention) => mention[kind] !== null);
      if (named.length === 0) continue;
      const wanted = named.map((mention) => ({
        id: mention.store.id,
        salt: mention.store.row.salt,
        value: mention[kind],
        mayBeLate: mention.mayBeLate,
      }));
      const rows = await selectRows(
        db,
        holderRow,
        sql`SELECT CASE WHEN "mayBeLate" THEN ${erasedAtOf(kind, raw("s.value"))} END AS "erasedAt", standing, customer
            FROM ${records(wanted, { id: "uuid", salt: "text", value: "text", mayBeLate: "boolean" }, "s")}
            LEFT JOIN LATERAL (
              SELECT standing, (SELECT own FROM (SELECT h.id, "storeId", phone, code, name, "stampsEarned", "rewardsRedeemed") own) AS customer
              FROM (${holdersOf(kind, raw("s.value"))}) h LIMIT 1) holder ON true`,
      );
      for (const [index, holding] of rows.entries()) {
        const key = keyOf(named[index], kind);
        // One object for each customer, so that all that leads to them sees what is changed in it.
        if (holding.customer) holding.customer = byId.get(holding.customer.id) ?? holding.customer;
        if (holding.customer) byId.set(holding.customer.id, holding.customer);
        holding.erasedAt ??= customers.holdings.get(key)?.erasedAt ?? null;
        customers.holdings.set(key, holding);
      }
    }
    return customers;
  }

  find(naming: Naming): FoundCustomer | null {
    const [ofCode, ofPhone] = KINDS.map((kind) => this.holding(naming, kind));
    // Numbers are given out again, and a new code beside one that a member has left is its next holder's.
    const isNextHolder = naming.code !== null && ofPhone?.standing === "former" && ofPhone.customer?.code !== null;
    return ofCode?.customer ?? (isNextHolder ? null : ofPhone?.customer) ?? null;
  }

  /** What the number is to the customer who is named. Null if there is none, or it is not theirs. */
  standingOfPhone(naming: Naming): Standing | null {
    const { customer, standing } = this.holding(naming, "phone") ?? {};
    if (!customer || customer !== this.find(naming)) return null;
    return customer.phone === naming.phone ? "main" : standing === "former" ? standing : "second";
  }

  /** When whoever is named was last erased. A member is not taken for someone whose number they give. */
  erasedAt(naming: Naming): number {
    const deciding = this.holding(naming, "code")?.customer ? ["code" as const] : KINDS;
    return Math.max(...deciding.map((kind) => this.holding(naming, kind)?.erasedAt ?? -Infinity));
  }

  /** Stores those who are new, and fills in what the others lacked. Nothing is overwritten. The stores must be locked. */
  async admit(app: App, tx: Db, mentions: readonly Mention[], now: number): Promise<FoundCustomer[]> {
    const added: FoundCustomer[] = [];
    const filledIn = new Set<FoundCustomer>();
    const secondCodes: [FoundCustomer, string][] = [];
    const takenNumbers: [storeId: string, phone: string][] = [];
    const customers = mentions.map((mention) => {
      let customer = this.find(mention);
      const isNew = !customer;
      if (!customer) {
        customer = {
          id: 0,
          storeId: mention.store.id,
          phone: null,
          code: null,
          name: null,
          stampsEarned: [],
          rewardsRedeemed: 0,
        };
        added.push(customer);
      }
      if (isNew && mention.phone && this.holding(mention, "phone")?.customer)
        takenNumbers.push([customer.storeId, mention.phone]);
      const isUnclaimed = (holding?: Holding): boolean => isNew || (!holding?.customer && !holding?.erasedAt);
      const gaps = [...KINDS.filter((kind) => isUnclaimed(this.holding(mention, kind))), "name" as const];
      for (const field of gaps) {
        const value = mention[field];
        const isFree = customer[field] === null;
        if (!value || (!isFree && field !== "code")) continue;
        // The till will name them by this code alone next time, so it must lead to them.
        if (isFree) customer[field] = value;
        else secondCodes.push([customer, value]);
        if (customer.id !== 0) filledIn.add(customer);
        if (field !== "name") this.holdings.set(keyOf(mention, field), { erasedAt: null, standing: "main", customer });
      }
      return customer;
    });

    for (const [storeId, phone] of takenNumbers) await releaseNumber(tx, storeId, phone, now);
    await insertCustomers(tx, added, now);
    for (const storeId of new Set([...filledIn].map((customer) => customer.storeId).sort())) {
      await waitForSaves(tx, storeId);
      // This renews each process's search.
      await changeStore(app, storeId, {}, tx);
    }
    for (const { id, phone, code, name } of filledIn)
      await tx.customer.update({ where: { id }, data: { phone, code, name }, select: { id: true } });
    for (const [customer, code] of secondCodes) await keepIdentity(tx, customer, "code", code, "second");
    return customers;
  }

  private holding(naming: Naming, kind: NamingKind): Holding | undefined {
    return naming[kind] === null ? undefined : this.holdings.get(keyOf(naming, kind));
  }
}

/** Stores new customers, and sets their ids. */
export async function insertCustomers(
  tx: Db,
  customers: (Pick<FoundCustomer, "storeId" | "phone" | "code" | "name"> & { id: number | null })[],
  now: number,
): Promise<void> {
  if (customers.length === 0) return;
  const rows = customers.map(({ storeId, code, phone, name }) => ({ storeId, code, phone, name }));
  const ids = await selectRows(
    tx,
    idRow,
    sql`SELECT id FROM added ORDER BY id`,
    sql`WITH added AS (
      INSERT INTO "Customer" ("storeId", code, phone, name, "createdAt")
      SELECT *, ${timestamp(now)}::timestamp FROM ${records(rows, { storeId: "uuid", code: "text", phone: "text", name: "text" })}
      RETURNING id)`,
  );
  for (const [index, customer] of customers.entries()) customer.id = ids[index].id;
}

export async function findCustomer(db: Db, naming: Naming): Promise<FoundCustomer | null> {
  return (await FoundCustomers.load(db, [naming])).find(naming);
}
