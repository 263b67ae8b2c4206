import { labelOf } from "../../customers/label.js";
import type { Prisma } from "../../generated/prisma/client.js";
import type { Db } from "../../platform/database/sql.js";
import type { Language } from "../../stores/settings.js";
import type { Store } from "../../stores/store.js";
import type { AtRisk } from "../at-risk.js";
import type { Digest, DigestFigures } from "./schema.js";
import { wordDigest } from "./view.js";

/** False if the store has a digest for that day already. No name or number is stored with it. */
export async function storeDigest(
  tx: Db,
  row: Omit<Prisma.DigestCreateManyInput, "content">,
  { atRisk, ...content }: DigestFigures,
): Promise<boolean> {
  if ((await tx.digest.createMany({ data: { ...row, content }, skipDuplicates: true })).count === 0) return false;
  const { storeId, day } = row;
  await tx.digestRisk.createMany({
    data: atRisk.map(({ customerId, label, ...content }, rank) => ({ storeId, day, rank, customerId, content })),
  });
  return true;
}

/** The newest first. */
export async function listDigests(
  db: Db,
  store: Store,
  { limit, day, language = store.settings.language }: { limit?: number; day?: number; language?: Language },
): Promise<Digest[]> {
  const digests = await db.digest.findMany({
    where: { storeId: store.id, day },
    orderBy: { day: "desc" },
    take: limit,
    include: { risks: { orderBy: { rank: "asc" }, include: { customer: true } } },
  });
  return digests.map(({ content, risks, mail }) => {
    const atRisk = risks.map(({ content, customer }) => ({
      ...(content as AtRisk),
      customerId: customer.id,
      label: labelOf(customer),
    }));
    const figures = { ...(content as DigestFigures), atRisk };
    return { ...figures, view: wordDigest(figures, language), mail };
  });
}
