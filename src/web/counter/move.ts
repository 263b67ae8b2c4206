// A browser keeps storage by address, so the queue must be carried over when the server's address changes.
import { seal } from "../../stores/staff/seal.js";
import { approvedBy, isFinalRefusal, isReachable, pairedDevice } from "./device.js";
import { adopt, queued } from "./queue.js";
import { read, write } from "./storage.js";

const FRAGMENT = "#moved=";

/** The queue stays here as well, so a mistyped address loses nothing. */
export function moveTo(address: string): void {
  const sealedQueue = seal(JSON.stringify(queued()), pairedDevice().queueKey);
  location.assign(new URL(`/counter/${FRAGMENT}${sealedQueue}`, address));
}

/** Those that have arrived and are still sealed. */
export const movedQueues = (): string[] => read<string[]>("moved") ?? [];

export const wasMoveRefused = (): boolean => read("moveRefused") !== null;
export const dismissRefusedMove = (): void => write("moveRefused", null);

/** Keeps what the address carries, since the tablet has yet to be paired here. */
export function receiveMovedQueue(): void {
  if (!location.hash.startsWith(FRAGMENT)) return;
  write("moved", [...movedQueues(), location.hash.slice(FRAGMENT.length)]);
  history.replaceState(null, "", location.pathname);
}

/** The server opens a queue only for a tablet of the store that it was sealed for. */
export async function openMovedQueues(): Promise<void> {
  for (const sealedQueue of isReachable() ? movedQueues() : []) {
    try {
      const post = await approvedBy(null);
      const { queue } = await post<{ queue: string }>("/v1/counter/moved-queue", { sealedQueue });
      adopt(JSON.parse(queue));
    } catch (error) {
      if (!isFinalRefusal(error)) return;
      write("moveRefused", true);
    }
    write(
      "moved",
      movedQueues().filter((other) => other !== sealedQueue),
    );
  }
}
