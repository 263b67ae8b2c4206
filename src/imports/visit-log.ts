import type { Day } from "../model/day.js";
import { CustomerKeys } from "./reader/customer-keys.js";
import type { ReadOptions } from "./reader/options.js";
import { type Moment, Tally } from "./reader/sale.js";
import { readSales } from "./reader/sales.js";
import { quote } from "./values/text.js";

export interface FileVisit extends Moment {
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
      key: keys.keyOf(person),
      day,
      minute,
      instant,
      amount,
    }));
  }
  tally.refuseIfNothingRead(count);
}

function addVisit({ days, spend }: LoggedCustomer, day: Day, amount: number | null): void {
  const last = days.length - 1;
  if (last < 0 || days[last] !== day) {
    days.push(day);
    spend.push(amount);
  } else if (amount !== null) spend[last] = (spend[last] ?? 0) + amount;
}

function inOrder(customer: LoggedCustomer): LoggedCustomer {
  const { key, days, spend } = customer;
  if (days.every((day, index) => index === 0 || days[index - 1] < day)) return customer;
  const sorted: LoggedCustomer = { key, days: [], spend: [] };
  for (const index of days.map((_, at) => at).sort((a, b) => days[a] - days[b]))
    addVisit(sorted, days[index], spend[index]);
  return sorted;
}

/** Some tills' codes do differ only in case, so such keys stay apart; but it may be a slip of the hand. */
function warnOfLookalikes(customers: Map<string, LoggedCustomer>, tally: Tally): void {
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

export async function readVisitLog(path: string, options: ReadOptions): Promise<VisitLog> {
  const customers = new Map<string, LoggedCustomer>();
  const tally = new Tally();
  for await (const visits of readVisits(path, options, tally)) {
    for (const { key, day, amount } of visits) {
      const customer = customers.get(key);
      if (customer) addVisit(customer, day, amount);
      else customers.set(key, { key, days: [day], spend: [amount] });
    }
  }
  warnOfLookalikes(customers, tally);
  return { customers: Array.from(customers.values(), inOrder), tally };
}
