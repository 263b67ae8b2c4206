import { execFile, spawn } from "node:child_process";
import { packagePath } from "../../src/platform/package-path.js";
import { stopProcess, untilPrinted } from "./servers.js";

export const MAIN = packagePath("dist/src/cli/main.js");
const LOOPBACK_URL = /http:\/\/127\.0\.0\.1:\d+(?=\D)/;

/** Runs the built `regulars` command to its end, with only these environment variables. */
export function regulars(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [MAIN, ...args], { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Runs a Node program and keeps what it prints. `started` resolves to it once it has printed its URL. */
export function launch(args, env) {
  const child = spawn(process.execPath, args, { env });
  const program = { child, url: "", stdout: "", stderr: "", stop: (signal) => stopProcess(child, signal) };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (chunk) => {
      program[stream] += chunk;
    });
  }
  program.started = untilPrinted(child, LOOPBACK_URL).then(([url]) => Object.assign(program, { url }));
  return program;
}

/** Starts `regulars serve` as a process of its own, and resolves once it is ready. */
export const startServer = (env, port = 0) => launch([MAIN, "serve", "--port", `${port}`], env).started;
