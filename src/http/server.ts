import { type FastifyError, fastify } from "fastify";
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from "fastify-type-provider-zod";
import { addChannelRoutes } from "../messaging/channels/routes.js";
import type { App } from "../platform/app.js";
import { guardRoutes } from "./access.js";
import type { Api } from "./api.js";
import { serveOpenApi } from "./openapi.js";
import { problem, problemOf, sendProblem } from "./problems.js";
import { addAccountRoutes } from "./routes/accounts.js";
import { addBackupRoutes } from "./routes/backup.js";
import { addCardRoutes } from "./routes/cards.js";
import { addConsentRoutes } from "./routes/consent.js";
import { addCounterRoutes } from "./routes/counter.js";
import { addCustomerRoutes } from "./routes/customers.js";
import { addImportRoutes } from "./routes/imports.js";
import { addCampaignRoutes, addMessagingRoutes } from "./routes/messaging.js";
import { addMonitoringRoutes, timeRequests } from "./routes/monitoring.js";
import { addPageRoutes } from "./routes/pages.js";
import { addDigestRoutes, addExportRoutes, addReportRoutes } from "./routes/reports.js";
import { addSessionRoutes } from "./routes/session.js";
import { addSetUpRoutes } from "./routes/set-up.js";
import { addStoreRoutes } from "./routes/stores.js";
import { addTabletRoutes } from "./routes/tablets.js";
import { addUnsubscribeRoutes } from "./routes/unsubscribe.js";
import { addVisitRoutes } from "./routes/visits.js";

const BODY_LIMIT = 64 * 1024;

const ROUTES: ((api: Api, app: App) => void)[] = [
  addVisitRoutes,
  addCardRoutes,
  addConsentRoutes,
  addStoreRoutes,
  addTabletRoutes,
  addCounterRoutes,
  addSetUpRoutes,
  addSessionRoutes,
  addAccountRoutes,
  addCustomerRoutes,
  addCampaignRoutes,
  addMessagingRoutes,
  addReportRoutes,
  addDigestRoutes,
  addImportRoutes,
  addExportRoutes,
  addBackupRoutes,
  addChannelRoutes,
  addUnsubscribeRoutes,
  addPageRoutes,
];

/** The whole HTTP interface, not yet listening. Without an admin token, nobody is the admin. */
export async function buildServer(app: App, adminToken: string | undefined): Promise<Api> {
  const api: Api = fastify({
    bodyLimit: BODY_LIMIT,
    trustProxy: app.config.trustedProxies,
    routerOptions: { maxParamLength: 1200 },
    frameworkErrors: (error, _request, reply) => sendProblem(reply, problem(400, error.message)),
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler);
  api.setSerializerCompiler(serializerCompiler);
  api.setNotFoundHandler((_request, reply) =>
    sendProblem(reply, problem(404, "There is no such route. See /openapi.json.")),
  );
  api.setErrorHandler((error: FastifyError, request, reply) => {
    const known = problemOf(error, request);
    // The route's pattern and not its address, which may hold a token or a number.
    if (!known) app.log.error({ err: error, route: request.routeOptions.url }, "request failed");
    return sendProblem(reply, known ?? problem(500, "Something went wrong on our side. Try again."));
  });
  guardRoutes(api, app, adminToken);
  timeRequests(api, app);
  await serveOpenApi(api);
  addMonitoringRoutes(api, app, { adminToken, needsQueues: false });
  for (const addRoutes of ROUTES) addRoutes(api, app);
  return api;
}
