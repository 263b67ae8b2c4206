import { z } from "zod";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { createStore, type NewStore } from "../create-store.js";
import { getStore, type Store } from "../store.js";
import { checkLoginIsFree, type NewOwner, saveAccount } from "./accounts.js";
import type { Entrant } from "./sessions.js";
import { findLink, issueLink, usingLink } from "./sign-in-links.js";

export const linkViewSchema = z.object({
  purpose: z.enum(["setup", "owner", "password", "demo"]),
  storeName: z.string().nullable(),
  login: z.string().nullable(),
});

export type LinkView = z.output<typeof linkViewSchema>;

export async function needsSetUp(app: App): Promise<boolean> {
  return (await app.db.store.findFirst({ where: { sandbox: false }, select: { id: true } })) === null;
}

/** The path of a link that opens a demo shop, makes a store's first owner, or resets a password: the owner's if no login is named. */
export async function issueSignInLink(app: App, store: Store, login?: string): Promise<string> {
  const storeId = store.id;
  if (store.row.sandbox && !login) return issueLink(app, { purpose: "demo", storeId });
  const accounts = await app.db.account.findMany({ where: { storeId, ...(login ? { login } : { role: "owner" }) } });
  if (accounts.length > 1) {
    throw new Refusal(`There are several owners. Name one's login: ${accounts.map((one) => one.login).join(", ")}.`);
  }
  if (accounts.length === 1) return issueLink(app, { purpose: "password", storeId, accountId: accounts[0].id });
  if (login) throw new Refusal(`Nobody in this store signs in as ${login}.`, "not-found");
  return issueLink(app, { purpose: "owner", storeId });
}

export async function viewLink(app: App, token: string): Promise<LinkView> {
  const { purpose, storeId, accountId } = await findLink(app, token);
  const account = accountId ? await app.db.account.findUnique({ where: { id: accountId } }) : null;
  const store = storeId && purpose !== "setup" ? await getStore(app, storeId) : null;
  return { purpose, storeName: store?.name ?? null, login: account?.login ?? null };
}

async function addOwner(app: App, storeId: string, owner: NewOwner): Promise<Entrant> {
  const { id } = await saveAccount(app, await getStore(app, storeId), { ...owner, role: "owner" });
  return { storeId, accountId: id };
}

/** Makes the first store and its owner, and clears away the demo shop that they looked at first. */
export async function setUpStore(app: App, token: string, details: NewStore, owner: NewOwner): Promise<Entrant> {
  return usingLink(app, await findLink(app, token, ["setup"]), async (links) => {
    await checkLoginIsFree(app.db, owner.login);
    const { id } = await createStore(app, details);
    // Nobody is shown the token of the tablet that a store starts with. This store's tablets will be paired.
    await app.db.tablet.deleteMany({ where: { storeId: id } });
    const entrant = await addOwner(app, id, owner);
    const demos = { in: links.flatMap(({ storeId }) => storeId ?? []) };
    await app.db.store.deleteMany({ where: { sandbox: true, id: demos } });
    await app.db.event.deleteMany({ where: { storeId: demos } });
    return entrant;
  });
}

export async function setUpOwner(app: App, token: string, owner: NewOwner): Promise<Entrant> {
  const link = await findLink(app, token, ["owner"]);
  return usingLink(app, link, () => addOwner(app, link.storeId as string, owner));
}

export async function resetPassword(app: App, token: string, password: string): Promise<Entrant> {
  const link = await findLink(app, token, ["password"]);
  const [storeId, accountId] = [link.storeId as string, link.accountId as string];
  await usingLink(app, link, async () => saveAccount(app, await getStore(app, storeId), { id: accountId, password }));
  return { storeId, accountId };
}
