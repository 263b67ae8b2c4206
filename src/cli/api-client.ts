import { createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { STORE_HEADER } from "../http/headers.js";
import type { Problem } from "../http/problems.js";
import { type Config, dataFolderOf, readConfig } from "../platform/config.js";
import { tryLockAndRelease } from "../platform/embedded/folder-lock.js";
import { readServerFile, type ServerAddress } from "../platform/embedded/server-file.js";
import { Refusal } from "../platform/errors.js";
import { newToken } from "../platform/tokens.js";
import type { StoreSummary } from "../reports/store-overview.js";
import type { DataOptions, StoreOptions } from "./options.js";

const WAIT_STEP_MS = 200;
const MOST_WAIT_STEPS = 150;

/** The HTTP API, as the admin. */
export class ApiClient {
  constructor(
    private readonly server: ServerAddress,
    private readonly storeId?: string,
  ) {}

  forStore(storeId: string): ApiClient {
    return new ApiClient(this.server, storeId);
  }

  /** Throws what the server refuses. */
  async fetch(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Response> {
    const { url, adminToken } = this.server;
    const headers = {
      ...init.headers,
      authorization: `Bearer ${adminToken}`,
      ...(this.storeId && { [STORE_HEADER]: this.storeId }),
    };
    const response = await fetch(url + path, { ...init, headers }).catch((error: Error) => {
      throw new Error(
        `The server at ${url} did not answer: ${(error.cause as Error | undefined)?.message ?? error.message}`,
      );
    });
    if (response.ok) return response;
    const { detail } = (await response.json().catch(() => ({}))) as Partial<Problem>;
    // Such as a proxy's page while the server behind it is down.
    if (!detail) throw new Error(`${url} answered with status ${response.status}, but not as Regulars does.`);
    throw response.status < 500 ? new Refusal(detail) : new Error(detail);
  }

  async call<Result>(method: string, path: string, body?: object): Promise<Result> {
    const content = body && { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await this.fetch(path, { method, ...content });
    return (response.status === 204 ? undefined : await response.json()) as Result;
  }
}

async function findRunningServer({ storage, serverUrl, adminToken }: Config): Promise<ServerAddress | null> {
  if (serverUrl) {
    if (!adminToken) throw new Refusal("REGULARS_URL needs REGULARS_ADMIN_TOKEN, the same as the server's.");
    return { url: serverUrl, adminToken };
  }
  const folder = dataFolderOf(storage);
  if (folder === null) return null;
  // The folder may be held by a server that is still starting, or by another command.
  for (let steps = 0; steps < MOST_WAIT_STEPS && !tryLockAndRelease(folder); steps++) {
    const address = readServerFile(folder);
    if (address) return address;
    await pause(WAIT_STEP_MS);
  }
  return null;
}

/** Works through the running server if there is one, and otherwise through one of its own that has no workers. */
export async function withApi(options: DataOptions, work: (api: ApiClient) => Promise<void>): Promise<void> {
  const config = readConfig(process.env, options.data);
  const running = await findRunningServer(config);
  if (running) return work(new ApiClient(running));

  const [{ openApp }, { buildServer }] = await Promise.all([import("../platform/app.js"), import("../http/server.js")]);
  const app = await openApp(config);
  const adminToken = newToken("admin");
  const server = await buildServer(app, adminToken);
  try {
    await work(new ApiClient({ url: await server.listen({ host: "127.0.0.1", port: 0 }), adminToken }));
  } finally {
    // After a download is cut short, fetch leaves a spare connection that closing would wait a minute for.
    server.server.closeAllConnections();
    await server.close();
    await app.close();
  }
}

/** Keeps a command that is run in the wrong folder from making an empty database there. */
export function requireData(options: DataOptions): void {
  const { storage, serverUrl } = readConfig(process.env, options.data);
  const folder = dataFolderOf(storage);
  if (serverUrl || folder === null || existsSync(folder)) return;
  throw new Refusal(`There is no data in ${folder}. Name its folder with --data, or start with \`regulars serve\`.`);
}

/** A demo shop counts only while there is no real store. */
async function onlyStore(api: ApiClient): Promise<string> {
  const all = await api.call<StoreSummary[]>("GET", "/v1/stores");
  const real = all.filter(({ demo }) => !demo);
  const stores = real.length > 0 ? real : all;
  if (stores.length === 0) throw new Refusal("There is no store yet. Make one with `regulars store create`.");
  if (stores.length > 1)
    throw new Refusal("There are several stores. Name one with --store; `regulars store list` shows them.");
  return stores[0].id;
}

export function withStore(options: StoreOptions, work: (api: ApiClient) => Promise<void>): Promise<void> {
  requireData(options);
  return withApi(options, async (api) => work(api.forStore(options.store ?? (await onlyStore(api)))));
}

/** Saves an answer in a file that only its owner can read, whole or not at all; or prints it if there is no file. */
export async function download(api: ApiClient, route: string, file?: string): Promise<void> {
  const body = (await api.fetch(route)).body ?? [];
  // A device or a pipe must be written to, not replaced.
  const draft = file && (!existsSync(file) || statSync(file).isFile()) ? `${file}.${process.pid}.part` : undefined;
  try {
    if (file) await pipeline(body, createWriteStream(draft ?? file, { mode: 0o600 }));
    else await pipeline(body, process.stdout, { end: false });
    if (file && draft) await rename(draft, file);
  } catch (error) {
    if (draft) await rm(draft, { force: true }).catch(() => {});
    const { code, syscall } = error as NodeJS.ErrnoException;
    // Such as `head`, which stops reading once it has enough.
    if (code === "EPIPE") return;
    throw syscall === "open" ? new Refusal(`${file} cannot be written (${code}).`) : error;
  }
}
