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

function unreachable(): never {
  throw new ApiError(0);
}

async function contentOf(response: Response): Promise<unknown> {
  return response.headers.get("content-type")?.includes("json") ? response.json().catch(unreachable) : undefined;
}

/** A successful answer, not yet read. */
export async function request(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(unreachable);
  if (!response.ok) throw new ApiError(response.status, (await contentOf(response)) as Problem | undefined);
  return response;
}

/** Name the reply's type with the server's own, by `import type`. */
export async function callApi<Reply>(
  method: Method,
  path: string,
  body?: object,
  { token, signal, headers: extra }: CallOptions = {},
): Promise<Reply> {
  const headers = {
    ...extra,
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": "application/json" }),
  };
  const response = await request(path, { method, headers, signal, body: JSON.stringify(body) });
  const content = await contentOf(response);
  // Something in between answered, such as a Wi-Fi sign-in page, and must not be taken for a receipt.
  if (content === undefined && response.status !== 204) unreachable();
  return content as Reply;
}
