import { callApi } from "../../shared/api.js";

/** Makes a call that signs someone in, and loads the app afresh so that nothing of the last person's stays. */
export async function enter(path: string, body: object, destination = "/"): Promise<never> {
  await callApi("POST", path, body);
  location.replace(destination);
  // The form stays busy until the new page is there.
  return new Promise(() => {});
}
