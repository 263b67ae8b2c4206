import { twilioClient } from "../../src/messaging/channels/twilio/client.js";
import type { App } from "../../src/platform/app.js";
import { ManualClock } from "../../src/platform/clock.js";
import { getStore } from "../../src/stores/store.js";
import { numbersFrom, openLiveShop, THURSDAY } from "../../test/chaos/shops.js";
import { local } from "../../test/support/calendar.js";
import { ACCOUNT, startFakeTwilio } from "../../test/support/fake-twilio.js";
import { Stepper } from "../../workers/stepper.js";
import { millisecondsOf } from "./measure.js";
import { type Mode, withApp, withStorage } from "./storage.js";

const CUSTOMERS = 4000;
const IN_FLIGHT = 20;

/** Texts a second from due to recorded, beside the Twilio SDK alone calling the same fake. */
export async function texts(mode: Mode): Promise<object> {
  const clock = new ManualClock(local(`${THURSDAY} 09:00`));
  const twilio = await startFakeTwilio(clock);
  const measure = async (app: App): Promise<object> => {
    const phones = numbersFrom(0, CUSTOMERS);
    const { id } = await openLiveShop(app, "Corner Cafe", phones, {
      monthlyBudget: CUSTOMERS,
      segmentsPerMinute: 1_000_000,
    });
    const client = await twilioClient(app, (await getStore(app, id)).twilio);
    const sdkMs = await millisecondsOf(async () => {
      for (let first = 0; first < CUSTOMERS; first += IN_FLIGHT) {
        await Promise.all(
          phones
            .slice(first, first + IN_FLIGHT)
            .map((to) => client.messages.create({ to, from: ACCOUNT.from, body: "Hello" })),
        );
      }
    });
    twilio.reset();
    const stepper = new Stepper(app, clock);
    await stepper.drain();
    await app.database.pool.query("ANALYZE");
    const ms = await millisecondsOf(() => stepper.jumpTo(local(`${THURSDAY} 10:00`)));
    await stepper.stop();
    return {
      sent: twilio.sent.length,
      textsPerSecond: (twilio.sent.length * 1000) / ms,
      sdkAlone: (CUSTOMERS * 1000) / sdkMs,
    };
  };
  return withStorage(mode, (env) => withApp({ ...env, TWILIO_API_URL: twilio.url }, measure, clock)).finally(
    twilio.close,
  );
}
