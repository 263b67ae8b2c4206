import type { Prisma } from "../../generated/prisma/client.js";
import type { App } from "../../platform/app.js";
import { MINUTE } from "../../platform/clock.js";
import { type Db, lostRace, retryingRaces } from "../../platform/database/sql.js";
import { Refusal } from "../../platform/errors.js";
import { formatInstant } from "../../platform/local-time.js";
import { recordEvents } from "../../stores/events.js";
import { getStore, lockStore, type Store } from "../../stores/store.js";
import { termsIndexAt } from "../../stores/terms.js";
import { displaceStaging, finishImports, oneImportAtATime, relearnHistory } from "./finish.js";
import type { ImportSource } from "./read-history.js";
import type { Imported, Preview, Summary } from "./records.js";
import { stageRepeats } from "./repeated-sales.js";
import { stageMembers, stageRejected, stageSales, type Target } from "./stage.js";
import { type Batch, type Watcher, walkFile } from "./walk-file.js";

export interface ImportRequest extends ImportSource {
  fileName: string;
  /** Whether each new visit earns a stamp. */
  stamps: boolean;
}

/** An import that shows no sign of life for this long was killed, and is cleared away. */
const SILENCE = 5 * MINUTE;

/** Changes the import's row and holds it until the commit, unless the import has been given up meanwhile. */
async function whileStaging(
  app: App,
  tx: Db,
  id: number,
  data: Prisma.ImportUpdateManyMutationInput = {},
): Promise<void> {
  const dueAt = new Date(app.clock.now() + SILENCE);
  const { count } = await tx.import.updateMany({ where: { id, status: "staging" }, data: { ...data, dueAt } });
  if (count === 0) {
    throw new Refusal(
      "Another import or undo began in this store, or this one stalled. Nothing was added; run it again.",
      "conflict",
    );
  }
}

function stage(app: App, target: Target, { fresh, repeats, changed, rejected }: Batch): Promise<number> {
  const unstored = changed.filter(({ id }) => id === null);
  return retryingRaces(() => {
    // The ids of a try that was rolled back are void.
    for (const member of unstored) member.id = null;
    return app.db.$transaction(async (tx) => {
      await lockStore(app, tx, target.storeId);
      await whileStaging(app, tx, target.id);
      await stageMembers(tx, target, changed, app.clock.now());
      await stageRejected(tx, target, rejected);
      await stageRepeats(tx, target, repeats);
      return stageSales(tx, target, fresh);
    });
  }).catch((error: unknown) => {
    // No further try helps: the import still knows the customer by an id that is gone.
    if (!lostRace(error)) throw error;
    throw new Refusal(
      "A customer in the file was erased or merged meanwhile. Nothing was added; run it again.",
      "conflict",
    );
  });
}

function publish(app: App, { id, storeId }: Target, summary: Summary): Promise<void> {
  return app.db.$transaction(async (tx) => {
    const store = await lockStore(app, tx, storeId);
    await whileStaging(app, tx, id, { status: "published", summary });
    await recordEvents(tx, [{ storeId, type: "import.published", at: app.clock.now(), data: { importId: id } }]);
    await relearnHistory(app, tx, store, summary, "published");
  });
}

async function begin(app: App, storeId: string, { fileName, stamps, options }: ImportRequest): Promise<Target> {
  const { id } = await app.db.$transaction(async (tx) => {
    await displaceStaging(app, tx, storeId);
    const now = app.clock.now();
    const times = { createdAt: new Date(now), dueAt: new Date(now + SILENCE) };
    return tx.import.create({ data: { storeId, fileName, stamps, consentColumn: options.consentColumn, ...times } });
  });
  await finishImports(app, storeId);
  return { id, storeId, stampsEach: stamps ? 1 : 0, terms: termsIndexAt(await getStore(app, storeId)) };
}

/** Stages the file in short transactions, so that tablets go on working, and publishes it in one. */
export function runImport(app: App, store: Store, request: ImportRequest, watcher: Watcher = {}): Promise<Imported> {
  return oneImportAtATime(app, store.id, async () => {
    const target = await begin(app, store.id, request);
    try {
      const summary = await walkFile(app, store, request, watcher, (batch) => stage(app, target, batch));
      watcher.signal?.throwIfAborted();
      await publish(app, target, summary);
      return { id: target.id, ...summary };
    } catch (error) {
      await app.db.import.updateMany({ where: { id: target.id, status: "staging" }, data: { status: "abandoned" } });
      throw error;
    } finally {
      // The outcome stands either way, and a worker does what is left.
      await finishImports(app, store.id).catch((err: unknown) => app.log.error({ err }, "could not finish an import"));
    }
  });
}

const SAMPLE_SIZE = 5;

/** What an import of the file would do. Nothing is stored. */
export async function previewImport(
  app: App,
  store: Store,
  source: ImportSource,
  watcher: Watcher = {},
): Promise<Preview> {
  const sample: Preview["sample"] = [];
  const count = async ({ fresh }: Batch): Promise<number> => {
    const added = fresh.filter(({ repeats, matchedTo }) => repeats !== "yes" && matchedTo === null);
    for (const { visit } of added.slice(0, SAMPLE_SIZE - sample.length)) {
      const { line, phone, code, name, at, amount } = visit;
      sample.push({ line, customer: phone ?? code ?? "", name, at: formatInstant(at, store.zone), amount });
    }
    return added.length;
  };
  const summary = await walkFile(app, store, source, watcher, count);
  return { ...summary, currency: store.settings.currency, sample };
}
