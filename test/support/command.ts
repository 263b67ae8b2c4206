import { execFile, spawn } from "node:child_process";
import { packagePath } from "../../src/platform/package-path.js";
import { stopProcess, untilPrinted } from "./servers.js";

export const MAIN = packagePath("dist/src/cli/main.js");

/** Runs the built `regulars` command to its end, with only these environment variables. */
export function regulars(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Starts `regulars serve` as a process of its own, and resolves once it is ready. */
export async function startServer(env, port = 0) {
  const child = spawn(process.execPath, [MAIN, "serve", "--port", `${port}`], { env });
  const [, url] = await untilPrinted(child, /running at (http:[\d/.:]+\d)/);
  return { url, child, stop: (signal) => stopProcess(child, signal) };
}
