// Keeps a copy of the counter's page, so that it opens while the server is away. It never touches the API.

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PAGE = "/counter/";
const CACHE = "counter";
const PATIENCE_MS = 3000;

/** The page is replaced only once all that it needs is there, so the copy is always whole. */
async function renewCopy(): Promise<Response> {
  const page = await fetch(PAGE, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const assets: string[] = (await page.clone().text()).match(/\/assets\/[\w.-]+/g) ?? [];
  if (!page.ok || assets.length === 0) throw new Error("The counter's page did not come.");
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(assets)]);
  await cache.put(PAGE, page.clone());
  for (const kept of await cache.keys()) {
    if (![PAGE, ...assets].includes(new URL(kept.url).pathname)) await cache.delete(kept);
  }
  return page;
}

async function copyOf(path: string): Promise<Response> {
  return (await caches.match(path, { ignoreVary: true })) ?? fetch(path);
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(renewCopy()));

addEventListener("fetch", (plain) => {
  const event = plain as WorkerEvent;
  const { pathname } = new URL(event.request.url);
  if (pathname === PAGE) event.respondWith(renewCopy().catch(() => copyOf(PAGE)));
  else if (pathname.startsWith("/assets/")) event.respondWith(copyOf(pathname));
});
