import { readFile } from "node:fs/promises";
import { type MatrixReport, matrixReport } from "../../../model/chain/analyse.js";
import { type Move, movesByMonthlyRule, movesFromTimelines, type Timeline } from "../../../model/chain/moves.js";
import { type ChurnReport, churnReport } from "../../../model/chain/report.js";
import type { Day } from "../../../model/day.js";
import { fitStore } from "../../../model/fit/fit-store.js";
import { createForecaster } from "../../../model/forecaster.js";
import { messageOf, Refusal } from "../../../platform/errors.js";
import { loadVisitLog, spanOf } from "../../load-log.js";
import { printable, printJson, warn } from "../../output.js";
import type { ChurnOptions } from "./command.js";
import { describeChurn, describeMatrix } from "./text.js";

async function fromMatrix(path: string, options: ChurnOptions): Promise<MatrixReport> {
  let input: unknown;
  try {
    input = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw new Refusal(`${path} cannot be read as JSON: ${printable(messageOf(error))}`);
  }
  const report = matrixReport(input, options);
  // A what-if may be the very thing that gives the chain an answer.
  if ((report.whatIf ?? report).notes.length > 0 && report.notes.length > 0) {
    throw new Refusal(printable(`This chain has no answer. ${report.notes.join(" ")}`));
  }
  return report;
}

function* personalTimelines(histories: readonly Day[][], asOf: Day): Generator<Timeline> {
  const forecaster = createForecaster(fitStore({ histories, asOf, layerOneOnly: true }));
  for (const days of histories) yield forecaster.customer(days).churn({ through: asOf - 1 }).transitions;
}

async function fromLog(path: string, options: ChurnOptions): Promise<ChurnReport> {
  const { customers } = await loadVisitLog(path, options);
  if (customers.length === 0) throw new Refusal(`${path} holds no visits.`);
  const histories = customers.map(({ days }) => days);
  const asOf = spanOf(customers).last + 1;
  const moves: Move[] =
    options.rule === "personal"
      ? movesFromTimelines(personalTimelines(histories, asOf), asOf)
      : movesByMonthlyRule(customers, asOf, options.rule === "monthly");
  return churnReport(moves, { ...options, asOf });
}

function print<Report extends MatrixReport>(report: Report, describe: (report: Report) => string, json = false): void {
  if (!json) return void console.log(describe(report));
  for (const note of new Set([...report.notes, ...(report.whatIf?.notes ?? [])])) warn(note);
  printJson(report);
}

export async function runChurn(file: string | undefined, options: ChurnOptions): Promise<void> {
  if (file && !options.matrix) print(await fromLog(file, options), describeChurn, options.json);
  else if (options.matrix && !file) print(await fromMatrix(options.matrix, options), describeMatrix, options.json);
  else throw new Refusal("Give either a visit log or --matrix FILE.");
}
