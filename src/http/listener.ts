import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6, type ListenOptions } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { Refusal } from "../platform/errors.js";
import { problem } from "./problems.js";

type Address = Pick<ListenOptions, "host" | "port">;

/** Longer than a proxy's usual minute, so that it never reuses a connection just as it closes. */
const KEEP_ALIVE_MS = 72_000;
const GRACE_MS = 10_000;

function explain(error: NodeJS.ErrnoException, { host, port }: Address): Error {
  const notHere = `${host} is not an address of this machine.`;
  const cause = {
    EADDRINUSE: `Port ${port} is in use. Choose another.`,
    EACCES: `This user may not listen on port ${port}. Choose one above 1023.`,
    EADDRNOTAVAIL: notHere,
    ENOTFOUND: notHere,
  }[error.code ?? ""];
  return cause ? new Refusal(cause) : error;
}

/** Every request comes through here, from our own listeners or a host's, so that closing can wait for them. */
export class Listener {
  private readonly servers: Server[] = [];
  private underWay = 0;
  private onEmpty: (() => void) | null = null;

  constructor(private readonly answer: RequestListener) {}

  private readonly leave = (): void => {
    if (--this.underWay === 0) this.onEmpty?.();
  };

  readonly handle = (request: IncomingMessage, response: ServerResponse): void => {
    if (this.onEmpty) {
      response.writeHead(503, { "content-type": "application/problem+json", connection: "close", "retry-after": "5" });
      response.end(JSON.stringify(problem(503, "The server is stopping. Try again.")));
      return;
    }
    this.underWay++;
    response.on("close", this.leave);
    this.answer(request, response);
  };

  async listen(address: Address): Promise<string> {
    // An import's upload may take longer than Node's five minutes.
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: 0 }, this.handle).listen(address);
    await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
      throw explain(error, address);
    });
    this.servers.push(server);
    const { address: bound, port } = server.address() as AddressInfo;
    const host = { "0.0.0.0": "127.0.0.1", "::": "::1" }[bound] ?? bound;
    return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  }

  async close(): Promise<void> {
    const empty = new Promise<void>((resolve) => {
      this.onEmpty = resolve;
    });
    for (const server of this.servers) server.close();
    if (this.underWay > 0) await Promise.race([empty, pause(GRACE_MS, undefined, { ref: false })]);
    for (const server of this.servers) server.closeAllConnections();
  }
}
