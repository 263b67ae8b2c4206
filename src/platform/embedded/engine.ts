import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { syncToDisk } from "../sync-to-disk.js";

/** The part of Emscripten's file system that is mended here. */
interface HostFiles {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

/** Stock PGlite accepts fsync and does nothing, so a power cut could lose commits that it had acknowledged. */
class DurableFiles extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: unknown): void => {
      const files = (module as { NODEFS: HostFiles }).NODEFS;
      files.stream_ops.fsync = ({ nfd, node }): number => {
        // A folder has no descriptor of the host's.
        files.tryFSOperation(() => (nfd === undefined ? syncToDisk(files.realPath(node)) : fs.fsyncSync(nfd)));
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

const SETTINGS = [
  "search_path=public,bullmq",
  "timezone=UTC",
  "fsync=on",
  // The default, fdatasync, is a stub that cannot be mended from outside.
  "wal_sync_method=fsync",
  "shared_buffers=32MB",
  "min_wal_size=32MB",
  // Passing this forces a checkpoint in the middle of someone's statement. The log shrinks again once a burst is over.
  "max_wal_size=256MB",
  // Filling each new log file with zeros first would hold every tablet up for as long as it takes.
  "wal_init_zero=off",
  "random_page_cost=1.1",
];

/** Without a folder, the database lives in memory. */
export function openEngine(folder: string | null): Promise<PGlite> {
  const withoutNoFsync = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
  return PGlite.create({
    fs: folder === null ? undefined : new DurableFiles(folder),
    startParams: [...withoutNoFsync, ...SETTINGS.flatMap((setting) => ["-c", setting])],
  });
}
