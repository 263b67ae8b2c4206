import { z } from "zod";
import { IS_SUPPRESSED } from "../../customers/consent/suppression.js";
import { findErased, HAS_ERASED_CODE, holdersOf, type NamingKind, standingField } from "../../customers/identities.js";
import type { Tally } from "../../files/reader/sale.js";
import { LIMITS, tooLarge } from "../../files/tables/table.js";
import { detached, foldEmail } from "../../files/values/text.js";
import type { Day } from "../../model/day.js";
import { countRow, type Db, epochMs, raw, records, selectRows, sql } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { minuteOfSale } from "../matching.js";
import type { PastVisit } from "./read-history.js";

/** A customer of the store, or one to be, as the file describes them so far. */
export interface Member {
  /** Null until they are stored. */
  id: number | null;
  code: string | null;
  phone: string | null;
  name: string | null;
  /** Other codes that the file gives with their number. */
  secondCodes: string[];
  /** Whether the store had them before this import. */
  isKnown: boolean;
  /** They ended their membership, and an old yes in a file does not outlast that. */
  hasLeft: boolean;
  /** Their consent once ended, or they had another number or code, so a yes with no number may be an old one. */
  needsNumber: boolean;
  /** They had no number until this file gave one. */
  gainsPhone: boolean;
  /** Whether the file has named them yet. */
  isSeen: boolean;
  /** The latest answer in the named consent column. */
  consent: boolean | null;
  /** It starts at the last import that said no, so that an older file does not bring back a yes. */
  answeredAt: number;
  /** The span of their rows so far, in minutes since 1970. */
  firstMinute: number;
  lastMinute: number;
}

export type Stored = Pick<Member, "id" | "code" | "phone" | "name" | "hasLeft" | "needsNumber" | "answeredAt">;

export const NEWCOMER: Stored = {
  id: null,
  code: null,
  phone: null,
  name: null,
  hasLeft: false,
  needsNumber: false,
  answeredAt: 0,
};

export function memberOf({ id, code, phone, name, hasLeft, needsNumber, answeredAt }: Stored): Member {
  return {
    id,
    code,
    phone,
    name,
    secondCodes: [],
    isKnown: id !== null,
    hasLeft,
    needsNumber,
    gainsPhone: false,
    isSeen: false,
    consent: null,
    answeredAt,
    firstMinute: 0,
    lastMinute: 0,
  };
}

export interface Match {
  visit: PastVisit;
  member: Member;
  /** Others who have or once had the row's number or code, and so may already have the visit. */
  twins: Member[];
  /** Whether an earlier row is of the same customer and minute. In a file that is in order it is never "maybe". */
  repeats: "yes" | "no" | "maybe";
}

function widenSpan(member: Member, minute: number): Match["repeats"] {
  const { firstMinute, lastMinute } = member;
  member.firstMinute = Math.min(firstMinute || minute, minute);
  member.lastMinute = Math.max(lastMinute, minute);
  if (minute < firstMinute || minute > lastMinute) return "no";
  return minute === firstMinute || minute === lastMinute ? "yes" : "maybe";
}

/** Finds who each row is about. A member code outranks a phone number, which people change and share. */
export class Roster {
  readonly members: Member[] = [];
  private readonly byCode = new Map<string, Member>();
  private readonly byPhone = new Map<string, Member>();
  private readonly byOtherIdentity = { code: new Map<string, Member>(), phone: new Map<string, Member>() };
  private readonly byId = new Map<number | null, Member>();
  private readonly erasedOn = { code: new Map<string, Day>(), phone: new Map<string, Day>() };

  constructor(
    private readonly store: Store,
    private readonly tally: Tally,
  ) {}

  /** Changes nothing in the database. `changed` are the members of whom these rows say something new. */
  async match(db: Db, visits: PastVisit[]): Promise<{ matches: Match[]; changed: Member[] }> {
    await this.load(db, "code", this.byCode, visits);
    await this.load(db, "phone", this.byPhone, visits);
    const changed = new Set<Member>();
    const matches = visits.flatMap((visit) => {
      if (!this.wasErased(visit)) return this.matchOne(visit, changed);
      this.tally.leftOut.other++;
      this.tally.doubt(visit.line, "the customer has been erased since, so the sale is left out.");
      return [];
    });
    if (this.members.length > LIMITS.customers) throw tooLarge("The file has more than a million customers");
    return { matches, changed: [...changed] };
  }

  /** How many of those who say yes in the file have opted out of this store's texts, or were erased. */
  async countOptedOut(db: Db): Promise<number> {
    const willing = this.members.flatMap(({ consent, phone, code }) => (consent && phone ? [{ phone, code }] : []));
    let count = 0;
    while (willing.length > 0) {
      const [page] = await selectRows(
        db,
        countRow,
        sql`SELECT count(*) FROM ${records(willing.splice(-5000), { phone: "text", code: "text" }, "c")}, "Store" s
            WHERE s.id = ${this.store.id}::uuid AND (${IS_SUPPRESSED} OR ${HAS_ERASED_CODE})`,
      );
      count += page.count;
    }
    return count;
  }

  private async load(db: Db, column: NamingKind, index: Map<string, Member>, visits: PastVisit[]): Promise<void> {
    const wanted = new Set<string>();
    for (const { [column]: value } of visits) if (value !== null && !index.has(value)) wanted.add(value);
    for (const { code, writtenCode } of column === "code" ? visits : []) {
      if (writtenCode !== null && writtenCode !== code && !index.has(writtenCode)) wanted.add(writtenCode);
    }
    if (wanted.size === 0) return;
    for (const { value, at } of await findErased(db, this.store.id, column, [...wanted])) {
      this.erasedOn[column].set(column === "code" ? foldEmail(value) : value, this.store.dayAt(at));
    }
    const rows = await selectRows(
      db,
      z.object({
        wanted: z.string(),
        standing: standingField.or(z.literal("released")),
        id: z.int(),
        code: z.string().nullable(),
        phone: z.string().nullable(),
        name: z.string().nullable(),
        hasLeft: z.boolean(),
        needsNumber: z.boolean(),
        answeredAt: z.number(),
      }),
      sql`SELECT wanted, standing, c.id, code, phone, c.name, "leftDay" IS NOT NULL AS "hasLeft",
            EXISTS (SELECT FROM "ConsentEvent" WHERE "customerId" = c.id AND action = 'withdrawn' OFFSET 0)
              OR EXISTS (SELECT FROM "Identity" WHERE "customerId" = c.id OFFSET 0) AS "needsNumber",
            (SELECT coalesce(max(${epochMs('i."createdAt"')}), 0) FROM "ImportCustomer" p JOIN "Import" i ON i.id = p."importId"
              WHERE p."customerId" = c.id AND NOT p.consent AND i.status = 'published') AS "answeredAt"
          FROM "Store" s, unnest(${[...wanted]}::text[]) wanted, LATERAL (${holdersOf(column, raw("wanted"), { withReleased: true })}) c
          WHERE s.id = ${this.store.id}::uuid`,
    );
    for (const row of rows) {
      const member = this.byId.get(row.id) ?? memberOf(row);
      this.byId.set(row.id, member);
      if (row.standing !== "main") this.byOtherIdentity[column].set(row.wanted, member);
      // Whoever has it now comes first.
      if (row.standing === "main" || (row.standing !== "released" && !index.has(row.wanted)))
        index.set(row.wanted, member);
    }
  }

  /** It goes by the day, since a row may have no time. A later sale starts a new customer, as it does at the counter. */
  private wasErased({ code, codeIsName, phone, day }: PastVisit): boolean {
    const wasErasedAs = (kind: NamingKind, value: string | null): boolean =>
      value !== null && day <= (this.erasedOn[kind].get(value) ?? -Infinity);
    return wasErasedAs("phone", phone) || (wasErasedAs("code", code) && !(codeIsName && phone !== null));
  }

  /** A name that stands in for a code does not outrank a number. */
  private isNamesake({ code, codeIsName, phone }: PastVisit): boolean {
    const named = codeIsName && code !== null ? this.byCode.get(code) : undefined;
    return (
      named !== undefined &&
      phone !== null &&
      named.phone !== phone &&
      (named.phone !== null || this.byPhone.has(phone))
    );
  }

  private matchOne(visit: PastVisit, changed: Set<Member>): Match {
    const { phone, name, consent, at } = visit;
    const code = this.isNamesake(visit) ? null : visit.code;
    const ofCode = code === null ? undefined : (this.byCode.get(visit.writtenCode ?? code) ?? this.byCode.get(code));
    const ofPhone = phone === null ? undefined : this.byPhone.get(phone);
    const member = ofCode ?? ofPhone ?? memberOf(NEWCOMER);
    const update = (change: Partial<Member>): void => void changed.add(Object.assign(member, change));
    if (!member.isSeen) {
      this.members.push(member);
      update({ isSeen: true });
    }
    if (code !== null && !ofCode) {
      const own = detached(code);
      this.byCode.set(own, member);
      if (member.code === null) update({ code: own });
      else if (!visit.codeIsName && phone === member.phone) update({ secondCodes: [...member.secondCodes, own] });
    }
    if (phone !== null && !ofPhone && member.phone === null) {
      this.byPhone.set(phone, member);
      update({ phone, gainsPhone: member.isKnown });
    }
    if (name && member.name === null) update({ name: detached(name) });
    const hadCode = code === null ? undefined : this.byOtherIdentity.code.get(code);
    const hadPhone = phone === null ? undefined : this.byOtherIdentity.phone.get(phone);
    if (phone !== null && phone !== member.phone && hadPhone !== member) {
      const clash = ofPhone ? "belongs to another customer" : "is not the one that this member already has";
      this.tally.doubt(visit.line, `the phone number ${clash}, so the visit goes by the member code alone.`);
    }
    const isOwnNumber =
      phone === null ? !member.needsNumber : phone === member.phone && (hadPhone ?? member) === member;
    // Of two answers at one time, a no stands. A yes holds only for the number that it was given with.
    if (
      consent !== null &&
      !member.hasLeft &&
      (consent ? isOwnNumber && at > member.answeredAt : at >= member.answeredAt)
    ) {
      member.answeredAt = at;
      if (consent !== member.consent) update({ consent });
    }
    return {
      visit,
      member,
      twins: [ofPhone, hadPhone, hadCode].filter((other): other is Member => other !== undefined && other !== member),
      repeats: widenSpan(member, minuteOfSale(visit)),
    };
  }
}
