import { spawn } from "node:child_process";
import { createWriteStream, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { packagePath } from "../../src/platform/package-path.js";
import { local } from "../support/calendar.js";
import { startFakeLine } from "../support/fake-line.js";
import { startFakeTwilio } from "../support/fake-twilio.js";
import { freePort, startServers, stopProcess, untilPrinted } from "../support/servers.js";

export const say = (line) => console.error(`  ${line}`);

/** Real processes keep real time, so here there is nothing for it but to wait. */
export async function until(what, condition, seconds = 300) {
  const deadline = performance.now() + seconds * 1000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await pause(200);
  }
}

function shiftedClock(file) {
  let shift = 0;
  const clock = {
    now: () => Date.now() + shift,
    move(by) {
      shift += by;
      writeFileSync(`${file}.new`, `${shift}`);
      renameSync(`${file}.new`, file);
    },
    set: (time) => clock.move(local(time) - clock.now()),
  };
  return clock;
}

function member(args, env, log) {
  const running = { child: null };
  return Object.assign(running, {
    async start() {
      const preload = `--require ${JSON.stringify(packagePath("test/chaos/shift-clock.cjs"))}`;
      running.child = spawn(process.execPath, [packagePath("dist/src/cli/main.js"), ...args], {
        env: { ...env, NODE_OPTIONS: preload },
      });
      running.child.stderr.pipe(log, { end: false });
      await untilPrinted(running.child, /running/);
    },
    kill: () => running.child && stopProcess(running.child, "SIGKILL"),
  });
}

/**
 * Runs a scenario against the built service as real processes, with a clock that it can move and fakes of Twilio
 * and LINE. If the scenario fails, the processes' log is kept.
 */
export async function withCluster({ mode, workers = 0, startAt, dataFolder, isPublic = false }, scenario) {
  const folder = mkdtempSync(join(tmpdir(), "regulars-chaos-"));
  const clock = shiftedClock(join(folder, "clock"));
  clock.set(startAt);
  const twilio = await startFakeTwilio(clock);
  const line = await startFakeLine(clock);
  const servers = mode === "servers" ? await startServers(dataFolder) : null;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...(servers
      ? { DATABASE_URL: servers.databaseUrl, REDIS_URL: servers.redisUrl, REGULARS_DATA: join(folder, "data") }
      : { REGULARS_DATA: join(dataFolder ?? folder, "data") }),
    TWILIO_API_URL: twilio.url,
    LINE_API_URL: line.url,
    ...(isPublic && { PUBLIC_URL: url }),
    CLOCK_SHIFT_FILE: join(folder, "clock"),
  };
  const log = createWriteStream(join(folder, "log")).setMaxListeners(0);
  const server = member(["serve", "--port", `${port}`], env, log);
  const workerProcesses = Array.from({ length: workers }, () => member(["worker"], env, log));
  let result = null;
  try {
    result = await scenario({
      env,
      clock,
      twilio,
      line,
      servers,
      server,
      workers: workerProcesses,
      url,
    });
  } finally {
    await Promise.all([server, ...workerProcesses].map(({ kill }) => kill()));
    await Promise.all([twilio.close(), line.close(), servers?.stop()]);
    if (!result) say(`The processes' log is ${join(folder, "log")}`);
  }
  rmSync(folder, { recursive: true });
  return result;
}
