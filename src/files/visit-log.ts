import type { Day } from "../model/day.js";
import type { ReadOptions } from "./reader/options.js";
import { readSales } from "./reader/read-sales.js";
import { type Person, type SaleTime, Tally } from "./reader/sale.js";
import { foldEmail, quote } from "./values/text.js";

export interface FileVisit extends SaleTime {
  line: number;
  key: string;
  /** In the currency's minor unit. */
  amount: number | null;
}

export interface LoggedCustomer {
  key: string;
  /** Sorted and distinct. */
  days: Day[];
  /** For each day, in the currency's minor unit. */
  spend: (number | null)[];
}

export interface VisitLog {
  /** In order of first appearance. */
  customers: LoggedCustomer[];
  tally: Tally;
}

/** Streams a file's visits in its own order, for the commands that need no database. */
export async function* readVisits(
  path: string,
  options: ReadOptions,
  tally: Tally = new Tally(),
): AsyncGenerator<FileVisit[]> {
  const keys = new CustomerKeys();
  let count = 0;
  for await (const { sales } of readSales(path, options, tally)) {
    tally.takeRejected();
    count += sales.length;
    yield sales.map(({ line, person, day, minute, instant, amount }) => ({
      line,
      key: keys.assignKey(person),
      day,
      minute,
      instant,
      amount,
    }));
  }
  tally.refuseIfNothingRead(count);
}

/** Some tills' codes do differ only in case, so such keys stay apart; but it may be a slip of the hand. */
function warnOfLookalikes(customers: Map<string, number>, tally: Tally): void {
  const byLowerCase = new Map<string, string>();
  for (const key of customers.keys()) {
    const plain = key.toLowerCase().replace(/\.$/, "");
    if (plain === key) continue;
    const twin = customers.has(plain) ? plain : byLowerCase.get(plain);
    if (twin) {
      tally.warn(`${quote(twin)} and ${quote(key)} are written differently, so they count as two customers.`);
      return;
    }
    byLowerCase.set(plain, key);
  }
}

/** Visits in file order. Filling three long lists and sorting once is far quicker than growing two for each customer. */
interface FlatVisits {
  owners: number[];
  days: Day[];
  /** NaN where there is none, which keeps the list unboxed. */
  amounts: number[];
}

/** A counting sort: `order` holds the visits of owner n from `starts[n]` up to `starts[n + 1]`. */
function groupByOwner(owners: number[], ownerCount: number): { order: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(ownerCount + 1);
  for (const owner of owners) starts[owner]++;
  for (let owner = 1; owner <= ownerCount; owner++) starts[owner] += starts[owner - 1];
  const order = new Int32Array(owners.length);
  for (let visit = owners.length - 1; visit >= 0; visit--) order[--starts[owners[visit]]] = visit;
  return { order, starts };
}

function buildCustomer(key: string, visits: Int32Array, flat: FlatVisits): LoggedCustomer {
  const days: Day[] = [];
  const spend: (number | null)[] = [];
  for (let index = 0; index < visits.length; index++) {
    const day = flat.days[visits[index]];
    const amount = flat.amounts[visits[index]];
    const last = days.length - 1;
    if (last >= 0 && day < days[last])
      return buildCustomer(
        key,
        visits.sort((a, b) => flat.days[a] - flat.days[b]),
        flat,
      );
    if (last < 0 || day > days[last]) {
      days.push(day);
      spend.push(Number.isNaN(amount) ? null : amount);
    } else if (!Number.isNaN(amount)) spend[last] = (spend[last] ?? 0) + amount;
  }
  // A copy has no room to grow, which halves the memory of a large log.
  return { key, days: days.slice(), spend: spend.slice() };
}

export async function readVisitLog(path: string, options: ReadOptions): Promise<VisitLog> {
  const ownerOf = new Map<string, number>();
  const flat: FlatVisits = { owners: [], days: [], amounts: [] };
  const tally = new Tally();
  for await (const visits of readVisits(path, options, tally)) {
    for (const { key, day, amount } of visits) {
      const owner = ownerOf.get(key) ?? ownerOf.size;
      if (owner === ownerOf.size) ownerOf.set(key, owner);
      flat.owners.push(owner);
      flat.days.push(day);
      flat.amounts.push(amount ?? Number.NaN);
    }
  }
  warnOfLookalikes(ownerOf, tally);
  const { order, starts } = groupByOwner(flat.owners, ownerOf.size);
  const customers = Array.from(ownerOf, ([key, owner]) =>
    buildCustomer(key, order.subarray(starts[owner], starts[owner + 1]), flat),
  );
  return { customers, tally };
}

const SHORTEST_NUMBER = 7;
/** A country code, at most. */
const LONGEST_PREFIX = 3;

interface KnownNumber {
  digits: string;
  international: boolean;
  key: string;
  hasCode: boolean;
}

function sameNumber(a: Pick<KnownNumber, "digits" | "international">, b: KnownNumber): boolean {
  const [short, long] = a.digits.length <= b.digits.length ? [a, b] : [b, a];
  const prefix = long.digits.length - short.digits.length;
  if (prefix === 0) return short.digits === long.digits;
  const mayHavePrefix = long.international || short.digits.length >= 9;
  return !short.international && mayHavePrefix && prefix <= LONGEST_PREFIX && long.digits.endsWith(short.digits);
}

/**
 * Names the customers of a file by the code or number with which each first appears. It needs no country to see that
 * 202-555-0143 and +12025550143 are one person.
 */
export class CustomerKeys {
  private readonly numbersByEnding = new Map<number, KnownNumber[]>();
  private readonly keysOfLaterCodes = new Map<string, string>();

  private readonly namesWithNumber = new Set<string>();

  assignKey({ code: written, codeMayBe, phone }: Person): string {
    const code = foldEmail(written);
    const key = (this.keysOfLaterCodes.size > 0 && this.keysOfLaterCodes.get(code)) || code || phone;
    const digits = phone && !/\p{L}/u.test(phone) ? phone.replace(/\(0\)|\D/g, "").replace(/^0+/, "") : "";
    if (digits.length < SHORTEST_NUMBER) return key;
    const number = { digits, international: /^\(?(?:\+|00)/.test(phone), key, hasCode: code !== "" };
    const ending = Number(digits.slice(-SHORTEST_NUMBER));
    const alike = this.numbersByEnding.get(ending) ?? [];
    const known = alike.find((other) => sameNumber(number, other));
    if (codeMayBe === "name") {
      if (known) return known.key;
      if (this.namesWithNumber.has(code)) number.key = `${code} ${phone}`;
      this.namesWithNumber.add(code);
    }
    if (!known) this.numbersByEnding.set(ending, [...alike, number]);
    if (!known || (code && known.hasCode)) return number.key;
    if (code) this.keysOfLaterCodes.set(code, known.key);
    known.hasCode ||= code !== "";
    return known.key;
  }
}
