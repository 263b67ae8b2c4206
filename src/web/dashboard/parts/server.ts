import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type { StoreView } from "../../../reports/store-overview.js";
import type { SettingsChange } from "../../../stores/settings.js";
import { ApiError, callApi } from "../../shared/api.js";
import { queryClient } from "../../shared/mount.js";

export const SESSION_KEY = ["session"];

/** Calls the API as the person signed in. If their session has ended, the app goes back to sign-in. */
export async function call<Reply>(...request: Parameters<typeof callApi>): Promise<Reply> {
  try {
    return await callApi<Reply>(...request);
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    throw error;
  }
}

interface ReadOptions<Reply> {
  /** How long to wait before asking again, if at all. */
  pollMs?: (reply: Reply) => number | false;
}

export function useGet<Reply>(path: string, { pollMs }: ReadOptions<Reply> = {}): UseQueryResult<Reply> {
  return useQuery<Reply>({
    queryKey: [path],
    queryFn: ({ signal }) => call("GET", path, undefined, { signal }),
    refetchInterval: ({ state }) => (state.data !== undefined && pollMs?.(state.data)) || false,
  });
}

/** A POST that changes nothing. The last answer stays on screen while the next is worked out. */
export function useAnswer<Reply>(path: string, question: object): UseQueryResult<Reply> {
  return useQuery<Reply>({
    queryKey: [path, question],
    queryFn: ({ signal }) => call("POST", path, question, { signal }),
    placeholderData: keepPreviousData,
  });
}

/** Almost any change moves forecasts or plans, so everything on screen is read again after one. */
export function useAction<Input = void, Reply = unknown>(
  act: (input: Input) => Promise<Reply>,
): UseMutationResult<Reply, Error, Input> {
  return useMutation({ mutationFn: act, onSuccess: () => queryClient.invalidateQueries() });
}

export function useStore(options?: ReadOptions<StoreView>): UseQueryResult<StoreView> {
  return useGet("/v1/store", options);
}

export function saveSettings(settings: SettingsChange, name?: string): Promise<StoreView> {
  return call("PATCH", "/v1/store", { name, settings });
}

export function withQuery(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `${path}?${new URLSearchParams(given)}`;
}

/** An address whose id or token is unknown, or was mangled on its way. */
export function namesNothing(error: Error | null): boolean {
  return error instanceof ApiError && [400, 404].includes(error.status);
}
