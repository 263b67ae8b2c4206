import { JSON_LINES } from "../../../http/headers.js";
import type { WorkEvent } from "../../../http/long-work.js";
import { ApiError, request } from "../../shared/api.js";
import { withQuery } from "../parts/server.js";

export interface Upload {
  file: File;
  /** The till's list of customers, where its sales name them only by an id. */
  customers?: File;
  options: Record<string, string>;
}

interface Watcher {
  onProgress: (share: number) => void;
  signal?: AbortSignal;
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = (body as ReadableStream<Uint8Array<ArrayBuffer>>).pipeThrough(new TextDecoderStream()).getReader();
  const next = (): Promise<ReadableStreamReadResult<string>> =>
    reader.read().catch(() => ({ done: true, value: undefined }));
  let rest = "";
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

export async function send<Result>(
  path: string,
  { file, customers, options }: Upload,
  { onProgress, signal }: Watcher,
): Promise<Result> {
  const body = new FormData();
  body.set("file", file);
  if (customers) body.set("customers", customers);
  onProgress(0);
  const response = await request(withQuery(path, options), {
    method: "POST",
    headers: { accept: JSON_LINES },
    body,
    signal,
  });
  for await (const line of linesOf(response)) {
    const event: WorkEvent<Result> = JSON.parse(line);
    if ("result" in event) return event.result;
    if ("problem" in event) throw new ApiError(event.problem.status, event.problem);
    onProgress(event.progress);
  }
  throw new ApiError(0);
}
