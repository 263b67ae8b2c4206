import type { Command } from "commander";
import { formatCount } from "../../../platform/figures.js";
import type { ImportRecord } from "../../../visits/imports/records.js";
import { setApiAction, setDownloadAction } from "../../api-action.js";
import { addFormatOptions, addStoreOptions } from "../../options.js";
import type { ImportOptions } from "./run.js";

export function addImportCommands(program: Command): void {
  const command = program
    .command("import")
    .description("bring in past visits from a till's export or a spreadsheet")
    .argument("<file>", "CSV, TSV or xlsx")
    .option("--preview", "say what would happen, and store nothing")
    .option("--yes", "do not ask first")
    .option("--customers <file>", "the till's list of customers, for their phone numbers (Square needs this)")
    .option("--consent-column <heading>", "record a yes in this column as consent to texts")
    .option("--stamps", "give a stamp for each visit added")
    .option("--rejected <file>", "write the rejected rows here");
  addFormatOptions(addStoreOptions(command)).action(async (file: string, options: ImportOptions): Promise<void> => {
    await (await import("./run.js")).importFile(file, options);
  });

  const imports = program.command("imports").description("list or undo imports");
  setApiAction<object, ImportRecord[]>(imports.command("list").description("list the imports, latest first"), {
    call: (api) => api.call("GET", "/v1/imports"),
    format: async (records) => (await import("./run.js")).formatImports(records),
  });

  const undo = imports
    .command("undo")
    .description("remove an import's visits, stamps and consent")
    .argument("<number>");
  setApiAction<object, ImportRecord>(undo, {
    call: (api, _options, [id]) => api.call("POST", `/v1/imports/${encodeURIComponent(id)}/undo`),
    format: ({ id, imported }) => `Import ${id} is undone. Visits removed: ${formatCount(imported)}.`,
  });

  const rejected = imports
    .command("rejected")
    .description("print an import's rejected rows as CSV")
    .argument("<number>");
  setDownloadAction(rejected, ([id]) => `/v1/imports/${encodeURIComponent(id)}/rejected`);
}
