import { LRUCache } from "lru-cache";
import { type DestinationStream, destination, type LogFn, type Logger, levels, pino, stdTimeFunctions } from "pino";
import { MINUTE } from "./clock.js";
import { messageOf } from "./errors.js";

export type Log = Logger;

function maskNumbers(text: string): string {
  return text.replace(/\+?\d{3,}(\d{4})/g, "…$1");
}

/** Such as the password in the URL of a database or a mail server. */
function maskCredentials(text: string): string {
  return text.replace(/(?<=:\/\/)[^\s/]*@/g, "…@");
}

/** An error is never logged whole: a provider's carry the credentials, and the database's may quote a phone number. */
function describeError(error: unknown): { message: string; stack?: string } {
  const stack = error instanceof Error ? error.stack?.split("\n").filter((line) => /^\s+at /.test(line)) : undefined;
  return { message: maskNumbers(maskCredentials(messageOf(error))), stack: stack?.join("\n") };
}

/** While Redis is away, every connection warns at every try. The same warning is written once a minute. */
function withoutRepeats(): (this: Log, parts: Parameters<LogFn>, write: LogFn, level: number) => void {
  const recent = new LRUCache<string, true>({ max: 1000, ttl: MINUTE });
  return function (parts, write, level): void {
    if (level === levels.values.warn) {
      const key = JSON.stringify(parts, (_, value: unknown) => (value instanceof Error ? messageOf(value) : value));
      if (recent.has(key)) return;
      recent.set(key, true);
    }
    write.apply(this, parts);
  };
}

/** JSON lines, on standard error unless told otherwise. */
export function createLog(level: string, stream: DestinationStream = destination(2)): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (name) => ({ level: name }) },
      hooks: { logMethod: withoutRepeats() },
      serializers: { err: describeError },
    },
    stream,
  );
}
