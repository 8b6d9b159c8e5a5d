// What every page does by itself: report the time zone, poll for updates, and refresh the header.

const POLL_EVERY = 5000;
const polls = new Set();
const crossed = new WeakSet();
let posts = 0;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone) document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

function poll() {
  if (!document.hidden && !posts) htmx.trigger(document.body, "poll");
}
setInterval(poll, POLL_EVERY);
document.addEventListener("visibilitychange", poll);

// A poll that crossed a post could replace the form being sent, or show an older update over its reply.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.triggeringEvent?.type === "poll") {
    polls.add(xhr);
    xhr.addEventListener("loadend", () => polls.delete(xhr));
  } else if (requestConfig.verb === "post") {
    polls.forEach((other) => crossed.add(other));
    posts += 1;
    xhr.addEventListener("loadend", () => (posts -= 1));
  }
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (crossed.has(xhr)) return event.preventDefault();
  const header = xhr.getResponseHeader("X-Waiting");
  if (header === null) return;
  const waiting = Number(header);
  const count = document.getElementById("waiting-count");
  if (count) count.textContent = waiting || "";
  document.title = (waiting ? `(${waiting}) ` : "") + document.title.replace(/^\(\d+\) /, "");
});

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
