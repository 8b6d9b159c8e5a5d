// What every page does by itself: report the time zone, close the account's menu, and serve the installed app.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".account[open]");
  if (menu && !menu.contains(target)) menu.open = false;
  // A refused form is drawn from its own address, which may not be a page to come back to.
  const next = target.closest(".language")?.elements.next;
  if (next) next.value = location.pathname + location.search + location.hash;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".account[open] > summary")?.click();
});

const worker = navigator.serviceWorker;
worker?.register("/service-worker.js", { updateViaCache: "all" }).catch(() => {});
// A notice was tapped, and this window has its page.
worker?.addEventListener("message", ({ data }) => {
  history.replaceState(null, "", data.open);
  location.reload();
});
addEventListener("load", () => {
  const decision = location.hash === "#decision" && document.getElementById("decision");
  if (decision) setTimeout(() => decision.scrollIntoView());
});

/** Puts the count on the app's icon, and takes down the notices that this page makes needless. */
async function showWaiting() {
  const count = document.getElementById("waiting-count");
  const waiting = Number(count?.textContent ?? 0);
  navigator.setAppBadge?.(waiting).catch(() => {});
  if (document.hidden) return;
  for (const notice of (await (await worker?.getRegistration())?.getNotifications?.()) ?? []) {
    const { path, asks } = notice.data ?? {};
    if (!count || (asks && !waiting) || path?.split(/[?#]/)[0] === location.pathname) notice.close();
  }
}
const tryShowWaiting = () => showWaiting().catch(() => {});
for (const name of ["counted", "htmx:afterSettle", "visibilitychange"]) document.addEventListener(name, tryShowWaiting);
tryShowWaiting();
