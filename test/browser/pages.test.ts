import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test.each(["/customers/anyone", "/counter"])("%s loads under a policy that lets nothing in", async (path) => {
  const page = await openPage();
  const response = await page.goto(path);
  expect(response.headers()["content-security-policy"]).toContain("default-src 'self';");
  await page.getByRole("heading", { level: 1 }).waitFor();
  await expectAccessible(page);
});

test("an unknown route or asset is a problem, not a page", async () => {
  for (const path of ["/v1/nothing", "/nothing", "/assets/nothing.js", "/assets/..%2F..%2F.built"]) {
    expect(await world.as()("GET", path), path).toMatchObject({ status: 404, body: { title: "Not Found" } });
  }
});
