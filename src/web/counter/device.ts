import { APPROVAL_HEADER } from "../../http/headers.js";
import type { CounterView } from "../../visits/counter.js";
import { ApiError, callApi, type Method } from "../shared/api.js";
import { announce, read, write } from "./storage.js";

const TIME_OUT_MS = 15_000;

/** A clock that is merely being put right goes back by less than this. */
const MOST_STEP_BACK_MS = 10 * 60_000;

/** What the tablet last heard from the server, which is enough to work on without it. */
export interface Device extends CounterView {
  /** Null once the owner has revoked the tablet. */
  token: string | null;
  /** How far the server's clock was ahead of the tablet's. */
  clockOffset: number;
}

let reachable = true;

export const isReachable = (): boolean => reachable;
export const savedDevice = (): Device | null => read<Device>("device");
export const pairedDevice = (): Device => savedDevice() as Device;

/** By the server's clock, as far as the tablet knows it. */
export function now(): number {
  return Date.now() + pairedDevice().clockOffset;
}

/** Whether it is now well before the last time heard from the server, as after a restart with a flat battery. */
export function hasClockGoneBack(): boolean {
  return now() < pairedDevice().now - MOST_STEP_BACK_MS;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}

/** Whether Regulars itself turned down what was asked, rather than the tablet, the moment or something in between. */
export function isFinalRefusal(error: unknown): error is Required<ApiError> {
  if (!(error instanceof ApiError) || !error.isRefusal || !error.problem) return false;
  return error.status !== 401 && error.status !== 429 && error.problem.code !== "shop-network-off";
}

function call<Reply>(method: Method, path: string, token: string | null, body?: object, approval = ""): Promise<Reply> {
  const signal = AbortSignal.timeout(TIME_OUT_MS);
  return callApi(method, path, body, { token: token ?? "revoked", signal, headers: { [APPROVAL_HEADER]: approval } });
}

async function loadDevice(token: string): Promise<Device> {
  const view = await call<CounterView>("GET", "/v1/counter", token);
  return { ...view, token, clockOffset: view.now - Date.now() };
}

export async function pair(code: string): Promise<void> {
  const { token } = await callApi<{ token: string }>("POST", "/v1/counter/pair", { code });
  write("device", await loadDevice(token));
  reachable = true;
}

/** Picks up new settings and the time, and finds out whether the server is there. */
export async function checkIn(): Promise<void> {
  const token = savedDevice()?.token;
  if (!token) return;
  const isStillCurrent = (): boolean => savedDevice()?.token === token;
  try {
    const device = await loadDevice(token);
    reachable = true;
    if (isStillCurrent()) write("device", device);
  } catch (error) {
    reachable = false;
    const isRevoked = error instanceof ApiError && error.problem?.status === 401;
    if (isRevoked && isStillCurrent()) write("device", { ...pairedDevice(), token: null });
    announce();
  }
}

export type Post = <Reply>(path: string, body: object) => Promise<Reply>;

/** Has the server check a PIN, and returns a way to act with that approval. */
export async function approvedBy(sealedPin: string | null): Promise<Post> {
  const { token, pinKey } = pairedDevice();
  const { approval } =
    pinKey && sealedPin ? await call<{ approval: string }>("POST", "/v1/counter/approval", token, { sealedPin }) : {};
  return (path, body) => call("POST", path, token, body, approval);
}
