import { Duplex } from "node:stream";
import { wireMessage, wireMessages } from "./wire.js";

const SIGNED_IN = Buffer.concat([wireMessage("R", "\0\0\0\0"), wireMessage("Z", "I")]);

/** Stands in for node-postgres's TCP socket. It passes on whole requests only, so that none is cut by another's. */
export class MemorySocket extends Duplex {
  private started = false;
  private unsent = Buffer.alloc(0);

  constructor(private readonly send: (request: Uint8Array | null) => void) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    if (this.started) this.forward(Buffer.concat([this.unsent, ...writes.map(({ chunk }) => chunk)]));
    else this.push(SIGNED_IN);
    this.started = true;
    done();
  }

  private forward(bytes: Buffer): void {
    let sent = 0;
    for (const { type, end } of wireMessages(bytes)) {
      // Terminate would end the session for everyone.
      if (type === "X") return void this.destroy();
      if (type !== "S" && type !== "Q") continue;
      this.send(new Uint8Array(bytes.subarray(sent, end)));
      sent = end;
    }
    this.unsent = Buffer.from(bytes.subarray(sent));
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.send(null);
    done(error);
  }
}
