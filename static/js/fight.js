// The fight's forms and thread: where the page opens, which fields an effect needs, and a phrase to offer.

function showFieldsOf(row) {
  const kind = row.querySelector("select").value;
  for (const group of row.querySelectorAll("[data-for]")) group.hidden = !group.dataset.for.split(" ").includes(kind);
}

function prepare() {
  measureStrip();
  document.querySelectorAll(".effect").forEach(showFieldsOf);
  for (const input of document.querySelectorAll("[data-offers-phrase]")) {
    // It comes from the browser because a phrase that the server chose would prove nothing.
    input.value ||= [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join(" ");
    input.removeAttribute("data-offers-phrase");
  }
}

const latest = () => [...document.querySelectorAll("#thread .post")].at(-1);

/** The strip of fighters grows with their conditions, and whatever is scrolled to must clear it. */
function measureStrip() {
  const height = document.getElementById("panel")?.offsetHeight;
  if (height) document.documentElement.style.setProperty("--panel-height", `${height}px`);
}

function open() {
  if (document.querySelector("[data-opens-on-ending]")) return;
  const first = document.querySelector(".arena")?.dataset.opensAt;
  const takesPart = document.querySelector("#decision, .fighter.is-own");
  (document.getElementById(`post-${first}`) ?? (takesPart && latest()))?.scrollIntoView();
}

document.addEventListener("change", ({ target }) => target.closest(".effect") && showFieldsOf(target.closest(".effect")));
document.addEventListener("htmx:afterSettle", prepare);
prepare();
if (!location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") open();

// A script cannot see the anchor of a redirect, so a form on another page says here which post it was about.
let sought = null;
document.addEventListener("accepted", ({ target }) => {
  if (target.matches("#edit")) sought = () => document.getElementById(target.dataset.post);
  else sought = target.matches("#impose, #end, #narrate, #pause, #undo, #dispute, #stand-in") ? latest : null;
});
document.addEventListener("arrived", () => (sought ? sought()?.scrollIntoView() : open()));

// After a post, show what it brought about: the first post that was not there, or the one that it went on.
document.addEventListener("accepted", ({ target }) => {
  if (!target.matches("#decision, #story, #accept")) return;
  const last = latest()?.id;
  const show = () => {
    const next = document.getElementById(last)?.nextElementSibling;
    (next?.matches(".post") ? next : latest())?.scrollIntoView();
  };
  document.addEventListener("htmx:afterSettle", () => setTimeout(show), { once: true });
});

// An update above a form in use must not move that form on the screen.
document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, target } }) => {
  const field = document.activeElement;
  if (target.id !== "poller" || xhr.status !== 200 || !field.form) return;
  const before = field.getBoundingClientRect().top;
  xhr.addEventListener("loadend", () => field.isConnected && scrollBy(0, field.getBoundingClientRect().top - before));
});

// A post's menu closes at a tap elsewhere, or on Escape.
function closeMenus({ target, key }) {
  if (key && key !== "Escape") return;
  for (const menu of document.querySelectorAll(".post-menu[open]")) menu.open = !key && menu.contains(target);
}
document.addEventListener("click", closeMenus);
document.addEventListener("keydown", closeMenus);

// A script that few readers need is fetched when its button is pressed.
document.addEventListener("click", ({ target }) => target.dataset.runs && import(target.dataset.runs).then(({ run }) => run(target)));
