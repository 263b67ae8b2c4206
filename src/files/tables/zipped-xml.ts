import { Parser } from "saxen";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { messageOf, Refusal } from "../../platform/errors.js";
import { LIMITS, MB, tooLarge } from "./table.js";

/** Gives an attribute of the open tag, whatever its namespace prefix. */
export type Attribute = (name: string) => string | undefined;

export interface XmlVisitor {
  open(tag: string, attribute: Attribute): void;
  text?(text: string): void;
  close?(tag: string): void;
}

function damaged(error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(`The workbook is damaged: ${messageOf(error)}.`);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Returns a function that takes the next piece of XML, or null at its end. */
function xmlFeed(visitor: XmlVisitor): (xml: string | null) => void {
  let depth = 0;
  let sinceTag = 0;
  const parser = new Parser()
    .on("openTag", (tag, attributes, decode) => {
      sinceTag = 0;
      if (++depth > LIMITS.xmlDepth) throw tooLarge(`The workbook's XML is nested over ${LIMITS.xmlDepth} deep`);
      visitor.open(localName(tag), (name) => {
        const all = attributes();
        for (const key in all) if (localName(key) === name) return decode(all[key]);
        return undefined;
      });
    })
    .on("closeTag", (tag) => {
      depth--;
      visitor.close?.(localName(tag));
    })
    .on("cdata", (text) => visitor.text?.(text))
    .on("text", (text, decode) => visitor.text?.(decode(text)));
  return (xml: string | null): void => {
    if (xml === null) {
      parser.end();
      if (depth !== 0) throw new Error("a part of it is cut short");
      return;
    }
    sinceTag += xml.length;
    if (sinceTag > LIMITS.rowCharacters) throw tooLarge("A cell of the workbook has over a million characters");
    parser.write(xml);
  };
}

/** A zip of XML parts, each streamed within the limits. */
export class ZippedXml {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(path: string): Promise<ZippedXml> {
    let zip: ZipFile | undefined;
    try {
      zip = await openPromise(path, { autoClose: false });
      if (zip.entryCount > LIMITS.zipEntries) throw tooLarge(`The workbook has over ${LIMITS.zipEntries} parts`);
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      // The zip library holds each part to its declared size, so the declared sizes can be trusted.
      const total = (size: (entry: Entry) => number): number => [...entries.values()].reduce((n, e) => n + size(e), 0);
      const allowed = Math.min(4 * MB + LIMITS.zipRatio * total((entry) => entry.compressedSize), LIMITS.fileBytes);
      const unpacked = total((entry) => entry.uncompressedSize);
      if (unpacked > allowed) throw tooLarge(`The workbook unpacks to ${Math.ceil(unpacked / MB)} MB`);
      return new ZippedXml(zip, entries);
    } catch (error) {
      zip?.close();
      throw damaged(error);
    }
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  /** Shows a part to the visitor piece by piece, yielding the share read after each. */
  async *stream(part: string, visitor: XmlVisitor, maxBytes: number = LIMITS.fileBytes): AsyncGenerator<number> {
    try {
      const entry = this.entries.get(part.toLowerCase());
      if (!entry) throw new Error(`${part} is missing`);
      if (entry.uncompressedSize > maxBytes) throw tooLarge(`The workbook's ${part} is over ${maxBytes / MB} MB`);
      const feed = xmlFeed(visitor);
      const decoder = new TextDecoder("utf-8", { fatal: true });
      let bytesRead = 0;
      for await (const bytes of await this.zip.openReadStreamPromise(entry)) {
        feed(decoder.decode(bytes, { stream: true }));
        bytesRead += bytes.length;
        yield bytesRead / entry.uncompressedSize;
      }
      feed(null);
    } catch (error) {
      throw damaged(error);
    }
  }

  /** For a part that the visitor keeps in memory. */
  async read(part: string, visitor: XmlVisitor, maxBytes: number): Promise<void> {
    for await (const _share of this.stream(part, visitor, maxBytes));
  }

  close(): void {
    this.zip.close();
  }
}
