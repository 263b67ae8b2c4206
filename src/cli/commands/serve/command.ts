import { type Command, InvalidArgumentError } from "commander";
import { addDataOption } from "../../options.js";

export interface ServeOptions {
  host: string;
  port: number;
  data?: string;
  workers: boolean;
}

export interface WorkerOptions {
  host: string;
  port?: number;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 65535.");
}

export function addServeCommands(program: Command): void {
  const serve = program
    .command("serve")
    .description("run the API, the pages and the workers")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--port <number>", "the port to listen on", parsePort, 3000)
    .option("--no-workers", "leave the background work to `regulars worker`");
  addDataOption(serve).action(async (options: ServeOptions): Promise<void> => {
    await (await import("./run.js")).runServer(options);
  });

  program
    .command("worker")
    .description("run the workers alone (needs DATABASE_URL and REDIS_URL)")
    .option("--port <number>", "answer /healthz, /livez and /metrics on this port", parsePort)
    .option("--host <address>", "the address for that port", "127.0.0.1")
    .action(async (options: WorkerOptions): Promise<void> => {
      await (await import("./run.js")).runWorker(options);
    });
}
