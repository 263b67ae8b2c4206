import { resolve } from "node:path";
import { z } from "zod";
import { Refusal } from "./errors.js";

export const DEFAULT_DATA_FOLDER = "regulars-data";

/** An embedded database with no folder lives in memory. */
export type Storage =
  { mode: "embedded"; folder: string | null } | { mode: "servers"; databaseUrl: string; redisUrl: string };

export interface Config {
  storage: Storage;
  logLevel: string;
  /** Where customers' phones and Twilio reach this installation, with no slash at the end. */
  publicUrl?: string;
  /** Where commands reach a running server, in servers mode. */
  serverUrl?: string;
  adminToken?: string;
  /** Takes the place of every store's own SMTP server. */
  mail?: { url: string; from: string };
  /** Sends the Twilio SDK's requests to a stand-in. */
  twilioUrl?: string;
}

const url = (protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> =>
  z.url({ protocol, error: `must be a URL such as ${example}` }).optional();

const environment = z
  .object({
    DATABASE_URL: url(/^postgres(ql)?$/, "postgresql://user:password@localhost/regulars"),
    REDIS_URL: url(/^rediss?$/, "redis://localhost:6379"),
    PUBLIC_URL: url(/^https?$/, "https://stamps.example.com"),
    REGULARS_URL: url(/^https?$/, "http://127.0.0.1:3000"),
    REGULARS_DATA: z.string().default(DEFAULT_DATA_FOLDER),
    REGULARS_ADMIN_TOKEN: z.string().min(24, "must be at least 24 characters").optional(),
    SMTP_URL: url(/^smtps?$/, "smtps://user:password@mail.example.com"),
    MAIL_FROM: z.string().optional(),
    TWILIO_API_URL: url(/^https?$/, "http://127.0.0.1:4010"),
    LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  })
  .refine((env) => !env.DATABASE_URL === !env.REDIS_URL, "Set both DATABASE_URL and REDIS_URL, or neither")
  .refine((env) => !env.SMTP_URL === !env.MAIL_FROM, "Set both SMTP_URL and MAIL_FROM, or neither");

export function readConfig(variables: NodeJS.ProcessEnv, dataFolder?: string): Config {
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (!parsed.success) {
    throw new Refusal(parsed.error.issues.map(({ path, message }) => `${[...path, message].join(" ")}.`).join(" "));
  }
  const env = parsed.data;
  if (env.DATABASE_URL && dataFolder) {
    throw new Refusal(
      "--data names a folder for the embedded database, but DATABASE_URL is set. Use one or the other.",
    );
  }
  return {
    storage:
      env.DATABASE_URL && env.REDIS_URL
        ? { mode: "servers", databaseUrl: env.DATABASE_URL, redisUrl: env.REDIS_URL }
        : { mode: "embedded", folder: resolve(dataFolder ?? env.REGULARS_DATA) },
    logLevel: env.LOG_LEVEL,
    publicUrl: env.PUBLIC_URL?.replace(/\/+$/, ""),
    serverUrl: env.REGULARS_URL?.replace(/\/+$/, ""),
    adminToken: env.REGULARS_ADMIN_TOKEN,
    mail: env.SMTP_URL && env.MAIL_FROM ? { url: env.SMTP_URL, from: env.MAIL_FROM } : undefined,
    twilioUrl: env.TWILIO_API_URL,
  };
}

export function dataFolderOf(storage: Storage): string | null {
  return storage.mode === "embedded" ? storage.folder : null;
}
