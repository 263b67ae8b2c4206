import { setImmediate as letRequestsIn } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { BACKGROUND_MARK } from "../database/background.js";
import { PreparedStatements } from "./prepared-statements.js";
import { HEADER_BYTES, type Packet, wireMessage, wireMessages } from "./wire.js";

const ROLLBACK = wireMessage("Q", "ROLLBACK\0");

function isBackground({ bytes }: Packet): boolean {
  return bytes !== null && Buffer.from(bytes.subarray(0, 64)).includes(BACKGROUND_MARK);
}

/**
 * Lets many connections take turns at PGlite's single session. One that is in a transaction keeps its turn.
 * After a background statement the others of its kind go to the back, so a tablet waits for one at most.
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
