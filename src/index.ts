import type { IncomingMessage, ServerResponse } from "node:http";
import { readConfig } from "./platform/config.js";
import { startService } from "./service.js";

// The package's public types. They name nothing but Node's own, so that a caller needs no other type packages.

export interface RegularsOptions {
  /** The folder of the embedded database. */
  data?: string;
  /** The settings, named as environment variables. The process's own are not read: its DATABASE_URL is not ours. */
  env?: Record<string, string | undefined>;
  /** False leaves the forecasts and the texts to `regulars worker`. */
  workers?: boolean;
}

export interface Address {
  host: string;
  port: number;
}

export interface Regulars {
  /** Answers a request to the API or the pages. Its body must not have been read. */
  handle(request: IncomingMessage, response: ServerResponse): void;
  /** Serves `handle` at an address of its own, and gives its URL. It can be called for several addresses. */
  listen(address: Address): Promise<string>;
  /** Makes stores and acts for any of them. It is new at each start unless REGULARS_ADMIN_TOKEN is set. */
  adminToken: string;
  /** Lets the requests and jobs under way finish, then closes the database. */
  close(): Promise<void>;
}

/** Starts all that `regulars serve` runs, inside the caller's process. */
export async function openRegulars({ data, env = {}, workers = true }: RegularsOptions = {}): Promise<Regulars> {
  return startService(readConfig(env, data), { workers });
}
