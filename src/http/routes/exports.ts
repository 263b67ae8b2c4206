import { z } from "zod";
import { exportStore } from "../../exports/export.js";
import { EXPORT_KINDS } from "../../exports/kinds.js";
import type { App } from "../../platform/app.js";
import type { Api } from "../api.js";
import { formatQuery, sendDownload } from "../download.js";

export function addExportRoutes(api: Api, app: App): void {
  api.get(
    "/v1/exports/:kind",
    {
      config: { access: "owner" },
      schema: {
        summary: "Download the store's customers, visits, consent ledger or messages",
        params: z.object({ kind: z.enum(EXPORT_KINDS) }),
        querystring: formatQuery,
      },
    },
    async ({ store, params: { kind }, query: { format } }, reply) =>
      sendDownload(reply, kind, format, await exportStore(app, store, kind, format)),
  );
}
