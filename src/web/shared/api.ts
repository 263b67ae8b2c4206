import type { Problem } from "../../http/problems.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** The status is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem?: Problem,
  ) {
    super(problem?.detail ?? `HTTP ${status}`);
  }

  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 500;
  }
}

export interface CallOptions {
  /** Without one, the browser's session is the caller. */
  token?: string;
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

/** A Blob goes as it is, and any other body as JSON. Name the reply's type with the server's own, by `import type`. */
export async function callApi<Reply>(
  method: Method,
  path: string,
  body?: object,
  { token, signal, headers: extra }: CallOptions = {},
): Promise<Reply> {
  const isFile = body instanceof Blob;
  const headers = {
    ...extra,
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": isFile ? "application/octet-stream" : "application/json" }),
  };
  let response: Response;
  let content: unknown;
  try {
    response = await fetch(path, { method, headers, signal, body: isFile ? body : body && JSON.stringify(body) });
    content = response.headers.get("content-type")?.includes("json") ? await response.json() : undefined;
  } catch {
    throw new ApiError(0);
  }
  if (!response.ok) throw new ApiError(response.status, content as Problem | undefined);
  return content as Reply;
}
