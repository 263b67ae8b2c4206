// The design that a tutorial would give: a Prisma transaction and a BullMQ job for each visit. It checks the same
// input and runs the same model, and leaves out repeats, consent and stale marks.
import { fastify } from "fastify";
import { assess } from "../../dist/src/forecast/assess.js";
import type { CustomerFacts } from "../../dist/src/forecast/facts.js";
import { forecastRow } from "../../dist/src/forecast/save-forecasts.js";
import { sum } from "../../dist/src/model/statistics.js";
import type { App } from "../../dist/src/platform/app.js";
import type { Store } from "../../dist/src/stores/store.js";
import { checkVisit, postedVisitSchema } from "../../dist/src/visits/posted-visit.js";

const WORKER_CONCURRENCY = 8;

async function loadCustomer({ db }: App, id: number): Promise<CustomerFacts> {
  const include = { visits: { select: { day: true, amount: true }, orderBy: { day: "asc" } }, forecast: true } as const;
  const { visits, forecast, ...customer } = await db.customer.findUniqueOrThrow({ where: { id }, include });
  const days = [...new Set(visits.map(({ day }) => day))];
  return {
    ...customer,
    days,
    storeRevision: 0,
    consent: customer.consentAt ? "given" : "none",
    spend: visits.reduce((sum, { amount }) => sum + (amount ?? 0), 0),
    pricedDays: days.length,
    staleVersion: null,
    changedSince: days[days.length - 1],
    forecastRevision: forecast?.revision ?? null,
    computedOn: forecast?.computedOn ?? null,
    settled: forecast && { state: forecast.state, since: forecast.stateSince },
    plannedCampaign: null,
    texts: null,
  };
}

async function recomputeOne(app: App, store: Store, customerId: number): Promise<void> {
  const assessment = assess(store, await loadCustomer(app, customerId), app.clock.now());
  if (!assessment) return;
  const { transitions, replacesFrom: _, ...row } = forecastRow(assessment);
  const data = { ...row, nextVisitByDay: row.nextVisitByDay.slice(1, -1).split(",").map(Number) };
  await app.db.forecast.upsert({ where: { customerId }, create: data, update: data, select: { customerId: true } });
  if (transitions.length === 0) return;
  await app.db.transition.createMany({ data: transitions.map((move) => ({ ...move, customerId, storeId: store.id })) });
}

export async function startTextbook(app: App, store: Store): Promise<{ url: string; isFresh(): Promise<boolean> }> {
  const recompute = ({ ids }: { ids: number[] }): Promise<void> => recomputeOne(app, store, ids[0]);
  app.queues.work("recompute", ({ data }) => recompute(data), WORKER_CONCURRENCY);

  const server = fastify().post("/v1/visits", async (request, reply) => {
    const {
      key,
      phone: named,
      at,
      day,
      amount,
      stamps,
    } = checkVisit(postedVisitSchema.parse(request.body), store, null, app.clock.now());
    const phone = named as string;
    const customer = await app.db.$transaction(async (tx) => {
      const stamped = await tx.customer.upsert({
        where: { storeId_phone: { storeId: store.id, phone } },
        create: { storeId: store.id, phone, stampsEarned: [stamps], createdAt: new Date(at) },
        update: { stampsEarned: { push: stamps } },
      });
      await tx.visit.create({
        data: { storeId: store.id, key, customerId: stamped.id, at: new Date(at), day, amount, stamps },
      });
      return stamped;
    });
    await app.queues.add({ queue: "recompute", name: "customers" }, { ids: [customer.id] });
    return reply.code(201).send({ id: key, customerId: customer.id, stamps: sum(customer.stampsEarned) });
  });
  return { url: await server.listen({ host: "127.0.0.1", port: 0 }), isFresh: () => app.queues.isDrained() };
}
