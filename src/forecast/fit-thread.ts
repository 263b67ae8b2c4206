import { parentPort, workerData } from "node:worker_threads";
import { type FitOptions, fitStore } from "../model/fit/fit-store.js";

parentPort?.postMessage(fitStore(workerData as FitOptions));
