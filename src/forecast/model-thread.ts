import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Piscina } from "piscina";
import type * as model from "../model/index.js";
import { packagePath } from "../platform/package-path.js";

/** The model's functions that take up to seconds, which tablets must not wait for. */
type SlowWork = Pick<typeof model, "fitStore" | "backtest">;

// A thread stays for a while, since a warm one fits several times faster. An idle one keeps no process alive.
const threads = new Piscina({
  filename: packagePath("dist/src/model/index.js"),
  minThreads: 0,
  maxThreads: 2,
  idleTimeout: 20_000,
  execArgv: [],
});

export function runModel<Name extends keyof SlowWork>(
  name: Name,
  input: Parameters<SlowWork[Name]>[0],
): Promise<ReturnType<SlowWork[Name]>> {
  return threads.run(input, { name });
}

type Fit = SlowWork["fitStore"];

/** A larger store has new visits at every refit, and comparing its log would only hold up tablets. */
const MOST_CUSTOMERS_COMPARED = 1000;
const recentFits = new LRUCache<string, ReturnType<Fit>>({ max: 1000 });

/** Fits a store's model, unless a recent fit read just the same, as in a small store where nobody has come since. */
export async function fitModel(options: Parameters<Fit>[0]): Promise<ReturnType<Fit>> {
  if (options.histories.length > MOST_CUSTOMERS_COMPARED) return runModel("fitStore", options);
  // The day matters only for the visits that it leaves out.
  const asOf = Math.min(options.asOf, Math.max(0, ...options.histories.map((days) => days.at(-1) ?? 0)) + 1);
  const key = hash("sha256", JSON.stringify({ ...options, asOf }));
  const fit = recentFits.get(key) ?? (await runModel("fitStore", options));
  recentFits.set(key, fit);
  return fit;
}
