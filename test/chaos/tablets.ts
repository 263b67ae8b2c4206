import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { until } from "./cluster.js";
import { numbersFrom } from "./shops.js";

const TABLETS = 8;
const CUSTOMERS = numbersFrom(5000, 500);
const BETWEEN_VISITS_MS = 40;

/** Tablets that post without end, and post a visit again until it is acknowledged. */
export function startTablets(url, token) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const tablets = { acknowledged: [], failures: 0, refusals: [] };
  let posted = 0;
  let isStopping = false;
  let isAbandoned = false;

  const post = async (visit) => {
    while (!isAbandoned) {
      const request = { method: "POST", headers, body: JSON.stringify(visit), signal: AbortSignal.timeout(20_000) };
      const answer = await fetch(`${url}/v1/visits`, request)
        .then(async (response) => ({ status: response.status, body: await response.text() }))
        .catch(() => ({ status: 599 }));
      if (answer.status < 300) return tablets.acknowledged.push(visit.id);
      if (answer.status < 500) return tablets.refusals.push(answer);
      tablets.failures++;
      await pause(200);
    }
  };
  const running = Array.from({ length: TABLETS }, async () => {
    while (!isStopping) {
      await post({ id: `load ${posted}`, phone: CUSTOMERS[posted++ % CUSTOMERS.length] });
      await pause(BETWEEN_VISITS_MS);
    }
  });

  return Object.assign(tablets, {
    async keepStamping(when) {
      const target = tablets.acknowledged.length + 50;
      await until(`tablets stamp ${when}`, () => tablets.acknowledged.length >= target, 120);
    },
    async stop() {
      isStopping = true;
      await Promise.all(running);
    },
    abandon() {
      isStopping = isAbandoned = true;
    },
    /** Every acknowledged visit is stored, and stamped once. */
    async check({ db }) {
      assert.deepEqual(tablets.refusals, []);
      const stored = await db.visit.findMany({ where: { key: { startsWith: "load " } }, select: { key: true } });
      assert.deepEqual(stored.map(({ key }) => key).sort(), tablets.acknowledged.toSorted());
      const cards = await db.customer.findMany({ where: { phone: { in: CUSTOMERS } } });
      assert.equal(
        cards.flatMap(({ stampsEarned }) => stampsEarned).reduce((sum, stamps) => sum + stamps, 0),
        stored.length,
        "stamps differ from visits",
      );
      assert.equal(await db.customer.count({ where: { forecast: null } }), 0, "customers with no forecast");
    },
  });
}
