import { Registry } from "prom-client";
import { areQueuesUp, isDatabaseUp } from "../../operations/monitoring/health.js";
import { renderMetrics, timingsOf } from "../../operations/monitoring/metrics.js";
import type { App } from "../../platform/app.js";
import { isSameSecret } from "../../platform/tokens.js";
import type { Api } from "../api.js";
import { bearerToken } from "../headers.js";
import { problem, sendProblem } from "../problems.js";

const options = { config: { access: "public" } } as const;

interface Monitoring {
  adminToken: string | undefined;
  /** A worker is idle without its queues. A server is not: it takes visits, and the forecasts catch up. */
  needsQueues: boolean;
}

/** Names the route's pattern and never the address, which may hold a token or a number. */
export function timeRequests(api: Api, app: App): void {
  const { requests } = timingsOf(app);
  api.addHook("onResponse", ({ method, routeOptions }, { statusCode, elapsedTime }, done) => {
    const labels = { method, route: routeOptions.url ?? "none", status: statusCode };
    requests.observe(labels, elapsedTime / 1000);
    if (app.log.level === "debug") app.log.debug({ ...labels, ms: Math.round(elapsedTime) }, "request");
    done();
  });
}

export function addMonitoringRoutes(api: Api, app: App, { adminToken, needsQueues }: Monitoring): void {
  api.get("/livez", options, async () => ({ status: "ok" }));

  api.get("/healthz", options, async (_request, reply) => {
    if (!(await isDatabaseUp(app))) return sendProblem(reply, problem(503, "The database does not answer."));
    if (needsQueues && !(await areQueuesUp(app))) return sendProblem(reply, problem(503, "Redis does not answer."));
    return { status: "ok" };
  });

  // It checks the token itself, so that it still answers while the database is down.
  api.get("/metrics", options, async (request, reply) => {
    const given = bearerToken(request.headers.authorization) ?? "";
    if (![app.config.metricsToken, adminToken].some((token) => token && isSameSecret(given, token)))
      return sendProblem(reply, problem(401, "Send REGULARS_METRICS_TOKEN in the header Authorization: Bearer."));
    return reply.type(Registry.PROMETHEUS_CONTENT_TYPE).send(await renderMetrics(app));
  });
}
