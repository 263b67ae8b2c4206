/** The browser's cache may have opened an old page. This renews its copy, and moves to the new page if there is one. */
async function renewCachedPage(): Promise<void> {
  const page = await fetch(location.pathname, { cache: "no-cache" });
  const assets: string[] = (await page.text()).match(/\/assets\/[^"]+/g) ?? [];
  if (page.ok && assets.some((asset) => !document.head.innerHTML.includes(asset))) location.reload();
}

/** Lets the page open while the server is away: by a service worker, or on plain HTTP by the browser's own cache. */
export function keepPageCopy(): void {
  const kept = navigator.serviceWorker ? navigator.serviceWorker.register("/counter/sw.js") : renewCachedPage();
  kept.catch(console.warn);
}
