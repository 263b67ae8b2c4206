import { narrow, wordOf, words } from "./text.js";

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
export function readIdentifier(cell: string): string | null {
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
