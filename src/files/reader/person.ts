import { readConsent, readIdentifier, readPhone } from "../values/identity.js";
import { quote, tidy } from "../values/text.js";
import type { Columns } from "./columns.js";
import type { Person } from "./sale.js";

const LONGEST_CODE = 200;
const LONGEST_NAME = 100;

function lostDigits(cell: string): string {
  return `${quote(cell)} has lost digits in a spreadsheet. Export the file again, and do not save it from the spreadsheet.`;
}

/** Makes the reader of who a row is about. It answers with a reason if the row cannot be used. */
export function personReader({ roles }: Columns): (row: string[]) => Person | string {
  const [codeColumn] = roles.code ?? roles.customer ?? [];
  const [emailColumn] = roles.email ?? [];
  const [consentColumn] = roles.consent ?? [];
  const phoneColumns = roles.phone ?? [];
  // Beside a column of codes, "customer" holds names.
  const nameColumns = [...(roles.name ?? (roles.code && roles.customer) ?? []), ...(roles.surname ?? [])];
  const isVague = !roles.code && roles.customer !== undefined;

  return (row: string[]): Person | string => {
    let code = codeColumn === undefined ? "" : readIdentifier(row[codeColumn] ?? "");
    if (code === null) return lostDigits(row[codeColumn]);
    let phone = "";
    let email = emailColumn === undefined ? "" : (readIdentifier(row[emailColumn] ?? "") ?? "");
    for (const column of phoneColumns) {
      let contact = readPhone(row[column] ?? "");
      if (contact === null && !code) return lostDigits(row[column]);
      if (contact?.includes("@")) {
        const contacts = contact.split(/[,;] ?/);
        email ||= contacts.find((part) => part.includes("@")) ?? "";
        contact = contacts.find((part) => !part.includes("@")) ?? "";
      }
      // A ruined number beside a sound code is passed on, so that an import can warn of it.
      phone ||= contact ?? row[column];
    }
    const isName = isVague && phoneColumns.length > 0 && code !== "" && !/[\d@]/.test(code);
    code ||= email.toLowerCase();
    if (code.length > LONGEST_CODE || phone.length > LONGEST_CODE) {
      return `The customer ${quote(code || phone)} is longer than ${LONGEST_CODE} characters.`;
    }
    const name =
      nameColumns.length === 0 ? (isName ? code : "") : tidy(nameColumns.map((column) => row[column] ?? "").join(" "));
    const consent = consentColumn === undefined ? null : readConsent(row[consentColumn] ?? "");
    return {
      code,
      codeMayBe: isName ? "name" : isVague && phoneColumns.length === 0 ? "phone" : null,
      phone,
      name: name.length > LONGEST_NAME ? [...name].slice(0, LONGEST_NAME).join("") : name,
      consent,
    };
  };
}
