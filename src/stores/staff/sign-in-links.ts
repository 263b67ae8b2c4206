import type { Link, LinkPurpose } from "../../generated/prisma/client.js";
import { MS_PER_DAY } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { hashToken, newToken } from "../../platform/tokens.js";

const LASTS_DAYS: Record<LinkPurpose, number> = { setup: 7, owner: 7, password: 1, demo: 7 };

const gone = (): Refusal =>
  new Refusal(
    "This link has been used or has expired. `regulars sign-in-link` makes a new one.",
    "not-found",
    "link-gone",
  );

/** Returns the link's path. The token follows a #, so that no proxy or log sees it. */
export async function issueLink(
  app: App,
  link: { purpose: LinkPurpose; storeId?: string; accountId?: string },
): Promise<string> {
  const now = app.clock.now();
  const token = newToken(link.purpose);
  await app.db.link.deleteMany({ where: { expiresAt: { lte: new Date(now) } } });
  await app.db.link.create({
    data: { ...link, tokenHash: hashToken(token), expiresAt: new Date(now + LASTS_DAYS[link.purpose] * MS_PER_DAY) },
  });
  return `/setup#${token}`;
}

export async function findLink(app: App, token: string, purposes?: LinkPurpose[]): Promise<Link> {
  const link = await app.db.link.findUnique({
    where: {
      tokenHash: hashToken(token),
      expiresAt: { gt: new Date(app.clock.now()) },
      purpose: { in: purposes },
      OR: [{ purpose: "setup" }, { storeId: { not: null } }],
    },
  });
  if (!link) throw gone();
  return link;
}

/**
 * Uses up a link, and every other that was made for the same job. Of two who try at once, one gets through.
 * If the work is refused, say for a mistyped field, the links are good again.
 */
export async function usingLink<Result>(
  app: App,
  link: Link,
  work: (used: Link[]) => Promise<Result>,
): Promise<Result> {
  const { purpose, storeId, accountId, tokenHash } = link;
  const where = purpose === "setup" ? { purpose } : { purpose, storeId, accountId };
  const used = await app.db.$transaction(async (tx) => {
    const links = await tx.link.findMany({ where });
    const { count } = await tx.link.deleteMany({ where });
    if (count === 0 || !links.some((one) => one.tokenHash === tokenHash)) throw gone();
    return links;
  });
  try {
    return await work(used);
  } catch (error) {
    await app.db.link.createMany({ data: used });
    throw error;
  }
}
