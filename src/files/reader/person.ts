import { narrow, quote, tidy, wordOf, words } from "../values/text.js";
import type { Columns } from "./columns.js";
import type { Person } from "./sale.js";

/** What tills and spreadsheets put where there is no customer. */
const NOBODY =
  /^(?:[-–—?.*_]*|n\/?a|nan|null|none|undefined|unknown|anonymous|guest|cash|no customer|walk[- ]?in(?: customer)?|散客|非會員|非会員|非会员|一般客|訪客|ゲスト|無|无|なし)$/i;
const SPREADSHEET_ERROR = /^#(?:n\/a|ref!|value!|name\?|div\/0!|null!|num!)$/i;
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?e\+(\d+)$/i;
const EXACT_DIGITS = 15;

const YES = words(
  "yes,y,true,1,on,agree,agreed,subscribed,opt in,opted in,✓,✔,☑,○,◯,〇,是,同意,願意,はい,可,許可,希望する,同意する",
);

/** A customer's code or number: empty for nobody, and null if a spreadsheet has rounded its digits away. */
function readIdentifier(cell: string): string | null {
  const text = narrow(cell);
  if (NOBODY.test(text) || SPREADSHEET_ERROR.test(text)) return "";
  const [, first, rest = "", exponent] = (text.includes("+") && SCIENTIFIC.exec(text)) || [];
  if (!first) return text;
  return rest.length === Number(exponent) && rest.length < EXACT_DIGITS ? first + rest : null;
}

/** The same for a phone number, where a run of one digit is what a cashier types to get past the field. */
export function readPhone(cell: string): string | null {
  const text = readIdentifier(cell)?.replace(/^(\d+)\.0$/, "$1") ?? null;
  return text !== null && /^(?:0+|(\d)\1{6,})$/.test(text.replace(/[- ().]/g, "")) ? "" : text;
}

/** Only a plain yes is consent; an empty cell is no answer. */
export function readConsent(cell: string): boolean | null {
  if (narrow(cell) === "") return null;
  return YES.includes(wordOf(cell)) && !/^-|\?/.test(narrow(cell));
}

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
