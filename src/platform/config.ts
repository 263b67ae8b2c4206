import { join, resolve } from "node:path";
import { z } from "zod";
import { Refusal } from "./errors.js";

const DEFAULT_DATA_FOLDER = "regulars-data";
const BACKUPS_KEPT = 14;

/** An embedded database with no folder lives in memory. */
export type Storage =
  { mode: "embedded"; folder: string | null } | { mode: "servers"; databaseUrl: string; redisUrl: string };

export interface BackupSettings {
  folder: string;
  /** How many backups the folder keeps. With none, there is no daily backup and no journal. */
  kept: number;
}

export interface Config {
  storage: Storage;
  logLevel: string;
  /** Where customers' phones and the providers reach this installation, with no slash at the end. */
  publicUrl?: string;
  /** Where commands reach a running server, in servers mode. */
  serverUrl?: string;
  adminToken?: string;
  metricsToken?: string;
  /** For the stored secrets. The first seals, and the others only open. */
  secretKeys?: string[];
  /** Where a key is kept if none is given. Left out for a database that is thrown away. */
  keyFile?: string;
  /** The proxies whose X-Forwarded headers are believed: addresses, ranges, or names such as "loopback". */
  trustedProxies?: string[];
  /** Left out for a database that is thrown away. */
  backups?: BackupSettings;
  /** Takes the place of every store's own SMTP server. */
  mail?: { url: string; from: string };
  /** The variables that end in _API_URL. Each channel has one, which sends its SDK's requests to a stand-in. */
  apiUrls?: Record<string, string | undefined>;
}

const url = (protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> =>
  z.url({ protocol, error: `must be a URL such as ${example}` }).optional();

const token = z
  .string()
  .regex(/^[!-~]{24,}$/, "must be at least 24 characters, with no spaces")
  .optional();

const proxy = z.union([z.enum(["loopback", "uniquelocal"]), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
const proxies = z
  .string()
  .transform((list) => list.split(",").map((item) => item.trim()))
  .refine(
    (items) => items.every((item) => proxy.safeParse(item).success && !item.endsWith("/0")),
    "must list addresses, ranges such as 10.0.0.0/8, loopback or uniquelocal, with commas between",
  );

const environment = z
  .object({
    DATABASE_URL: url(/^postgres(ql)?$/, "postgresql://user:password@localhost/regulars"),
    REDIS_URL: url(/^rediss?$/, "redis://localhost:6379"),
    PUBLIC_URL: url(/^https?$/, "https://stamps.example.com"),
    REGULARS_URL: url(/^https?$/, "http://127.0.0.1:3000"),
    REGULARS_DATA: z.string().default(DEFAULT_DATA_FOLDER),
    REGULARS_ADMIN_TOKEN: token,
    REGULARS_METRICS_TOKEN: token,
    REGULARS_SECRET_KEY: z
      .string()
      .regex(/^[^\s,]{32,}(,[^\s,]{32,})*$/, "must be at least 32 characters, with no spaces; commas part several keys")
      .optional(),
    REGULARS_BACKUPS: z.string().optional(),
    REGULARS_BACKUPS_KEPT: z
      .string()
      .regex(/^\d{1,4}$/, "must be a whole number")
      .transform(Number)
      .optional(),
    TRUST_PROXY: proxies.optional(),
    SMTP_URL: url(/^smtps?$/, "smtps://user:password@mail.example.com"),
    MAIL_FROM: z.string().optional(),
    LOG_LEVEL: z
      .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
      .default("info"),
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
  const folder = resolve(dataFolder ?? env.REGULARS_DATA);
  // A PostgreSQL server usually has backups of its own, so ours start when they are given a place.
  const keptByDefault = env.DATABASE_URL && !env.REGULARS_BACKUPS ? 0 : BACKUPS_KEPT;
  return {
    storage:
      env.DATABASE_URL && env.REDIS_URL
        ? { mode: "servers", databaseUrl: env.DATABASE_URL, redisUrl: env.REDIS_URL }
        : { mode: "embedded", folder },
    logLevel: env.LOG_LEVEL,
    publicUrl: env.PUBLIC_URL?.replace(/\/+$/, ""),
    serverUrl: env.REGULARS_URL?.replace(/\/+$/, ""),
    adminToken: env.REGULARS_ADMIN_TOKEN,
    metricsToken: env.REGULARS_METRICS_TOKEN,
    secretKeys: env.REGULARS_SECRET_KEY?.split(","),
    keyFile: join(folder, "secret.key"),
    trustedProxies: env.TRUST_PROXY,
    backups: {
      folder: resolve(env.REGULARS_BACKUPS ?? join(folder, "backups")),
      kept: env.REGULARS_BACKUPS_KEPT ?? keptByDefault,
    },
    mail: env.SMTP_URL && env.MAIL_FROM ? { url: env.SMTP_URL, from: env.MAIL_FROM } : undefined,
    apiUrls: Object.fromEntries(
      Object.entries(variables).filter(([name, value]) => value && name.endsWith("_API_URL")),
    ),
  };
}

export function apiUrlIn({ apiUrls }: Config, variable: string): string | undefined {
  const parsed = url(/^https?$/, "http://127.0.0.1:4010").safeParse(apiUrls?.[variable]);
  if (!parsed.success) throw new Refusal(`${variable} ${parsed.error.issues[0].message}.`);
  return parsed.data;
}

export function dataFolderOf(storage: Storage): string | null {
  return storage.mode === "embedded" ? storage.folder : null;
}
