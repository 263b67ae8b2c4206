import { useSyncExternalStore } from "react";

const PREFIX = "regulars.counter.";

const listeners = new Set<() => void>();
let version = 0;

/** Draws the page anew, after a change to anything that it reads from outside React. */
export function announce(): void {
  version++;
  for (const listener of listeners) listener();
}

function load(): Map<string, unknown> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return new Map(keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage.getItem(key) ?? "null")]));
}

/** A copy in memory, so that a long queue is not parsed again for each entry that leaves it. */
let values = load();

addEventListener("storage", () => {
  values = load();
  announce();
});

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useStorage(): void {
  useSyncExternalStore(subscribe, () => version);
}

export function read<Value>(key: string): Value | null {
  return (values.get(key) as Value | undefined) ?? null;
}

export function readAll<Value>(keyStart: string): Value[] {
  return [...values].filter(([key]) => key.startsWith(keyStart)).map(([, value]) => value as Value);
}

/** Null removes it. Throws if the browser cannot keep it. */
export function write(key: string, value: unknown): void {
  if (value === null) {
    localStorage.removeItem(PREFIX + key);
    values.delete(key);
  } else {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    values.set(key, value);
  }
  announce();
}
