import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { ApiError } from "./api.js";
import "./tokens.css";
import "./base.css";
import "./controls.css";

function isWorthRetrying(failures: number, error: Error): boolean {
  return failures < 2 && !(error instanceof ApiError && error.isRefusal);
}

// The server is often in the same room, so whether the internet is up says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: isWorthRetrying, networkMode: "always", staleTime: 15_000 },
    mutations: { networkMode: "always" },
  },
});

export function mount(app: ReactNode): void {
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={queryClient}>{app}</QueryClientProvider>,
  );
}
