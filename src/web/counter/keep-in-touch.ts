import { checkIn } from "./device.js";
import { openMovedQueues } from "./move.js";
import { sendWaiting } from "./queue.js";

const EVERY_MS = 10_000;

let isUnderWay = false;

async function catchUp(): Promise<void> {
  if (isUnderWay) return;
  isUnderWay = true;
  try {
    await checkIn();
    await openMovedQueues();
    await sendWaiting();
  } finally {
    isUnderWay = false;
  }
}

/** A timer as well as the events, since a browser on Wi-Fi calls itself online while the server is off. */
export function keepInTouch(): () => void {
  const stop = new AbortController();
  const timer = setInterval(catchUp, EVERY_MS);
  for (const event of ["online", "offline", "visibilitychange"]) addEventListener(event, catchUp, stop);
  void catchUp();
  return () => {
    clearInterval(timer);
    stop.abort();
  };
}
