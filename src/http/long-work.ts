import { PassThrough } from "node:stream";
import type { FastifyReply } from "fastify";
import { Refusal } from "../platform/errors.js";
import type { Log } from "../platform/log.js";
import type { Watcher } from "../visits/imports/walk-file.js";
import { JSON_LINES } from "./headers.js";
import { type Problem, problem, problemOfRefusal } from "./problems.js";

export type WorkEvent<Result> = { progress: number } | { result: Result } | { problem: Problem };

/** Proxies and clients give up on an answer that stays silent. */
const HEARTBEAT_MS = 15_000;

/** Answers with the work's result, and before it with its progress if the caller asks. Hanging up stops the work. */
export async function answerLongWork<Result>(
  reply: FastifyReply,
  log: Log,
  work: (watcher: Watcher) => Promise<Result>,
): Promise<FastifyReply> {
  const hangUp = new AbortController();
  const { signal } = hangUp;
  reply.raw.once("close", () => hangUp.abort(new Refusal("The caller hung up.")));
  if (!reply.request.headers.accept?.includes(JSON_LINES)) return reply.send(await work({ signal }));

  const lines = new PassThrough();
  const send = (event: WorkEvent<Result>): void => void lines.write(`${JSON.stringify(event)}\n`);
  let done = 0;
  const progress = (share: number): void => {
    const hundredths = Math.floor(share * 100) / 100;
    if (hundredths <= done) return;
    done = hundredths;
    send({ progress: done });
  };
  const heartbeat = setInterval(() => send({ progress: done }), HEARTBEAT_MS);
  send({ progress: done });
  reply.type(JSON_LINES).header("x-accel-buffering", "no").send(lines);
  try {
    send({ result: await work({ signal, progress }) });
  } catch (err) {
    if (!(err instanceof Refusal)) log.error({ err, route: reply.request.routeOptions.url }, "request failed");
    send({
      problem: err instanceof Refusal ? problemOfRefusal(err) : problem(500, "Something went wrong on our side."),
    });
  } finally {
    clearInterval(heartbeat);
    lines.end();
  }
  return reply;
}
