import { once } from "node:events";
import { Duplex } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { messageOf } from "../errors.js";
import { packagePath } from "../package-path.js";
import { type Packet, wireMessage, wireMessages } from "./wire.js";

const SIGNED_IN = Buffer.concat([wireMessage("R", "\0\0\0\0"), wireMessage("Z", "I")]);

/** Stands in for node-postgres's TCP socket. It passes on whole requests only, so that none is cut by another's. */
class MemorySocket extends Duplex {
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

const RESTART_AFTER_MS = 2000;

/**
 * PGlite's thread, and connections to it. An engine that breaks, as on a full disk, is started again until it
 * recovers from its log. Meanwhile connections fail, as they would with a server that is down.
 */
export class EngineThread {
  private readonly sockets = new Map<number, MemorySocket>();
  private connections = 0;
  private thread: Worker | null = null;
  private failure = new Error("The embedded database is closed.");
  private restarting: Promise<void> | null = null;
  private isClosing = false;

  /** Without a folder, the database lives in memory. */
  constructor(private readonly folder: string | null) {}

  async start(): Promise<void> {
    const thread = new Worker(packagePath("dist/src/platform/embedded/thread.js"), {
      workerData: this.folder,
      execArgv: [],
    });
    await once(thread, "message");
    thread.on("message", ({ connection, bytes }: Packet) => this.sockets.get(connection)?.push(bytes));
    thread.once("error", (error) => {
      this.thread = null;
      this.failure = new Error(`The embedded database stopped: ${messageOf(error)}`);
      for (const socket of this.sockets.values()) socket.destroy(this.failure);
      if (this.folder !== null) this.restarting = this.restart();
    });
    this.thread = thread;
  }

  private async restart(): Promise<void> {
    while (!this.thread && !this.isClosing) {
      await pause(RESTART_AFTER_MS);
      await this.start().catch((error: unknown) => {
        this.failure = new Error(`The embedded database cannot start: ${messageOf(error)}`);
      });
    }
  }

  readonly connect = (): MemorySocket => {
    const connection = ++this.connections;
    const socket = new MemorySocket((bytes) => {
      if (!bytes) this.sockets.delete(connection);
      if (this.thread) this.thread.postMessage({ connection, bytes } satisfies Packet);
      else socket.destroy(this.failure);
    });
    this.sockets.set(connection, socket);
    return socket;
  };

  async close(): Promise<void> {
    this.isClosing = true;
    await this.restarting;
    if (!this.thread) return;
    this.thread.postMessage("close");
    await once(this.thread, "exit");
  }
}
