import multipart from "@fastify/multipart";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { NAMED_COLUMNS } from "../../files/reader/options.js";
import { DECIMAL_MARKS } from "../../files/values/amounts.js";
import { DATE_ORDERS } from "../../files/values/dates.js";
import type { App } from "../../platform/app.js";
import { line } from "../../platform/fields.js";
import { serialize } from "../../reports/exports/format.js";
import type { Store } from "../../stores/store.js";
import {
  findImport,
  importedSchema,
  importRecordSchema,
  listImports,
  previewSchema,
  rejectedRowsOf,
} from "../../visits/imports/records.js";
import { type ImportRequest, previewImport, runImport } from "../../visits/imports/run-import.js";
import { undoImport } from "../../visits/imports/undo.js";
import type { Watcher } from "../../visits/imports/walk-file.js";
import { type Api, customerParams as params } from "../api.js";
import { formatQuery, sendDownload } from "../download.js";
import { JSON_LINES } from "../headers.js";
import { answerLongWork } from "../long-work.js";
import { receiveUpload } from "../uploads.js";

const config = { access: "owner" } as const;
const realOnly = { ...config, notInDemo: true };

const headings = Object.entries({ ...NAMED_COLUMNS, consent: "a yes to texts" }).map(([role, holds]) => [
  `${role}Column`,
  line(200).optional().describe(`The heading of the column that holds ${holds}`),
]);

const querystring = z.strictObject({
  encoding: line(40).optional().describe("If not UTF-8, such as shift_jis, big5 or windows-1252"),
  sheet: line(200).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  stamps: z.stringbool().default(false).describe("Whether each new visit earns a stamp"),
  ...(Object.fromEntries(headings) as object),
});

const upload = {
  querystring,
  consumes: ["multipart/form-data"],
  description:
    'The parts are "file" and, if wanted, the till\'s list of "customers". ' +
    `With Accept: ${JSON_LINES}, the answer is lines of { progress } and then { result } or { problem }.`,
};

function addUploadRoutes(api: Api, app: App): void {
  async function withUpload(
    reply: FastifyReply,
    { stamps, ...options }: z.output<typeof querystring>,
    work: (app: App, store: Store, request: ImportRequest, watcher: Watcher) => Promise<unknown>,
  ): Promise<FastifyReply> {
    const { remove, ...files } = await receiveUpload(reply.request);
    return answerLongWork(reply, app.log, (watcher) =>
      work(app, reply.request.store, { ...files, stamps, options }, watcher).finally(remove),
    );
  }

  api.post(
    "/v1/imports/preview",
    {
      config: realOnly,
      schema: { summary: "See what importing a file would do", ...upload, response: { 200: previewSchema } },
    },
    async ({ query }, reply) => void (await withUpload(reply, query, previewImport)),
  );

  api.post(
    "/v1/imports",
    {
      config: realOnly,
      schema: { summary: "Import a file of past visits", ...upload, response: { 200: importedSchema } },
    },
    async ({ query }, reply) => void (await withUpload(reply, query, runImport)),
  );
}

export function addImportRoutes(api: Api, app: App): void {
  // In a scope of their own, so that no other route takes uploads.
  api.register(async (scope: Api): Promise<void> => {
    await scope.register(multipart);
    addUploadRoutes(scope, app);
  });

  api.get(
    "/v1/imports",
    { config, schema: { summary: "List the imports, latest first", response: { 200: z.array(importRecordSchema) } } },
    ({ store }) => listImports(app, store.id),
  );

  api.get(
    "/v1/imports/:id/rejected",
    { config, schema: { summary: "Download an import's rejected rows", params, querystring: formatQuery } },
    async (request, reply) => {
      const { id } = await findImport(app, request.store.id, request.params.id);
      const { format } = request.query;
      return sendDownload(
        reply,
        `rejected-${id}`,
        format,
        serialize(format, ["line", "reason"], rejectedRowsOf(app, id)),
      );
    },
  );

  api.post(
    "/v1/imports/:id/undo",
    { config, schema: { summary: "Undo a whole import", params, response: { 200: importRecordSchema } } },
    (request) => undoImport(app, request.store, request.params.id),
  );
}
