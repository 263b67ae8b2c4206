import type { Api } from "../../http/api.js";
import type { App } from "../../platform/app.js";
import { addLineRoutes } from "./line/routes.js";
import { addTwilioRoutes } from "./twilio/routes.js";

export function addChannelRoutes(api: Api, app: App): void {
  addTwilioRoutes(api, app);
  addLineRoutes(api, app);
}
