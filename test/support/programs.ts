import { onTestFinished } from "vitest";
import { launch, MAIN } from "./command.js";

/** Starts a Node program that prints its URL, and ends it with the test. */
export function startProgram(args, env) {
  const program = launch(args, env);
  onTestFinished(() => program.stop("SIGKILL"));
  return program.started;
}

export const startRegulars = (args, env) => startProgram([MAIN, ...args, "--port", "0"], env);
