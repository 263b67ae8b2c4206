import type { Command } from "commander";
import type { Check } from "../messaging/doctor.js";
import type { Estimate } from "../model/statistics.js";
import { formatMoney } from "../platform/money.js";
import type { Digest } from "../reports/digest/schema.js";
import { digestText } from "../reports/digest/text.js";
import type { Results } from "../reports/results.js";
import { setApiAction } from "./api-action.js";
import { formatTable, printable } from "./output.js";

const MARKS: Record<Check["status"], string> = { ok: "ok    ", advice: "note  ", blocks: "TO DO " };

const SIMULATED = "This is a simulation. No text was sent, so any difference here is chance.\n\n";

const isBlocked = (checks: Check[]): boolean => checks.some(({ status }) => status === "blocks");

function formatChecks(checks: Check[]): string {
  const lines = checks.map(({ status, message }) => `${MARKS[status]} ${printable(message)}`);
  return [
    ...lines,
    "",
    isBlocked(checks) ? "This store cannot go live yet." : "Nothing stands in the way of sending.",
  ].join("\n");
}

function formatResults({
  summary,
  texted,
  heldOut,
  cost,
  extraVisits,
  extraSpend,
  profit,
  currency,
  assumptions,
}: Results): string {
  if (!extraVisits) return summary;
  const money = (amount: number): string => formatMoney(amount, currency, "en");
  const row = (name: string, estimate: Estimate | null, write: (figure: number) => string): string[][] =>
    estimate ? [[name, write(estimate.value), `${write(estimate.low)} to ${write(estimate.high)}`]] : [];
  const rows = [
    ...row("Extra visits", extraVisits, (visits) => visits.toFixed(0)),
    ...row("Extra spend", extraSpend, money),
    ...row("Profit after costs", profit, money),
  ];
  const basis = profit
    ? ` Texts and offers cost ${money(cost)}; profit assumes a margin of ${assumptions.marginPercent}%.`
    : "";
  return `${summary}\n\n${formatTable(["", "Estimate", "95% interval"], rows)}\n\n${texted} customers texted, against ${heldOut} held out.${basis}`;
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
      format: (results) => (results.isSimulated ? SIMULATED : "") + formatResults(results),
    },
  );

  setApiAction<object, Check[]>(
    program.command("doctor").description("check what stands between a store and going live"),
    {
      call: async (api) => {
        const checks = await api.call<Check[]>("GET", "/v1/store/doctor");
        if (isBlocked(checks)) process.exitCode = 1;
        return checks;
      },
      format: formatChecks,
    },
  );
}
