import { parentPort, workerData } from "node:worker_threads";
import { type BacktestOptions, backtest } from "../model/backtest/backtest.js";
import { Refusal } from "../platform/errors.js";

try {
  parentPort?.postMessage(backtest(workerData as BacktestOptions).tradeOff);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  // The history is too short.
  parentPort?.postMessage([]);
}
