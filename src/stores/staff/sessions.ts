import { z } from "zod";
import { MS_PER_DAY } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { hashToken, newToken } from "../../platform/tokens.js";
import { LANGUAGES } from "../settings.js";
import type { Store } from "../store.js";
import { roleField, saveAccount } from "./accounts.js";
import { limitingGuesses } from "./guess-limits.js";
import { guessesAtLogin, isPassword } from "./passwords.js";
import type { StoreCaller } from "./token-holders.js";

/** Counted from the last time that the dashboard was opened. */
export const SESSION_LASTS = 30 * MS_PER_DAY;

export const sessionViewSchema = z.object({
  role: roleField,
  account: z.object({ id: z.uuid(), name: z.string() }).nullable(),
  store: z.object({
    id: z.uuid(),
    name: z.string(),
    zone: z.string(),
    country: z.string(),
    language: z.enum(LANGUAGES),
    currency: z.string(),
    demo: z.boolean(),
  }),
});

export type SessionView = z.output<typeof sessionViewSchema>;

/** Who has proved that they may come in. A demo shop's visitor has no account. */
export interface Entrant {
  storeId: string;
  accountId: string | null;
}

export interface Session {
  token: string;
  accountId: string | null;
}

export async function startSession(app: App, { storeId, accountId }: Entrant): Promise<Session> {
  const now = app.clock.now();
  const token = newToken("session");
  await app.db.session.deleteMany({ where: { expiresAt: { lte: new Date(now) } } });
  await app.db.session.create({
    data: { tokenHash: hashToken(token), storeId, accountId, expiresAt: new Date(now + SESSION_LASTS) },
  });
  return { token, accountId };
}

export async function findSession(app: App, token: string): Promise<(StoreCaller & Entrant) | undefined> {
  const session = await app.db.session.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: new Date(app.clock.now()) } },
    include: { store: { select: { revision: true } }, account: { select: { role: true } } },
  });
  if (!session) return undefined;
  const { storeId, accountId, store, account } = session;
  return {
    role: account?.role ?? "owner",
    storeId,
    storeRevision: store.revision,
    accountId,
    tabletId: null,
    needsPin: false,
  };
}

export async function renewSession(app: App, { token }: Session): Promise<void> {
  const expiresAt = new Date(app.clock.now() + SESSION_LASTS);
  await app.db.session.updateMany({ where: { tokenHash: hashToken(token) }, data: { expiresAt } });
}

export async function endSession(app: App, { token }: Session): Promise<void> {
  await app.db.session.deleteMany({ where: { tokenHash: hashToken(token) } });
}

/** Without an account, the caller holds the owner's token or looks at a demo shop. */
export async function viewSession(app: App, store: Store, accountId: string | null): Promise<SessionView> {
  const account = accountId ? await app.db.account.findUnique({ where: { id: accountId } }) : null;
  const { id, name, zone, country, settings, row } = store;
  return {
    role: account?.role ?? "owner",
    account: account && { id: account.id, name: account.name },
    store: { id, name, zone, country, language: settings.language, currency: settings.currency, demo: row.sandbox },
  };
}

export function signIn(app: App, login: string, password: string, address: string): Promise<Entrant> {
  const limits = [guessesAtLogin(login), { subject: `sign-in from ${address}`, most: 50, minutes: 15 }];
  return limitingGuesses(app, limits, async () => {
    const account = await app.db.account.findUnique({ where: { login } });
    if (!(await isPassword(password, account?.passwordHash)) || !account) {
      throw new Refusal("The login or the password is wrong.", "unauthorized", "wrong-sign-in");
    }
    return { storeId: account.storeId, accountId: account.id };
  });
}

export async function changePassword(
  app: App,
  store: Store,
  session: Session | null,
  { current, password }: { current: string; password: string },
): Promise<void> {
  const account = session?.accountId ? await app.db.account.findUnique({ where: { id: session.accountId } }) : null;
  if (!session || !account?.login)
    throw new Refusal("Only somebody who signed in has a password to change.", "conflict");
  await limitingGuesses(app, [guessesAtLogin(account.login)], async () => {
    if (!(await isPassword(current, account.passwordHash)))
      throw new Refusal("current: this is not your password.", "invalid", "wrong-password");
  });
  await saveAccount(app, store, { id: account.id, password }, hashToken(session.token));
}
