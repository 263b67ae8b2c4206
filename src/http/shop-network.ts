import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { BlockList } from "node:net";
import { networkInterfaces } from "node:os";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type App, perApp } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import type { Store } from "../stores/store.js";
import { isHttps } from "./session-cookie.js";

/** How soon a new address from the router, or a switch thrown in another process, is noticed. */
const SYNC_EVERY_MS = 10_000;

export const shopNetworkSchema = z.object({
  enabled: z.boolean(),
  switchable: z.boolean().describe("False if the server was told to listen beyond this computer anyway"),
  addresses: z
    .array(z.string())
    .describe("Where a tablet finds the server; empty if this computer is on no such network"),
});

export type ShopNetworkView = z.output<typeof shopNetworkSchema>;

/** The server's own listener: the host that it was given, its URL, and what answers its requests. */
export interface Listening {
  host: string;
  url: string;
  handle: RequestListener;
}

const PRIVATE = new BlockList();
PRIVATE.addSubnet("192.168.0.0", 16);
PRIVATE.addSubnet("10.0.0.0", 8);
PRIVATE.addSubnet("172.16.0.0", 12);

/** Never an address that the internet can reach. Those of containers' and virtual machines' bridges are left out. */
export function privateAddresses(interfaces = networkInterfaces()): string[] {
  return Object.entries(interfaces)
    .filter(([name]) => !/^(docker|br-|veth|virbr|vmnet|vEthernet)/.test(name))
    .flatMap(([, addresses = []]) => addresses)
    .filter(({ family, address }) => family === "IPv4" && PRIVATE.check(address))
    .map(({ address }) => address);
}

const isLoopback = (host: string): boolean => /^(127\.|::1$|\[::1\]$|localhost$)/.test(host);

/** Listens on this computer's private addresses too, on the server's own port, while some store wants that. */
class ShopNetwork {
  private readonly listeners = new Map<string, Server>();
  private readonly carriedSockets = new WeakSet<object>();
  private server?: Listening & { port: number; findAddresses: () => string[] };
  private switchable = false;
  private syncing = Promise.resolve();

  constructor(private readonly app: App) {}

  /** Returns the function that stops it. */
  async start(listening: Listening, findAddresses: () => string[] = privateAddresses): Promise<() => Promise<void>> {
    const { host, url } = listening;
    this.switchable = isLoopback(host);
    const isOneAddress = !this.switchable && host !== "0.0.0.0" && host !== "::";
    const { port, hostname } = new URL(url);
    this.server = {
      ...listening,
      port: Number(port || 80),
      findAddresses: isOneAddress ? () => [hostname] : findAddresses,
    };
    await this.sync();
    const timer = setInterval(() => this.sync(), SYNC_EVERY_MS).unref();
    return () => {
      clearInterval(timer);
      this.switchable = false;
      return this.sync();
    };
  }

  /** Undefined in a server that a command runs for itself, or that is mounted in another. */
  get serverUrl(): string | undefined {
    return this.server?.url;
  }

  sync(): Promise<void> {
    this.syncing = this.syncing
      .then(() => this.matchListeners())
      .catch((error) => this.app.log.warn({ err: error }, "could not listen on the shop's network"));
    return this.syncing;
  }

  private async matchListeners(): Promise<void> {
    if (!this.server) return;
    const { handle, port, findAddresses } = this.server;
    const isWanted = this.switchable && (await this.app.db.store.count({ where: { shopNetwork: true } })) > 0;
    const wanted = isWanted ? findAddresses() : [];
    for (const [address, listener] of this.listeners) {
      if (wanted.includes(address)) continue;
      // Requests under way get their answers; any that follow on the same connection are refused by `admit`.
      listener.close();
      this.listeners.delete(address);
    }
    const opening = wanted
      .filter((address) => !this.listeners.has(address))
      .map(async (address) => {
        const listener = createServer(handle).on("connection", (socket) => this.carriedSockets.add(socket.unref()));
        await once(listener.listen(port, address), "listening");
        this.listeners.set(address, listener);
      });
    await Promise.allSettled(opening);
    await Promise.all(opening);
  }

  carried(request: FastifyRequest): boolean {
    return this.carriedSockets.has(request.raw.socket);
  }

  /** One store's switch opens the way for that store alone. */
  admit(request: FastifyRequest, store: Store): void {
    if (!store.row.shopNetwork && this.carried(request)) {
      throw new Refusal(
        "This store does not let the shop's network in. Its owner can switch that on.",
        "forbidden",
        "shop-network-off",
      );
    }
  }

  view(isSwitchedOn: boolean): ShopNetworkView {
    const { switchable, server } = this;
    const enabled = switchable ? isSwitchedOn : server !== undefined;
    const hosts = switchable ? [...this.listeners.keys()] : (server?.findAddresses() ?? []);
    return { enabled, switchable, addresses: enabled ? hosts.map((host) => `http://${host}:${server?.port}`) : [] };
  }
}

export const shopNetworkOf = perApp((app) => new ShopNetwork(app));

/** Where another device reaches this server: as the caller did, unless that was through this computer's own name. */
export function addressForOthers(app: App, request: FastifyRequest): string {
  const asCalled = `${isHttps(request) ? "https" : "http"}://${request.host}`;
  if (!isLoopback(request.hostname)) return asCalled;
  return app.config.publicUrl ?? shopNetworkOf(app).view(request.store.row.shopNetwork).addresses[0] ?? asCalled;
}
