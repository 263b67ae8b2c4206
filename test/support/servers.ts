import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

function findProgram(name) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
    ...process.env.PATH.split(delimiter),
  ];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} was not found. Install PostgreSQL and Redis.`);
  return path;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Resolves with the match once a child prints the pattern, and rejects with its output if it ends first. */
export function untilPrinted(child, pattern) {
  return new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output = (output + chunk).slice(-10_000);
      const match = pattern.exec(output);
      if (match) resolve(match);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.once("close", () => reject(new Error(`${child.spawnfile} ended:\n${output}`)));
  });
}

export async function stopProcess(child, signal = "SIGTERM") {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

function service(program, args, options, ready) {
  let child = null;
  const start = async () => {
    child = spawn(findProgram(program), args, options);
    await untilPrinted(child, ready);
  };
  return {
    start,
    ensureRunning: () => child.exitCode === null || start(),
    stop: (signal = "SIGINT") => stopProcess(child, signal),
  };
}

/** A throwaway PostgreSQL and Redis on loopback. Each can be stopped and started again on the same data. */
export async function startServers(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "regulars-servers-"));
  // PostgreSQL will not run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  const [postgresPort, redisPort] = [await freePort(), await freePort()];
  execFileSync(
    findProgram("initdb"),
    ["-D", "pg", "-U", "regulars", "-A", "trust", "-E", "UTF8", "--no-sync"],
    options,
  );
  const postgres = service(
    "postgres",
    ["-D", "pg", "-h", "127.0.0.1", "-p", `${postgresPort}`, "-k", ""],
    options,
    /ready to accept/,
  );
  const redisArgs = ["--bind", "127.0.0.1", "--port", `${redisPort}`, "--appendonly", "yes", "--databases", "64"];
  const redis = service("redis-server", redisArgs, options, /Ready to accept/);
  await Promise.all([postgres.start(), redis.start()]);
  return {
    databaseUrl: `postgresql://regulars@127.0.0.1:${postgresPort}/postgres`,
    redisUrl: `redis://127.0.0.1:${redisPort}`,
    postgres,
    redis,
    async stop() {
      await Promise.all([postgres.stop(), redis.stop()]);
      rmSync(folder, { recursive: true });
    },
  };
}
