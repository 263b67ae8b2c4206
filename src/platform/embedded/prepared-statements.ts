import { LRUCache } from "lru-cache";
import { HEADER_BYTES, wireMessage, wireMessages } from "./wire.js";

/**
 * PostgreSQL keeps a plan only from a statement's sixth run on, and a kept plan does not notice a table growing.
 * So statements are let go this soon: only busy ones ever keep a plan, and never one for a much smaller table.
 */
const KEEP_MS = 1000;

/**
 * Parsing and planning are half the cost of a small statement here. The client sends each statement anew and
 * unnamed; this gives it a name, and leaves out the text while the engine still has it.
 */
export class PreparedStatements {
  private readonly toClose: Buffer[] = [];
  private prepared = 0;
  private readonly names = new LRUCache<string, string>({
    max: 100,
    ttl: KEEP_MS,
    dispose: (name) => void this.toClose.push(wireMessage("C", `S${name}`)),
  });

  /** Resolves with the engine's output, as if the request had gone as it was. */
  async run(request: Buffer, execute: (request: Buffer) => Promise<Buffer>): Promise<Buffer> {
    const [parse, bind] = wireMessages(request);
    if (parse.type !== "P" || request[HEADER_BYTES] !== 0 || bind.type !== "B") return execute(request);
    // The text and the parameters' types follow the empty name.
    const statement = request.subarray(HEADER_BYTES + 1, parse.end);
    const key = statement.toString("latin1");
    const known = this.names.get(key);
    const name = known ?? `kept ${this.prepared++}\0`;
    const output = await execute(
      Buffer.concat([
        ...this.toClose.splice(0),
        ...(known ? [] : [wireMessage("P", name, statement)]),
        // The values follow two empty names: the portal's and the statement's.
        wireMessage("B", `\0${name}`, request.subarray(bind.start + HEADER_BYTES + 2, bind.end)),
        request.subarray(bind.end),
      ]),
    );
    if (!known && wasParsed(output)) this.names.set(key, name);
    return output;
  }

  /** A statement fails if its columns have changed since it was prepared. */
  forgetAll(): void {
    this.names.clear();
  }
}

function wasParsed(output: Buffer): boolean {
  for (const { type } of wireMessages(output)) if (type === "1") return true;
  return false;
}
