import { useSyncExternalStore } from "react";

const PREFIX = "regulars.counter.";

const listeners = new Set<() => void>();
let version = 0;

/** Draws the page anew, after a change to anything that it reads from outside React. */
export function announce(): void {
  version++;
  for (const listener of listeners) listener();
}

addEventListener("storage", announce);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useStorage(): void {
  useSyncExternalStore(subscribe, () => version);
}

export function read<Value>(key: string): Value | null {
  return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") as Value | null;
}

export function readAll<Value>(keyStart: string): Value[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + keyStart))
    .flatMap((key) => read<Value>(key.slice(PREFIX.length)) ?? []);
}

/** Null removes it. */
export function write(key: string, value: unknown): void {
  if (value === null) localStorage.removeItem(PREFIX + key);
  else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  announce();
}
