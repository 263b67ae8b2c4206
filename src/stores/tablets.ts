import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import type { Db } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { hashToken, newShortCode, newToken, readShortCode } from "../platform/tokens.js";
import { limitingGuesses } from "./staff/guess-limits.js";
import { forgetTablets } from "./staff/token-holders.js";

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

const CODE_LASTS = 15 * MINUTE;

/** Without a branch, the tablet goes to the first by name. */
export async function startPairing(
  app: App,
  storeId: string,
  { name, branchId }: { name: string; branchId?: string },
): Promise<{ code: string; expiresAt: string }> {
  const now = app.clock.now();
  const branch = await app.db.branch.findFirst({ where: { storeId, id: branchId }, orderBy: { name: "asc" } });
  const code = `${newShortCode(4)}-${newShortCode(4)}`;
  const expiresAt = new Date(now + CODE_LASTS);
  await app.db.pairing.deleteMany({ where: { expiresAt: { lte: new Date(now) } } });
  await app.db.pairing.create({
    data: { codeHash: hashToken(readShortCode(code)), branchId: found(branch, "branch").id, name, expiresAt },
  });
  return { code, expiresAt: expiresAt.toISOString() };
}

/** Trades a code, once, for a new tablet's token. */
export function finishPairing(app: App, code: string, address: string): Promise<string> {
  const now = app.clock.now();
  const where = { codeHash: hashToken(readShortCode(code)), expiresAt: { gt: new Date(now) } };
  return limitingGuesses(app, [{ subject: `pairing from ${address}`, most: 10, minutes: 15 }], () =>
    app.db.$transaction(async (tx) => {
      const pairing = await tx.pairing.findUnique({ where, include: { branch: true } });
      if (!pairing || (await tx.pairing.deleteMany({ where })).count === 0) {
        throw new Refusal(
          "This code is wrong, used or expired. Make a new one in the settings.",
          "not-found",
          "wrong-pairing-code",
        );
      }
      return (await addTablet(tx, pairing.branch.storeId, { ...pairing, paired: true }, now)).token;
    }),
  );
}
