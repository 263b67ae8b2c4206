import { setImmediate as letRequestsIn } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { LRUCache } from "lru-cache";
import { BACKGROUND_MARK } from "../database/background.js";
import { HEADER_BYTES, type Packet, wireMessage, wireMessages } from "./wire.js";

/**
 * How long a prepared statement is kept. PostgreSQL reuses a statement's plan from its sixth run on, even after the
 * table has grown. Dropping statements this soon means that only busy ones reuse a plan, and never an old one.
 */
const KEEP_MS = 1000;

/**
 * Parsing and planning are half the cost of a small statement here. The client sends each statement anew and
 * unnamed; this gives it a name, and leaves out the text while the engine still has it.
 */
class PreparedStatements {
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

const ROLLBACK = wireMessage("Q", "ROLLBACK\0");

function isBackground({ bytes }: Packet): boolean {
  return bytes !== null && Buffer.from(bytes.subarray(0, 64)).includes(BACKGROUND_MARK);
}

/**
 * Lets many connections take turns at PGlite's single session. One that is in a transaction keeps its turn. After each
 * background statement, other waiting requests go first, so a tablet waits for one such statement at most.
 */
export class SharedSession {
  private readonly waiting: Packet[] = [];
  private readonly listeners = new Set<number>();
  private readonly statements = new PreparedStatements();
  private inTransaction: number | null = null;
  private running = false;

  constructor(
    private readonly engine: PGlite,
    private readonly reply: (packet: Packet) => void,
  ) {}

  /** Rejects only if the engine itself breaks; an SQL error is a reply like any other. */
  async submit(packet: Packet): Promise<void> {
    this.waiting.push(packet);
    if (this.running) return;
    this.running = true;
    for (let next = this.takeNext(); next; next = this.takeNext()) {
      await (next.bytes ? this.answer(next.connection, next.bytes) : this.forget(next.connection));
      if (!isBackground(next)) continue;
      await letRequestsIn();
      this.waiting.sort((a, b) => Number(isBackground(a)) - Number(isBackground(b)));
    }
    this.running = false;
  }

  private takeNext(): Packet | undefined {
    const index = this.waiting.findIndex(({ connection }) => (this.inTransaction ?? connection) === connection);
    return index < 0 ? undefined : this.waiting.splice(index, 1)[0];
  }

  private async execute(request: Uint8Array): Promise<Buffer> {
    const chunks: Buffer[] = [];
    // Each chunk is a view of the engine's memory, so it is copied at once.
    const onRawData = (chunk: Uint8Array): void => void chunks.push(Buffer.from(chunk));
    await this.engine.execProtocolRawStream(request, { syncToFs: false, onRawData });
    return Buffer.concat(chunks);
  }

  private async forget(connection: number): Promise<void> {
    this.listeners.delete(connection);
    if (this.inTransaction !== connection) return;
    await this.execute(ROLLBACK);
    this.inTransaction = null;
  }

  private async answer(connection: number, request: Uint8Array): Promise<void> {
    const output = await this.statements.run(Buffer.from(request), (bytes) => this.execute(bytes));
    const answer: Buffer[] = [];
    const notifications: Buffer[] = [];
    let ready: Buffer | undefined;
    for (const { type, start, end } of wireMessages(output)) {
      const message = output.subarray(start, end);
      const command = type === "C" ? message.toString("latin1", HEADER_BYTES) : "";
      if (command === "LISTEN\0") this.listeners.add(connection);
      if (/^(ALTER|DROP) /.test(command)) this.statements.forgetAll();
      // After an error PGlite may say "ready" twice, and a client takes the second for its next query's.
      if (type === "Z") ready = message;
      else (type === "A" ? notifications : answer).push(message);
    }
    if (!ready) throw new Error("The embedded database stopped answering.");
    this.inTransaction = ready.toString("latin1", HEADER_BYTES) === "I" ? null : connection;
    this.reply({ connection, bytes: Buffer.concat([...answer, ready]) });
    if (notifications.length === 0) return;
    for (const listener of this.listeners) this.reply({ connection: listener, bytes: Buffer.concat(notifications) });
  }
}
