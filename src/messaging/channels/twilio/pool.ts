import type { Twilio } from "twilio";
import type { IncomingPhoneNumberInstance } from "twilio/lib/rest/api/v2010/account/incomingPhoneNumber.js";
import type { ServiceInstance } from "twilio/lib/rest/messaging/v1/service.js";
import { isMessagingService, isShortCode } from "./sender.js";

const MOST_SERVICES_SEARCHED = 50;

/** What a store's sender stands for at Twilio. */
export interface Pool {
  /** The messaging service that it is, or that its number belongs to. */
  service: ServiceInstance | null;
  /** The numbers and short codes that it sends from. */
  addresses: string[];
  /** The account's records of those numbers. */
  numbers: IncomingPhoneNumberInstance[];
}

/** The numbers and short codes at which a sender can be written to. */
export async function addressesOf(client: Twilio, address: string): Promise<string[]> {
  if (!isMessagingService(address)) return address.startsWith("+") || isShortCode(address) ? [address] : [];
  const service = client.messaging.v1.services(address);
  const [numbers, shortCodes] = await Promise.all([service.phoneNumbers.list(), service.shortCodes.list()]);
  return [...numbers.map(({ phoneNumber }) => phoneNumber), ...shortCodes.map(({ shortCode }) => shortCode)];
}

/** A number's record does not name its service, though the service decides what becomes of its replies. */
async function serviceWith(client: Twilio, address: string): Promise<ServiceInstance | null> {
  for (const service of await client.messaging.v1.services.list({ limit: MOST_SERVICES_SEARCHED })) {
    if ((await addressesOf(client, service.sid)).includes(address)) return service;
  }
  return null;
}

async function serviceOf(client: Twilio, address: string, canBeWrittenTo: boolean): Promise<ServiceInstance | null> {
  if (isMessagingService(address)) return client.messaging.v1.services(address).fetch();
  if (!canBeWrittenTo) return null;
  return serviceWith(client, address).catch((error: { status?: number }) => {
    // A restricted key may send from a number and yet not see the services.
    if ([401, 403, 404].includes(error.status ?? 0)) return null;
    throw error;
  });
}

export async function readPool(client: Twilio, address: string): Promise<Pool> {
  const addresses = await addressesOf(client, address);
  const service = await serviceOf(client, address, addresses.length > 0);
  const numbers: IncomingPhoneNumberInstance[] = [];
  for (const phoneNumber of addresses.filter((one) => !isShortCode(one)))
    numbers.push(...(await client.incomingPhoneNumbers.list({ phoneNumber, limit: 1 })));
  return { service, addresses, numbers };
}
