// What every page does by itself: report the time zone, and close the account's menu.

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
