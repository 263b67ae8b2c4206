const STORAGE_KEY = "regulars.dashboard.set-up";

/** The demo does not use the set-up link up, so this browser keeps it for when the owner is ready. */
export function keepSetUpLink(token: string): void {
  localStorage.setItem(STORAGE_KEY, token);
}

export function forgetSetUpLink(): void {
  localStorage.removeItem(STORAGE_KEY);
}

export function keptSetUpLink(): string | null {
  const token = localStorage.getItem(STORAGE_KEY);
  return token && `/setup#${token}`;
}
