import { z } from "zod";
import type { Account } from "../../generated/prisma/client.js";
import type { App } from "../../platform/app.js";
import { type Db, retryingRaces } from "../../platform/database/sql.js";
import { found, Refusal } from "../../platform/errors.js";
import { line } from "../../platform/fields.js";
import { lockStore, type Store } from "../store.js";
import { forgetGuesses } from "./guess-limits.js";
import { guessesAtLogin, hashPassword, loginField, newPassword } from "./passwords.js";
import { hashPin, pinField } from "./pins.js";
import { forgetTablets } from "./token-holders.js";

const MOST_ACCOUNTS = 200;

export const roleField = z.enum(["owner", "staff"]);
const name = line(60);

export const accountChangeSchema = z
  .strictObject({
    name,
    role: roleField,
    login: loginField.nullable(),
    password: newPassword,
    pin: pinField.nullable(),
  })
  .partial();
export const newAccountSchema = accountChangeSchema.extend({ name });
export const newOwnerSchema = z.strictObject({ name, login: loginField, password: newPassword, pin: pinField });

export const accountViewSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  role: roleField,
  login: z.string().nullable(),
  hasPin: z.boolean(),
});

export type AccountChange = z.output<typeof accountChangeSchema>;
export type NewOwner = z.output<typeof newOwnerSchema>;
export type AccountView = z.output<typeof accountViewSchema>;

type AccountFields = Omit<Account, "id" | "storeId">;

const NOBODY: AccountFields = { name: "", role: "staff", login: null, passwordHash: null, pinHash: null };

function viewOf({ id, name, role, login, pinHash }: Account): AccountView {
  return { id, name, role, login, hasPin: pinHash !== null };
}

export async function listAccounts(app: App, storeId: string): Promise<AccountView[]> {
  return (await app.db.account.findMany({ where: { storeId }, orderBy: [{ role: "asc" }, { name: "asc" }] })).map(
    viewOf,
  );
}

export async function checkLoginIsFree(db: Db, login: string): Promise<void> {
  if (await db.account.count({ where: { login } }))
    throw new Refusal("login: this one is taken.", "conflict", "login-taken");
}

async function checkAccount(tx: Db, storeId: string, old: AccountFields, account: AccountFields): Promise<void> {
  const { role, login, passwordHash, pinHash } = account;
  if (!login !== !passwordHash)
    throw new Refusal("Give a login and a password together.", "invalid", "login-needs-password");
  if (role === "owner" && !login)
    throw new Refusal("An owner needs a login and a password.", "invalid", "login-needs-password");
  if (login && login !== old.login) await checkLoginIsFree(tx, login);
  if (pinHash && pinHash !== old.pinHash && (await tx.account.count({ where: { storeId, pinHash } }))) {
    throw new Refusal("pin: somebody else here has this one.", "conflict", "pin-taken");
  }
  if (role !== "owner") await checkOwnerRemains(tx, storeId, old);
}

async function checkOwnerRemains(tx: Db, storeId: string, leaving: AccountFields): Promise<void> {
  if (leaving.role === "owner" && (await tx.account.count({ where: { storeId, role: "owner" } })) === 1) {
    throw new Refusal("This is the store's only owner. Make somebody else an owner first.", "conflict", "last-owner");
  }
}

/**
 * Adds an account, or changes the one with this id. A new password, or none, signs its holder out everywhere
 * but in `keptSession`, and voids the links that would reset it.
 */
export async function saveAccount(
  app: App,
  store: Store,
  { id, pin, password, ...change }: AccountChange & { id?: string },
  keptSession = "",
): Promise<AccountView> {
  const storeId = store.id;
  const secrets: Partial<AccountFields> = {
    ...(pin !== undefined && { pinHash: pin && hashPin(store, pin) }),
    ...(change.login === null && { passwordHash: null }),
    ...(password && { passwordHash: await hashPassword(password) }),
  };
  const save = async (tx: Db): Promise<Account> => {
    await lockStore(app, tx, storeId);
    const old = id ? found(await tx.account.findFirst({ where: { id, storeId } }), "account") : NOBODY;
    const data = { ...old, ...change, ...secrets, storeId };
    await checkAccount(tx, storeId, old, data);
    if (!id) {
      if ((await tx.account.count({ where: { storeId } })) >= MOST_ACCOUNTS) {
        throw new Refusal(`A store has at most ${MOST_ACCOUNTS} accounts.`, "conflict");
      }
      return tx.account.create({ data });
    }
    if (data.passwordHash !== old.passwordHash) {
      await tx.session.deleteMany({ where: { accountId: id, ...(data.login && { tokenHash: { not: keptSession } }) } });
      await tx.link.deleteMany({ where: { accountId: id } });
    }
    return tx.account.update({ where: { id }, data });
  };
  const account = await retryingRaces(() => app.db.$transaction(save));
  if (password && account.login) await forgetGuesses(app, guessesAtLogin(account.login));
  forgetTablets(app);
  return viewOf(account);
}

export async function removeAccount(app: App, storeId: string, id: string): Promise<void> {
  await app.db.$transaction(async (tx) => {
    await lockStore(app, tx, storeId);
    await checkOwnerRemains(tx, storeId, found(await tx.account.findFirst({ where: { id, storeId } }), "account"));
    await tx.account.delete({ where: { id } });
  });
  forgetTablets(app);
}
