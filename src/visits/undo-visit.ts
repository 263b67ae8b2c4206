import { withdrawConsentOfVisit } from "../customers/consent/ledger.js";
import { WHOLE_HISTORY } from "../forecast/stale-marks.js";
import type { App } from "../platform/app.js";
import { found } from "../platform/errors.js";
import type { Store } from "../stores/store.js";
import type { CardResult } from "./cards.js";
import { changeCard } from "./cards.js";

/** The visit stays on record with the reason, so that a late retry of it does not stamp the card again. */
export function undoVisit(app: App, store: Store, key: string, undoReason: string): Promise<CardResult> {
  const where = { storeId_key: { storeId: store.id, key } };
  return changeCard(
    app,
    store,
    async (tx) => found(await tx.visit.findUnique({ where }), "visit").customerId,
    async (tx) => {
      const [undone] = await tx.visit.updateManyAndReturn({
        where: { ...where.storeId_key, undoneAt: null },
        data: { undoneAt: new Date(app.clock.now()), undoReason },
      });
      if (!undone) return null;
      await withdrawConsentOfVisit(tx, undone.customerId, key, app.clock.now());
      return { stamps: -undone.stamps, sinceDay: WHOLE_HISTORY };
    },
  );
}
