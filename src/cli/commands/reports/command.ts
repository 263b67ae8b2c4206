import { Argument, type Command } from "commander";
import type { Check } from "../../../messaging/doctor.js";
import type { Digest } from "../../../reports/digest/schema.js";
import { digestText } from "../../../reports/digest/text.js";
import { EXPORT_KINDS } from "../../../reports/exports/kinds.js";
import type { Results } from "../../../reports/results.js";
import { setApiAction, setDownloadAction } from "../../api-action.js";
import { printable } from "../../output.js";

const MARKS: Record<Check["status"], string> = { ok: "ok    ", advice: "note  ", blocks: "TO DO " };

const isBlocked = (checks: Check[]): boolean => checks.some(({ status }) => status === "blocks");

function formatChecks(checks: Check[]): string {
  const lines = checks.map(
    ({ status, message, canFix }) =>
      `${MARKS[status]} ${printable(message)}${canFix ? " (--fix sets this right)" : ""}`,
  );
  return [
    ...lines,
    "",
    isBlocked(checks) ? "This store cannot go live yet." : "Nothing stands in the way of sending.",
  ].join("\n");
}

export function addReportCommands(program: Command): void {
  const digest = program
    .command("digest")
    .description("show who is slipping away, and what changed in the last seven days")
    .option("--language <language>", "en, zh-TW or ja, if not the store's")
    .option("--email", "also email it to the owner, in the store's language");
  setApiAction<{ language?: string; email?: boolean }, Digest>(digest, {
    call: async (api, { language, email }) => {
      if (email) await api.call("POST", "/v1/digests/current/mail");
      return api.call("GET", `/v1/digests/current?${new URLSearchParams(language ? { language } : {})}`);
    },
    format: ({ view }) => digestText(view).trimEnd(),
  });

  setApiAction<object, Results>(
    program.command("results").description("show whether the texts pay, against the holdout"),
    {
      call: (api) => api.call("GET", "/v1/results"),
      format: async (results) => (await import("./text.js")).formatResults(results),
    },
  );

  setApiAction<{ fix?: boolean }, Check[]>(
    program
      .command("doctor")
      .description("check what stands between a store and going live")
      .option("--fix", "first change, at the provider, what the doctor offers to set right"),
    {
      call: async (api, { fix }) => {
        let checks = await api.call<Check[]>("GET", "/v1/store/doctor");
        for (const { channel, code } of checks.filter(({ canFix }) => fix && canFix))
          checks = await api.call<Check[]>("POST", "/v1/store/doctor/fix", { channel, code });
        if (isBlocked(checks)) process.exitCode = 1;
        return checks;
      },
      format: formatChecks,
    },
  );
}

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write out a store's data as CSV, or as JSON with --json")
    .addArgument(new Argument("<kind>").choices(EXPORT_KINDS));
  setDownloadAction(command, ([kind]) => `/v1/exports/${kind}`);
}
