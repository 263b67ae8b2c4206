const SHORTEST_VIEW = 13;
const PLAIN = /^[!-~](?:[ -~]*[!-~])?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with one.
const INVISIBLE = /\u001b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;

/** A cell without padding, control characters, or the marks that make a spreadsheet keep it as text. */
export function tidy(cell: string): string {
  const text = PLAIN.test(cell)
    ? cell
    : cell
        .replace(INVISIBLE, "")
        .replace(/[\p{Cc}\p{Cs}\s]+/gu, " ")
        .trim()
        .normalize("NFC");
  if (text[0] === "'") return text.replace(/^'(?=[-+=@\d])/, "");
  return text[0] === "=" ? text.replace(/^="(.*)"$/, "$1") : text;
}

/** The same, with full-width letters and digits made ordinary. */
export function narrow(cell: string): string {
  return tidy(PLAIN.test(cell) ? cell : cell.normalize("NFKC"));
}

/** A column's name or a keyword, whatever its case, spacing and punctuation. */
export function wordOf(cell: string): string {
  return narrow(cell)
    .toLowerCase()
    .replace(/^(\d+)\.0+$/, "$1")
    .replace(/[^\p{L}\p{N}\p{So}]/gu, "");
}

/** Reads a list that is separated by commas. */
export function words(list: string): string[] {
  return list.split(",").map(wordOf);
}

/** A value for a message: short, and on one line. */
export function quote(cell: string): string {
  const letters = [...tidy(cell.slice(0, 200))];
  return `"${letters.slice(0, 40).join("")}${letters.length > 40 ? "…" : ""}"`;
}

/** A cell is a view into a large piece of the file, and would keep all of that in memory for as long as it is kept. */
export function detached(cell: string): string {
  return cell.length < SHORTEST_VIEW ? cell : Buffer.from(cell).toString();
}

/** Cells repeat, so most are parsed once. Forgetting all at once keeps memory flat, and costs less than an LRU. */
export function remembering<T extends NonNullable<unknown> | null>(
  parse: (text: string) => T,
  most = 50_000,
): (text: string) => T {
  const known = new Map<string, T>();
  return (text: string): T => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === most) known.clear();
      const own = detached(text);
      value = parse(own);
      known.set(own, value);
    }
    return value;
  };
}

/** An email address is the same in any letter case. Other codes are not: some tills' differ in nothing else. */
export function foldEmail(code: string): string {
  return code.includes("@") && /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(code) ? code.toLowerCase() : code;
}
