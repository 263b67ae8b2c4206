import { spawn } from "node:child_process";
import { onTestFinished } from "vitest";
import { MAIN } from "./command.js";
import { stopProcess, untilPrinted } from "./servers.js";

/** Starts a Node program that prints its URL, keeps its log, and ends it with the test. */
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
