import { readConfig } from "./platform/config.js";
import type { Regulars, RegularsOptions } from "./service/regulars.js";
import { startService } from "./service/start.js";

export type { Address, Regulars, RegularsOptions } from "./service/regulars.js";

/** Starts all that `regulars serve` runs, inside the caller's process. */
export async function openRegulars({ data, env = {}, workers = true }: RegularsOptions = {}): Promise<Regulars> {
  return startService(readConfig(env, data), { workers });
}
