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
