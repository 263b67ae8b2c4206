import { posix } from "node:path";
import { Refusal } from "../../platform/errors.js";
import { tidy } from "../values/text.js";
import { checkRowCount, LIMITS, MB, type Rows, type Table, tooLarge } from "./table.js";
import { type Attribute, type XmlVisitor, ZippedXml } from "./zipped-xml.js";

const WORKBOOK = "xl/workbook.xml";
const INDEX_BYTES = 4 * MB;
/** A spreadsheet keeps 15 digits of a number. */
const FIRST_INEXACT_NUMBER = 1e15;

interface Workbook {
  sheets: { name: string; part: string; hidden: boolean }[];
  sharedTextPart?: string;
  countsFrom1904: boolean;
}

async function readWorkbook(zip: ZippedXml): Promise<Workbook> {
  if (!zip.has(WORKBOOK))
    throw new Refusal("This is a zip file but not an .xlsx workbook. Unpack it, or save as .xlsx.");
  const workbook: Workbook = { sheets: [], countsFrom1904: false };
  const parts = new Map<string | undefined, string>();
  const notePart = (_tag: string, attribute: Attribute): void => {
    const part = posix.resolve("/xl", attribute("Target") ?? "").slice(1);
    parts.set(attribute("Id"), part);
    if (attribute("Type")?.endsWith("/sharedStrings")) workbook.sharedTextPart = part;
  };
  const noteSheet = (tag: string, attribute: Attribute): void => {
    if (tag === "workbookPr") workbook.countsFrom1904 ||= ["1", "true"].includes(attribute("date1904") ?? "");
    if (tag !== "sheet") return;
    const hidden = (attribute("state") ?? "visible") !== "visible";
    workbook.sheets.push({
      name: tidy(attribute("name") ?? ""),
      part: parts.get(attribute("id")) ?? "a sheet",
      hidden,
    });
  };
  await zip.read("xl/_rels/workbook.xml.rels", { open: notePart }, INDEX_BYTES);
  await zip.read(WORKBOOK, { open: noteSheet }, INDEX_BYTES);
  return workbook;
}

/** Gathers the text of one cell or shared string, without the reading aids that Japanese Excel stores beside it. */
class CellText implements XmlVisitor {
  private value = "";
  private inValue = false;
  private inReadingAid = false;

  open(tag: string, _attribute: Attribute): void {
    if (tag === "rPh") this.inReadingAid = true;
    this.inValue = (tag === "t" || tag === "v") && !this.inReadingAid;
  }

  text(text: string): void {
    if (this.inValue) this.value += text;
    if (this.value.length > LIMITS.rowCharacters)
      throw tooLarge("A cell of the workbook has over a million characters");
  }

  close(tag: string): void {
    if (tag === "rPh") this.inReadingAid = false;
    this.inValue = false;
  }

  protected takeText(): string {
    const { value } = this;
    this.value = "";
    return value.includes("_x00") ? value.replace(/_x00[01][0-9A-F]_/g, " ") : value;
  }
}

class SharedText extends CellText {
  readonly all: string[] = [];

  override close(tag: string): void {
    super.close(tag);
    if (tag === "si") this.all.push(this.takeText());
  }
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** Dates and times stay the serial numbers that they are stored as: the column's role tells what they mean. */
class SheetRows extends CellText {
  private batch: Omit<Rows, "share"> = { cells: [], lines: [] };
  private row: string[] = [];
  private rowsSeen = 0;
  private line = 0;
  private column = -1;
  private type = "n";

  constructor(private readonly shared: readonly string[]) {
    super();
  }

  override open(tag: string, attribute: Attribute): void {
    super.open(tag, attribute);
    if (tag === "row") {
      checkRowCount(++this.rowsSeen);
      this.line = Number(attribute("r")) || this.line + 1;
      this.row = [];
      this.column = -1;
    } else if (tag === "c") {
      const reference = attribute("r");
      this.column = reference ? columnOf(reference) : this.column + 1;
      this.type = attribute("t") ?? "n";
    }
  }

  override close(tag: string): void {
    super.close(tag);
    if (tag === "c") this.put(this.takeText());
    if (tag !== "row" || this.row.length === 0) return;
    this.batch.cells.push(this.row);
    this.batch.lines.push(this.line);
  }

  takeRows(share: number): Rows {
    const { batch } = this;
    this.batch = { cells: [], lines: [] };
    return { ...batch, share };
  }

  private put(stored: string): void {
    if (stored === "") return;
    if (this.column >= LIMITS.columns) throw tooLarge(`Row ${this.line} has over ${LIMITS.columns} columns`);
    while (this.row.length < this.column) this.row.push("");
    this.row[this.column] = this.shown(stored);
  }

  private shown(stored: string): string {
    if (this.type === "s") return this.shared[Number(stored)] ?? "";
    if (this.type !== "n") return stored;
    const number = Number(stored);
    return Math.abs(number) < FIRST_INEXACT_NUMBER ? String(number) : number.toExponential(14);
  }
}

/** The visible sheets in order, or the one that is named. */
export async function* sheetsOf(path: string, name?: string): AsyncGenerator<Table> {
  const zip = await ZippedXml.open(path);
  try {
    const { sheets, sharedTextPart, countsFrom1904 } = await readWorkbook(zip);
    const chosen = sheets.filter((sheet) => (name ? sheet.name.toLowerCase() === name.toLowerCase() : !sheet.hidden));
    if (name && chosen.length === 0) {
      throw new Refusal(
        `There is no sheet "${name}". The sheets are: ${sheets.map((sheet) => sheet.name).join(", ")}.`,
      );
    }
    const shared = new SharedText();
    if (sharedTextPart && zip.has(sharedTextPart)) await zip.read(sharedTextPart, shared, LIMITS.heldBytes);
    for (const { name: sheetName, part } of chosen) {
      async function* rows(): AsyncGenerator<Rows> {
        const sheet = new SheetRows(shared.all);
        for await (const share of zip.stream(part, sheet)) yield sheet.takeRows(share);
      }
      yield { sheet: sheetName, countsFrom1904, rereadable: true, rows };
    }
  } finally {
    zip.close();
  }
}
