import { messageOf, Refusal } from "../../platform/errors.js";
import { checkRowCount, LIMITS } from "../tables/table.js";
import { detached, foldEmail } from "../values/text.js";
import type { Columns } from "./columns.js";
import { headedTables } from "./header.js";
import type { ReadOptions } from "./options.js";
import { personReader } from "./person.js";
import type { Person, Tally } from "./sale.js";

/** A till's list of customers, which has the phone numbers that its list of sales lacks. */
export interface Directory {
  byCode: Map<string, Person>;
  hasConsent: boolean;
}

function complaintAbout({ roles }: Columns): string | null {
  const hasCode = roles.code ?? roles.customer ?? roles.email;
  return hasCode && roles.phone ? null : "It needs a column of member codes and a column of phone numbers.";
}

async function read(path: string, { encoding, consentColumn }: ReadOptions, tally: Tally): Promise<Directory> {
  const directory: Directory = { byCode: new Map(), hasConsent: false };
  for await (const { columns, body } of headedTables(path, { encoding, consentColumn }, complaintAbout)) {
    const readPerson = personReader(columns);
    directory.hasConsent ||= columns.roles.consent !== undefined;
    for await (const { cells } of body()) {
      for (const row of cells) {
        const person = readPerson(row);
        if (typeof person === "string" || !person.code) continue;
        const code = detached(person.code);
        directory.byCode.set(foldEmail(code), {
          ...person,
          code,
          phone: detached(person.phone),
          name: detached(person.name),
        });
      }
      checkRowCount(directory.byCode.size, LIMITS.customers);
    }
  }
  if (directory.byCode.size === 0) tally.warn("The list of customers is empty.");
  return directory;
}

export function readDirectory(path: string, options: ReadOptions, tally: Tally): Promise<Directory> {
  return read(path, options, tally).catch((error: unknown): never => {
    throw error instanceof Refusal ? new Refusal(`In the list of customers: ${messageOf(error)}`, error.kind) : error;
  });
}

/** Fills in what a sale's own row does not say. Null if the directory does not have the customer. */
export function lookUp({ byCode }: Directory, person: Person): Person | null {
  const entry = byCode.get(foldEmail(person.code));
  if (!entry) return null;
  const { phone, name, consent } = entry;
  return {
    code: entry.code,
    codeMayBe: null,
    phone: phone || person.phone,
    name: name || person.name,
    consent: person.consent ?? consent,
  };
}
