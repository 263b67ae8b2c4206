import type { Transporter } from "nodemailer";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { line } from "../platform/fields.js";
import type { Store } from "../stores/store.js";

export const mailServerSchema = z.strictObject({
  host: z.hostname(),
  port: z.int().min(1).max(65_535).default(587),
  user: line(254).optional(),
  password: line(500).optional(),
  from: z.email().max(254),
});

export type MailServer = z.output<typeof mailServerSchema>;

const IMPLICIT_TLS_PORT = 465;
const TIME_OUT_MS = 20_000;

/** It matters only if the store's own server is the one in use. */
export function hasLostMailPassword(app: App, store: Store): boolean {
  return app.config.mail === undefined && store.lostSecrets.includes("mail");
}

export function canMail(app: App, store: Store): boolean {
  const hasServer = app.config.mail !== undefined || store.row.mail !== null;
  return store.settings.ownerEmail !== null && hasServer && !hasLostMailPassword(app, store);
}

function transportOf({ host, port, user, password }: MailServer): object {
  const auth = user === undefined ? undefined : { user, pass: password };
  // A password never travels in the clear.
  return { host, port, secure: port === IMPLICIT_TLS_PORT, requireTLS: auth !== undefined, auth };
}

function transportAt(url: string): object {
  const { username, password } = new URL(url);
  // Nodemailer lets nothing in the URL's query switch this off.
  return { url, ...((username || password) && { requireTLS: true }) };
}

/** The installation's mail server, if it has one, takes the place of the store's. */
async function connect(app: App, store: Store): Promise<Transporter> {
  const { createTransport } = await import("nodemailer");
  const shared = app.config.mail;
  const timeOuts = { connectionTimeout: TIME_OUT_MS, greetingTimeout: TIME_OUT_MS, socketTimeout: TIME_OUT_MS };
  return createTransport({
    ...(shared ? transportAt(shared.url) : transportOf(store.row.mail as MailServer)),
    ...timeOuts,
  });
}

/** Throws unless the server answers and accepts the password. */
export async function checkMailServer(app: App, store: Store): Promise<void> {
  await (await connect(app, store)).verify();
}

/** To the owner. */
export async function sendMail(
  app: App,
  store: Store,
  mail: { subject: string; text: string; html?: string },
): Promise<void> {
  await (await connect(app, store)).sendMail({
    ...mail,
    from: (app.config.mail ?? (store.row.mail as MailServer)).from,
    to: store.settings.ownerEmail ?? undefined,
  });
}
