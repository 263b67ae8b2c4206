import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Redis } from "ioredis";
import { HOUR } from "../../src/platform/clock.js";
import { say, until, withCluster } from "./cluster.js";
import { countBy, numbersFrom, openLiveShop, openQuietly, THURSDAY } from "./shops.js";
import { startTablets } from "./tablets.js";

async function withApp(cluster, work) {
  const app = await openQuietly(cluster);
  return work(app).finally(app.close);
}

/** Posts visits and sends texts while `trouble` runs. Then all must recover with no help, and nothing be lost or doubled. */
function underLoad(options, regulars, trouble) {
  return withCluster({ ...options, startAt: `${THURSDAY} 10:00` }, async (cluster) => {
    const { twilio, server, workers, url, clock } = cluster;
    const limits = { monthlyBudget: 100_000, segmentsPerMinute: 100 };
    const shop = await withApp(cluster, (app) => openLiveShop(app, "Corner Cafe", numbersFrom(0, regulars), limits));
    await Promise.all([server, ...workers].map(({ start }) => start()));
    const tablets = startTablets(url, shop.tabletToken);
    const asOwner = (path, body) =>
      fetch(url + path, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${shop.ownerToken}`, ...(body && { "content-type": "application/json" }) },
        body: JSON.stringify(body),
      }).then((response) => response.json());
    try {
      await tablets.keepStamping("at first");
      const events = await trouble(cluster, tablets);
      await tablets.keepStamping("at last");
      await tablets.stop();

      // Only a tick sends a confirmation, so its arrival shows that the whole loop runs again.
      const [newcomer] = numbersFrom(9000, 1);
      await asOwner("/v1/visits", { id: "newcomer", phone: newcomer, smsConsent: true });
      await until("a text goes", () => twilio.sent.some(({ to }) => to === newcomer) || void clock.move(2000));
      await until("the due texts have gone", async () => {
        const [next] = await asOwner("/v1/messages/planned?limit=1");
        return !next || Date.parse(next.at) > clock.now() || void clock.move(5000);
      });
      await Promise.all([server, ...workers].map(({ kill }) => kill()));
      await withApp(cluster, (app) => tablets.check(app));
      assert.deepEqual(
        Object.entries(countBy(twilio.sent, ({ to }) => to)).filter(([, count]) => count > 1),
        [],
        "texts sent twice",
      );
      assert.ok(twilio.sent.length > regulars / 2, "too few texts went");
      return { ...events, visits: tablets.acknowledged.length, retries: tablets.failures, texts: twilio.sent.length };
    } finally {
      tablets.abandon();
    }
  });
}

function serverFaults({ servers }, tablets) {
  return {
    async "Redis flushed"() {
      const redis = new Redis(servers.redisUrl);
      await redis.flushall();
      await redis.quit();
    },
    async "Redis restarted"() {
      await servers.redis.stop("SIGKILL");
      const { failures } = tablets;
      await tablets.keepStamping("while Redis is down");
      assert.equal(tablets.failures, failures, "visits failed while Redis was down");
      await servers.redis.start();
    },
    async "PostgreSQL restarted"() {
      // Stops at once with no checkpoint, so the next start recovers as from a crash.
      await servers.postgres.stop("SIGQUIT");
      await servers.postgres.start();
    },
  };
}

/** Kills and restarts of every process, and a clock that jumps, in a seeded order. */
export function faults({ mode, size, random }) {
  const [kills, rounds, regulars] = size === "full" ? [100, 3, 1000] : [3, 1, 100];
  return underLoad({ mode, workers: mode === "servers" ? 2 : 0 }, regulars, async (cluster, tablets) => {
    const { server, workers, clock } = cluster;
    const jump = (by) => async () => {
      clock.move(by);
      await pause(7000);
      clock.move(-by);
    };
    const troubles = {
      ...(mode === "servers" ? serverFaults(cluster, tablets) : {}),
      "clock set back a day": jump(-24 * HOUR),
      "clock set on three hours": jump(3 * HOUR),
      async "kill -9"() {
        const victims = [server, ...workers];
        const victim = victims[Math.floor(random.uniform() * victims.length)];
        await victim.kill();
        await victim.start();
      },
    };
    const order = Object.keys(troubles)
      .flatMap((name) =>
        Array.from({ length: name === "kill -9" ? kills : rounds }, () => ({ name, place: random.uniform() })),
      )
      .sort((a, b) => a.place - b.place);
    for (const [index, { name }] of order.entries()) {
      await troubles[name]();
      await tablets.keepStamping(`after: ${name}`);
      if (index % 10 === 9) say(`${index + 1} of ${order.length} faults`);
    }
    return countBy(order, ({ name }) => name);
  });
}

function fill(file) {
  for (const bytes of [2 ** 20, 512]) {
    assert.throws(() => {
      for (;;) appendFileSync(file, Buffer.alloc(bytes));
    }, /ENOSPC/);
  }
}

/** The data's disk fills until visits fail, and is then freed. Mounting a small disk needs root. */
export async function disk({ mode }) {
  const dataFolder = mkdtempSync(join(tmpdir(), "regulars-disk-"));
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=256m", "tmpfs", dataFolder]);
  try {
    return await underLoad({ mode, dataFolder }, 100, async ({ servers }, tablets) => {
      fill(join(dataFolder, "filler"));
      await until("the full disk fails visits", () => tablets.failures > 100);
      rmSync(join(dataFolder, "filler"));
      // A database server that gives up on a full disk is its supervisor's to start again.
      await Promise.all([servers?.postgres.ensureRunning(), servers?.redis.ensureRunning()]);
      return { "disk full": 1 };
    });
  } finally {
    execFileSync("umount", [dataFolder]);
    rmSync(dataFolder, { recursive: true });
  }
}
