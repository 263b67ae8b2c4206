import { createContext, useContext } from "react";
import type { SessionView } from "../../../stores/staff/sessions.js";
import { ApiError, callApi } from "../../shared/api.js";

export const SessionContext = createContext<SessionView | null>(null);

export function useSession(): SessionView {
  return useContext(SessionContext) as SessionView;
}

export function useIsOwner(): boolean {
  return useSession().role === "owner";
}

export async function readSession(): Promise<SessionView | null> {
  try {
    return await callApi<SessionView>("GET", "/v1/session");
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}
