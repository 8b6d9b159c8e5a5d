// Keeps a page and its header's counts up to date: when `stream.js` hears of a change, or else by polling.

const POLL_EVERY = 5000;
// With a stream, a poll only makes up for a change that was never announced.
const POLL_EVERY_WITH_STREAM = 120000;
const polls = new Set();
const crossed = new WeakSet();
let posts = 0;
let owed = false;
let polledAt = Date.now();
let streaming = false;

/** A change heard of during a request is fetched after it, since that reply may be older than the change. */
function poll() {
  owed = Boolean(document.hidden || posts || polls.size);
  if (owed) return;
  polledAt = Date.now();
  htmx.trigger(document.body, "poll");
}
const pollIfOwed = () => owed && setTimeout(poll);

setInterval(() => {
  const isStreamed = streaming && document.querySelector("[data-topic]");
  if (!isStreamed || Date.now() - polledAt > POLL_EVERY_WITH_STREAM) poll();
}, POLL_EVERY);
document.addEventListener("visibilitychange", poll);

// A poll that crossed a post could replace the form being sent, or show an older update over its reply.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.triggeringEvent?.type === "poll") {
    polls.add(xhr);
    xhr.addEventListener("loadend", () => polls.delete(xhr) && pollIfOwed());
  } else if (requestConfig.verb === "post") {
    polls.forEach((other) => crossed.add(other));
    posts += 1;
    xhr.addEventListener("loadend", () => {
      posts -= 1;
      pollIfOwed();
    });
  }
});

function showCounts({ waiting, unread }) {
  for (const [id, count] of Object.entries({ "waiting-count": waiting, "unread-count": unread })) {
    const place = document.getElementById(id);
    if (place && count !== undefined) place.textContent = count || "";
  }
  document.title = (waiting ? `(${waiting}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  document.dispatchEvent(new CustomEvent("counted", { detail: { waiting } }));
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (crossed.has(xhr)) return event.preventDefault();
  const header = xhr.getResponseHeader("X-Waiting");
  if (header !== null) showCounts({ waiting: Number(header) });
});

async function fetchCounts() {
  const reply = await fetch("/counts").catch(() => null);
  if (reply?.ok) showCounts(await reply.json());
  else if (reply?.status === 403) document.dispatchEvent(new Event("signed-out"));
}

document.addEventListener("streaming", ({ detail }) => (streaming = detail));
document.addEventListener("changed", ({ detail: { topic, spread = 0 } }) => {
  if (topic.startsWith("user:")) fetchCounts();
  else setTimeout(poll, Math.random() * spread);
});
