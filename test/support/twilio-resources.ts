// What Twilio's REST API answers, in the fields of its OpenAPI specification.

const rfc2822 = (time) => new Date(time).toUTCString().replace("GMT", "+0000");
const BOUGHT_AT = Date.UTC(2026, 0, 5);
const DATES = { date_created: rfc2822(BOUGHT_AT), date_updated: rfc2822(BOUGHT_AT) };
const ISO_DATES = { date_created: "2026-01-05T00:00:00Z", date_updated: "2026-01-05T00:00:00Z" };
const SERVICES = "https://messaging.twilio.com/v1/Services";

export const sidOfNumber = (number) => `PN${number.replace(/\D/g, "").padStart(32, "0")}`;

/** A text has no date of sending while it is in the queue. */
export const sentAt = ({ status, at }) => (["accepted", "queued"].includes(status) ? null : at);

export function resourcesOf(accountSid) {
  const root = `/2010-04-01/Accounts/${accountSid}`;
  const pooled = (service, kind, sid) => ({
    sid,
    account_sid: accountSid,
    service_sid: service,
    ...ISO_DATES,
    capabilities: ["SMS"],
    url: `${SERVICES}/${service}/${kind}/${sid}`,
  });
  return {
    account: ({ status, type }) => ({
      sid: accountSid,
      owner_account_sid: accountSid,
      friendly_name: "The fake",
      auth_token: null,
      status,
      type,
      ...DATES,
      uri: `${root}.json`,
      subresource_uris: { messages: `${root}/Messages.json` },
    }),
    message(message) {
      const { sid, to, from, body, status, errorCode = null, at } = message;
      const isPooled = from.startsWith("MG");
      return {
        sid,
        account_sid: accountSid,
        api_version: "2010-04-01",
        to,
        from: isPooled ? null : from,
        messaging_service_sid: isPooled ? from : null,
        body,
        // A service has first to choose a sender.
        status: isPooled && status === "queued" ? "accepted" : status,
        direction: message.direction ?? (status === "received" ? "inbound" : "outbound-api"),
        num_segments: String(Math.ceil(body.length / 160)),
        num_media: "0",
        price: null,
        price_unit: "USD",
        error_code: errorCode,
        error_message: errorCode && "Refused by the fake",
        date_created: rfc2822(at),
        date_updated: rfc2822(at),
        date_sent: sentAt(message) && rfc2822(at),
        uri: `${root}/Messages/${sid}.json`,
        subresource_uris: { media: `${root}/Messages/${sid}/Media.json` },
      };
    },
    number: (number, { smsUrl = "", smsMethod = "POST", smsApplicationSid = null, sms = true }) => ({
      sid: sidOfNumber(number),
      account_sid: accountSid,
      api_version: "2010-04-01",
      phone_number: number,
      friendly_name: number,
      capabilities: { sms, mms: false, voice: true, fax: false },
      sms_url: smsUrl || null,
      sms_method: smsMethod,
      sms_application_sid: smsApplicationSid,
      sms_fallback_url: null,
      address_requirements: "none",
      origin: "twilio",
      status: "in-use",
      ...DATES,
      uri: `${root}/IncomingPhoneNumbers/${sidOfNumber(number)}.json`,
    }),
    service: (sid, { inboundUrl = null, defersToNumber = false, isRegistered = false }) => ({
      sid,
      account_sid: accountSid,
      friendly_name: "The fake",
      inbound_request_url: inboundUrl,
      inbound_method: "POST",
      use_inbound_webhook_on_number: defersToNumber,
      us_app_to_person_registered: isRegistered,
      fallback_url: null,
      status_callback: null,
      validity_period: 36_000,
      ...ISO_DATES,
      url: `${SERVICES}/${sid}`,
    }),
    pooledNumber: (service, number) => ({
      ...pooled(service, "PhoneNumbers", sidOfNumber(number)),
      phone_number: number,
      country_code: "US",
    }),
    pooledShortCode: (service, code) => ({
      ...pooled(service, "ShortCodes", `SC${code.padStart(32, "0")}`),
      short_code: code,
      country_code: "US",
    }),
    pooledName: (service, name) => ({ ...pooled(service, "AlphaSenders", `AI${"0".repeat(32)}`), alpha_sender: name }),
  };
}

/** One page of a list. The first API links its pages by path, and the later ones by URL under `meta`. */
export function pageOf({ url, query }, key, items, mostAPage) {
  const size = Math.min(Number(query.PageSize ?? 50), mostAPage);
  const page = Number(query.Page ?? 0);
  const start = Number(query.PageToken?.slice(2) ?? 0);
  const [path] = url.split("?");
  const isFirstApi = path.startsWith("/2010");
  const link = (turn) => {
    const paging = { PageSize: size, Page: page + turn, PageToken: `PA${start + turn * size}` };
    return `${isFirstApi ? "" : "https://messaging.twilio.com"}${path}?${new URLSearchParams({ ...query, ...paging })}`;
  };
  const shown = items.slice(start, start + size);
  const [first, own, previous, next] = [
    link(-page),
    link(0),
    page > 0 ? link(-1) : null,
    start + size < items.length ? link(1) : null,
  ];
  const common = { page, page_size: size };
  if (!isFirstApi)
    return {
      [key]: shown,
      meta: { key, ...common, url: own, first_page_url: first, previous_page_url: previous, next_page_url: next },
    };
  const end = Math.max(start, start + shown.length - 1);
  return {
    [key]: shown,
    ...common,
    start,
    end,
    uri: own,
    first_page_uri: first,
    previous_page_uri: previous,
    next_page_uri: next,
  };
}
