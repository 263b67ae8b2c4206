import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { openEngine } from "./engine.js";
import { SharedSession } from "./shared-session.js";
import type { Packet } from "./wire.js";

const port = parentPort as MessagePort;
const engine = await openEngine(workerData as string | null);
const session = new SharedSession(engine, (packet) => port.postMessage(packet));

// A rejection here is left unhandled on purpose: it ends the thread, and the parent hears of it.
port.on("message", async (message: Packet | "close") => {
  if (message !== "close") return session.submit(message);
  await engine.close();
  port.close();
});
port.postMessage("ready");
