import { execFile, spawn } from "node:child_process";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { stopProcess, untilPrinted } from "./servers.js";

const MAIN = resolve("dist/src/cli/main.js");

/** Runs the built command to its end, with no environment but `env`. */
export function regulars(args, env) {
  return new Promise((done) => {
    execFile(process.execPath, [MAIN, ...args], { env }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Starts a Node program that prints its URL, and ends it with the test. */
export async function startProgram(args, env) {
  const child = spawn(process.execPath, args, { env });
  onTestFinished(() => stopProcess(child, "SIGKILL"));
  const program = { child, url: "", stderr: "" };
  child.stderr.on("data", (chunk) => {
    program.stderr += chunk;
  });
  [program.url] = await untilPrinted(child, /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  return program;
}

export const startRegulars = (args, env) => startProgram([MAIN, ...args, "--port", "0"], env);
