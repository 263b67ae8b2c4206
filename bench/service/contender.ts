// One design as a process of its own, answering its parent's questions over IPC. Both designs run the built
// code, as users do: tsx's output is slower.
import { setTimeout as pause } from "node:timers/promises";
import { openApp } from "../../dist/src/platform/app.js";
import { readConfig } from "../../dist/src/platform/config.js";
import { idRow, selectRows, sql } from "../../dist/src/platform/database/sql.js";
import { startService } from "../../dist/src/service.js";
import { getStore } from "../../dist/src/stores/store.js";
import { preciseNow } from "./measure.js";
import { startTextbook } from "./textbook.js";

export type Question = "until-fresh" | "who-is-stale";

export interface StaleSample {
  askedAt: number;
  answeredAt: number;
  ids: number[];
}

interface Contender {
  url: string;
  isFresh(): Promise<boolean>;
  staleIds?(): Promise<number[]>;
}

async function startRegulars(): Promise<Contender> {
  const { app, listen } = await startService(readConfig(process.env), { workers: true });
  const staleIds = async (): Promise<number[]> =>
    (await selectRows(app.db, idRow, sql`SELECT "customerId" AS id FROM "Stale"`)).map(({ id }) => id);
  return {
    url: await listen({ host: "127.0.0.1", port: 0 }),
    staleIds,
    isFresh: async () => !(await app.db.stale.findFirst()),
  };
}

async function start(design: string, storeId: string): Promise<Contender> {
  if (design === "regulars") return startRegulars();
  const app = await openApp(readConfig(process.env));
  return startTextbook(app, await getStore(app, storeId));
}

const contender = await start(process.argv[2], process.argv[3]);
process.on("message", async (question: Question) => {
  if (question === "who-is-stale") {
    const askedAt = preciseNow();
    process.send?.({ askedAt, ids: await contender.staleIds?.(), answeredAt: preciseNow() });
    return;
  }
  while (!(await contender.isFresh())) await pause(50);
  process.send?.("fresh");
});
process.on("disconnect", () => process.exit());
process.send?.(contender.url);
