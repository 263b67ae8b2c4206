import type { App } from "../../platform/app.js";
import type { Api } from "../api.js";

export function addHealthRoutes(api: Api, app: App): void {
  api.get("/healthz", { config: { access: "public" } }, async () => {
    await app.db.$queryRaw`SELECT 1`;
    return { status: "ok" };
  });
}
