import { found } from "../../platform/errors.js";
import type { Store } from "../../stores/store.js";
import type { Channel } from "./channel.js";
import { line } from "./line/channel.js";
import { LINE_FINDINGS } from "./line/doctor.js";
import { sms } from "./twilio/channel.js";
import { TWILIO_FINDINGS } from "./twilio/doctor.js";

export const CHANNELS: readonly Channel[] = [sms, line];

/** For a store that has set none up, and for someone with no address. */
export const DEFAULT_CHANNEL: Channel = sms;

export const CHANNEL_FINDINGS = { ...TWILIO_FINDINGS, ...LINE_FINDINGS } as const;

export function channelOf(address: string | null): Channel {
  return CHANNELS.find((channel) => address !== null && channel.owns(address)) ?? DEFAULT_CHANNEL;
}

export function channelNamed(name: string): Channel {
  return found(
    CHANNELS.find((channel) => channel.name === name),
    "channel",
  );
}

export function setUpChannels(store: Store): Channel[] {
  return CHANNELS.filter((channel) => channel.isSetUp(store));
}

/** Those that the store has set up, or else the one that its previews assume. */
export function channelsInUse(store: Store): Channel[] {
  const channels = setUpChannels(store);
  return channels.length > 0 ? channels : [DEFAULT_CHANNEL];
}
