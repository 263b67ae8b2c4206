import type { App } from "../platform/app.js";
import { formatInstant } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import { type ImportSource, minuteOf } from "./staging/history.js";
import { type Batch, type Watcher, walkFile } from "./staging/walk.js";
import type { Preview } from "./summary.js";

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
    let added = 0;
    for (const { visit, member } of fresh) {
      // This finds every repeat in a file that is in order of time, without remembering its rows.
      if (member.lastMinute === minuteOf(visit)) continue;
      member.lastMinute = minuteOf(visit);
      added++;
      if (sample.length === SAMPLE_SIZE) continue;
      const { line, name, amount } = visit;
      sample.push({
        line,
        customer: visit.phone ?? visit.code ?? "",
        name,
        at: formatInstant(visit.at, store.zone),
        amount,
      });
    }
    return added;
  };
  const summary = await walkFile(app, store, source, watcher, count);
  return { ...summary, currency: store.settings.currency, sample };
}
