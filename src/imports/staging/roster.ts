import { digestOf } from "../../consent/suppression.js";
import { type Db, raw, selectRows, sql } from "../../platform/database/sql.js";
import type { Tally } from "../reader/sale.js";
import { LIMITS, tooLarge } from "../tables/table.js";
import { detached } from "../values/text.js";
import { minuteOf, type PastVisit } from "./history.js";

/** A customer of the store, or one to be, as the file describes them so far. */
export interface Member {
  /** Null until they are stored. */
  id: number | null;
  code: string | null;
  phone: string | null;
  name: string | null;
  /** Whether the store had them before this import. */
  isKnown: boolean;
  /** They ended their membership, and an old yes in a file does not outlast that. */
  hasLeft: boolean;
  /** They had no number until this file gave one. */
  gainsPhone: boolean;
  /** Whether the file has named them yet. */
  isSeen: boolean;
  /** The latest answer in the named consent column. */
  consent: boolean;
  answeredAt: number;
  /** The span of their rows so far, in minutes since 1970. */
  firstMinute: number;
  lastMinute: number;
}

export interface Match {
  visit: PastVisit;
  member: Member;
  /** Another customer who has the row's phone number, and so may already have the visit. */
  twin?: Member;
  /** Whether an earlier row is of the same customer and minute. In a file that is in order it is never "maybe". */
  repeats: "yes" | "no" | "maybe";
}

type Stored = Pick<Member, "id" | "code" | "phone" | "name" | "hasLeft">;

function memberOf({ id, code, phone, name, hasLeft }: Stored): Member {
  return {
    id,
    code,
    phone,
    name,
    isKnown: id !== null,
    hasLeft,
    gainsPhone: false,
    isSeen: false,
    consent: false,
    answeredAt: 0,
    firstMinute: 0,
    lastMinute: 0,
  };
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
  private readonly byId = new Map<number | null, Member>();

  constructor(
    private readonly storeId: string,
    private readonly tally: Tally,
  ) {}

  /** Changes nothing in the database. `changed` are the members of whom these rows say something new. */
  async match(db: Db, visits: PastVisit[]): Promise<{ matches: Match[]; changed: Member[] }> {
    await this.load(db, "code", this.byCode, visits);
    await this.load(db, "phone", this.byPhone, visits);
    const changed = new Set<Member>();
    const matches = visits.map((visit) => this.matchOne(visit, changed));
    if (this.members.length > LIMITS.customers) throw tooLarge("The file has more than a million customers");
    return { matches, changed: [...changed] };
  }

  /** How many of those who say yes in the file have opted out of this store's texts, or were erased. */
  async countOptedOut(db: Db): Promise<number> {
    const phones = this.members.flatMap(({ consent, phone }) => (consent && phone ? [phone] : []));
    let count = 0;
    while (phones.length > 0) {
      const [page] = await selectRows<{ count: number }>(
        db,
        sql`SELECT count(*) FROM unnest(${phones.splice(-5000)}::text[]) phone, "Store" s
            WHERE s.id = ${this.storeId}::uuid AND EXISTS (
              SELECT FROM "Suppression" x WHERE x."storeId" = s.id AND x.digest = ${digestOf(raw("phone"))} OFFSET 0)`,
      );
      count += page.count;
    }
    return count;
  }

  private async load(db: Db, column: "code" | "phone", index: Map<string, Member>, visits: PastVisit[]): Promise<void> {
    const wanted = new Set<string>();
    for (const { [column]: value } of visits) if (value !== null && !index.has(value)) wanted.add(value);
    if (wanted.size === 0) return;
    const rows = await selectRows<Stored & { wanted: string }>(
      db,
      sql`SELECT wanted, c.* FROM unnest(${[...wanted]}::text[]) wanted, LATERAL (
            SELECT id, code, phone, name, "leftDay" IS NOT NULL AS "hasLeft" FROM "Customer"
            WHERE "storeId" = ${this.storeId}::uuid AND ${raw(column)} = wanted LIMIT 1) c`,
    );
    for (const row of rows) {
      const member = this.byId.get(row.id) ?? memberOf(row);
      this.byId.set(row.id, member);
      index.set(row.wanted, member);
    }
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
    const ofCode = code === null ? undefined : this.byCode.get(code);
    const ofPhone = phone === null ? undefined : this.byPhone.get(phone);
    const member = ofCode ?? ofPhone ?? memberOf({ id: null, code: null, phone: null, name: null, hasLeft: false });
    const update = (change: Partial<Member>): void => void changed.add(Object.assign(member, change));
    if (!member.isSeen) {
      this.members.push(member);
      update({ isSeen: true });
    }
    if (code !== null && !ofCode) {
      const own = detached(code);
      this.byCode.set(own, member);
      if (member.code === null) update({ code: own });
    }
    if (phone !== null && !ofPhone && member.phone === null) {
      this.byPhone.set(phone, member);
      update({ phone, gainsPhone: member.isKnown });
    }
    if (name && member.name === null) update({ name: detached(name) });
    const isOwnNumber = phone === null || phone === member.phone;
    if (!isOwnNumber) {
      const clash = ofPhone ? "belongs to another customer" : "is not the one that this member already has";
      this.tally.doubt(visit.line, `the phone number ${clash}, so the visit goes by the member code alone.`);
    }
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
      twin: ofPhone === member ? undefined : ofPhone,
      repeats: widenSpan(member, minuteOf(visit)),
    };
  }
}
