// Shows pushed notices, and a plain page when the site cannot be reached. It stores that page and its files, and
// nothing else. `SITE` comes from /service-worker.js, which imports this file.

const CACHE = `offline-${SITE.version}`;

async function install() {
  const cache = await caches.open(CACHE);
  const anonymous = (address) => new Request(address, { credentials: "omit", cache: "reload" });
  await cache.addAll([SITE.offline, ...SITE.files].map(anonymous));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // So that no page waits for this worker to start.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function fetchOrKept(event, kept) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(kept, { ignoreVary: true })) ?? Response.error();
  }
}

/** Every push shows something: a browser ends the subscription of a site that pushes in secret. */
async function show(data) {
  let notice = {};
  try {
    notice = data.json() ?? {};
  } catch {
    // It is shown under the site's name.
  }
  const { title = "Palestra", body, tag, lang, path = "/", asks = false, silent = false, waiting } = notice;
  const looks = { icon: SITE.icon, badge: SITE.badge, renotify: Boolean(tag) && !silent };
  await registration.showNotification(title, { body, tag, lang, silent, data: { path, asks }, ...looks });
  if (waiting !== undefined) await navigator.setAppBadge?.(waiting).catch(() => {});
}

/** A window on another page is left alone, since something may be half done there. */
async function openPage(path) {
  const address = new URL(path, location.origin);
  if (address.origin !== location.origin) return;
  const windows = await clients.matchAll({ type: "window" });
  const there = windows.find(({ url }) => new URL(url).pathname === address.pathname);
  if (!there) return clients.openWindow(address.href);
  await there.focus().catch(() => {});
  there.postMessage({ open: address.href });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("push", (event) => event.waitUntil(show(event.data)));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.path ?? "/"));
});
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fetchOrKept(event, SITE.offline));
  else if (SITE.files.includes(new URL(url).pathname)) event.respondWith(fetchOrKept(event, url));
});
