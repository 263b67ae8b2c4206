import { isValidPhoneNumber } from "libphonenumber-js/mobile";
import { type Directory, lookUp, readDirectory } from "../../files/reader/directory.js";
import type { ReadOptions } from "../../files/reader/options.js";
import { type Reading, readSales } from "../../files/reader/read-sales.js";
import type { Person, Sale, Tally } from "../../files/reader/sale.js";
import { LIMITS } from "../../files/tables/table.js";
import { foldEmail, quote, remembering } from "../../files/values/text.js";
import { type Day, formatDay } from "../../model/day.js";
import { Refusal } from "../../platform/errors.js";
import { BARE_DATE_MINUTE, instantOf, wallTime } from "../../platform/local-time.js";
import { toE164 } from "../../platform/phone.js";
import type { Store } from "../../stores/store.js";
import { CLOCK_DRIFT } from "../posted-visit.js";

export interface ImportSource {
  path: string;
  /** A second file that gives the customers' phone numbers. */
  directoryPath?: string;
  options: Omit<ReadOptions, "zone" | "currency">;
}

/** A sale in the store's terms. */
export interface PastVisit {
  line: number;
  code: string | null;
  /** What was stored before email addresses were put in lower case knows only this spelling. */
  writtenCode: string | null;
  codeIsName: boolean;
  /** E.164. */
  phone: string | null;
  name: string;
  consent: boolean | null;
  at: number;
  hasTime: boolean;
  day: Day;
  amount: number | null;
}

interface HistoryBatch {
  visits: PastVisit[];
  reading: Reading;
  share: number;
}

/** Earlier dates are what tills and spreadsheets write for no date at all. */
const EARLIEST = Date.UTC(1980, 0, 1);
const DIALLED = /^[\d ().-]{7,20}$/;
/** Large enough to share a statement's cost, and small enough that a tablet's visit never waits long behind one. */
const BATCH_SIZE = 2000;

class SaleChecker {
  private readonly e164: (text: string) => string | null;
  private readonly isPhone: (code: string) => boolean;
  private readonly today: Day;

  constructor(
    private readonly store: Store,
    private readonly now: number,
    private readonly tally: Tally,
    private readonly directory: Directory | undefined,
  ) {
    this.today = wallTime(now, store.zone).day;
    this.e164 = remembering((text) => {
      try {
        return toE164(text, store.country);
      } catch (error) {
        if (error instanceof Refusal) return null;
        throw error;
      }
    }, LIMITS.customers);
    const isMobile = remembering((code) => isValidPhoneNumber(code, store.country), LIMITS.customers);
    this.isPhone = (code: string): boolean => code.startsWith("+") || (DIALLED.test(code) && isMobile(code));
  }

  /** The visit, or the reason why there is none. */
  check(sale: Sale): PastVisit | string {
    const { line, day, minute, amount } = sale;
    const at = sale.instant ?? Math.round(instantOf(day, minute ?? BARE_DATE_MINUTE, this.store.zone));
    if (minute === null ? day > this.today : at > this.now + CLOCK_DRIFT) return `${formatDay(day)} is in the future.`;
    if (at < EARLIEST) return `${formatDay(day)} is too long ago to be a visit.`;
    const person = this.personOf(sale);
    const codeIsPhone = person.codeMayBe === "phone" && this.isPhone(person.code);
    const [code, written] = codeIsPhone ? ["", person.code] : [person.code, person.phone];
    const phone = written ? this.e164(written) : null;
    if (written && !phone) {
      if (!code) return `${quote(written)} is not a possible phone number in ${this.store.country}.`;
      this.tally.doubt(line, "the phone number is not a possible one, so the customer goes by their code.");
    }
    const codeIsName = person.codeMayBe === "name";
    return {
      line,
      code: foldEmail(code) || null,
      writtenCode: code || null,
      hasTime: minute !== null,
      codeIsName,
      phone,
      name: person.name,
      consent: person.consent,
      at,
      day,
      amount,
    };
  }

  private personOf({ person, line }: Sale): Person {
    const listed = this.directory && person.code ? lookUp(this.directory, person) : person;
    if (!listed) this.tally.doubt(line, "the customer is not in the list of customers.");
    // A yes on a sale was for the number on that sale, and not for another in the list.
    const isOtherNumber =
      listed && person.consent && person.phone && this.e164(person.phone) !== this.e164(listed.phone);
    return isOtherNumber ? { ...listed, consent: null } : (listed ?? person);
  }
}

/** Streams a file as visits to this store, in batches that are each a short piece of work for the database. */
export async function* readHistory(
  store: Store,
  source: ImportSource,
  now: number,
  tally: Tally,
): AsyncGenerator<HistoryBatch> {
  const options: ReadOptions = { ...source.options, zone: store.zone, currency: store.settings.currency };
  const directory = source.directoryPath ? await readDirectory(source.directoryPath, options, tally) : undefined;
  if (directory?.hasConsent) options.consentColumn = undefined;
  const checker = new SaleChecker(store, now, tally, directory);
  let visits: PastVisit[] = [];
  let count = 0;
  let rejected = 0;
  for await (const { sales, reading, share } of readSales(source.path, options, tally)) {
    if (directory?.hasConsent) reading.columns.consent = source.options.consentColumn;
    for (const sale of sales) {
      const visit = checker.check(sale);
      if (typeof visit === "string") tally.reject(sale.line, visit);
      else if (visits.push(visit) === BATCH_SIZE) {
        yield { visits, reading, share };
        count += visits.length;
        visits = [];
      }
    }
    if (share < 1 && tally.rejected - rejected < BATCH_SIZE) continue;
    yield { visits, reading, share };
    count += visits.length;
    visits = [];
    rejected = tally.rejected;
  }
  tally.refuseIfNothingRead(count);
}
