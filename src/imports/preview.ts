import type { App } from "../platform/app.js";
import { formatInstant } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import type { ImportSource } from "./staging/history.js";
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
    const added = fresh.filter(({ repeats }) => repeats !== "yes");
    for (const { visit } of added.slice(0, SAMPLE_SIZE - sample.length)) {
      const { line, phone, code, name, at, amount } = visit;
      sample.push({ line, customer: phone ?? code ?? "", name, at: formatInstant(at, store.zone), amount });
    }
    return added.length;
  };
  const summary = await walkFile(app, store, source, watcher, count);
  return { ...summary, currency: store.settings.currency, sample };
}
