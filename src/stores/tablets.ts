import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { hashToken, newToken } from "../platform/tokens.js";
import { forgetTablets } from "./callers.js";

export async function addBranch(db: Db, storeId: string, name: string): Promise<{ id: string; name: string }> {
  const [branch] = await db.branch.createManyAndReturn({ data: { storeId, name }, skipDuplicates: true });
  if (!branch) throw new Refusal(`There is already a branch named ${name}.`, "conflict");
  return branch;
}

/** The token is shown this once. */
export async function addTablet(
  db: Db,
  storeId: string,
  { name, branchId, paired }: { name: string; branchId: string; paired?: boolean },
  now: number,
): Promise<{ id: string; token: string }> {
  found(await db.branch.findFirst({ where: { id: branchId, storeId } }), "branch");
  const token = newToken("tablet");
  const { id } = await db.tablet.create({
    data: { storeId, branchId, name, paired, tokenHash: hashToken(token), createdAt: new Date(now) },
  });
  return { id, token };
}

export async function revokeTablet(app: App, storeId: string, id: string): Promise<void> {
  found(await app.db.tablet.findFirst({ where: { id, storeId } }), "tablet");
  await app.db.tablet.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date(app.clock.now()) } });
  forgetTablets(app);
}
