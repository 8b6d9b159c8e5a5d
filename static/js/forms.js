// Sends forms through htmx, so that nothing reloads. A form that the server took gets the event `accepted`,
// and the body gets `arrived` when the reply is another page.

const REFUSED = 422;
const FAILURES = { 0: "offline", 403: "forbidden", 404: "missing", 413: "large", 429: "hurried" };
const ERRORS = ".flashes .error, .field-error";
const sending = new WeakSet();
const site = () => document.getElementById("site").dataset;
const isPoll = ({ requestConfig }) => requestConfig.triggeringEvent?.type === "poll";
const parse = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");
let shown = location.pathname + location.search;
let toldOfExpiry = false;
let toldOfLoss = false;

function toast(text, failed, link) {
  document.querySelector(".toast")?.remove();
  const note = document.getElementById("toast").content.firstElementChild.cloneNode(true);
  note.classList.add(failed ? "error" : "success");
  note.querySelector(".toast-text").textContent = text;
  if (link) note.querySelector(".toast-text").append(" ", Object.assign(document.createElement("a"), link));
  note.querySelector("button").addEventListener("click", () => note.remove());
  document.body.append(note);
  if (!failed) setTimeout(() => note.remove(), 6000);
}

/** The site's own page for a refusal says why. A proxy's, or none, gets our words for its status. */
function fail({ detail }) {
  if (isPoll(detail)) {
    if ([403, 404].includes(detail.xhr.status) && !toldOfLoss) toast(site().lost, true);
    toldOfLoss ||= [403, 404].includes(detail.xhr.status);
    return;
  }
  const why = parse(detail.xhr).querySelector("[data-why]")?.textContent.trim();
  toast(why || site()[FAILURES[detail.xhr.status] ?? "broken"], true);
}
for (const name of ["responseError", "sendError", "timeout"]) document.addEventListener(`htmx:${name}`, fail);

// A control named "action" or "method" hides the form's property, so these read attributes.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const chosen = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (event.defaultPrevented || chosen("method")?.toLowerCase() !== "post" || chosen("target")) return;
  if (form.closest("[data-reload]")) return;
  event.preventDefault();
  htmx
    .ajax("post", chosen("action") || shown, {
      source: form,
      event,
      target: document.body,
      swap: "innerHTML",
      select: "unset",
      headers: { "HX-Boosted": "true" },
      values: submitter?.name ? { [submitter.name]: submitter.value } : {},
    })
    .catch(() => {}); // `fail` has told the reader.
});

// After a quick reply, the second click of a pair would land on the next form's button.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button, input");
    if (event.detail > 1 && button?.type === "submit") event.preventDefault();
  },
  true,
);
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.triggeringEvent?.type === "submit" && sending.has(event.target)) event.preventDefault();
});
document.addEventListener("htmx:beforeSend", ({ target: form, detail: { xhr, requestConfig } }) => {
  if (requestConfig.triggeringEvent?.type !== "submit") return;
  document.querySelector(".toast")?.remove();
  sending.add(form);
  xhr.addEventListener("loadend", () => sending.delete(form));
});

/** Whether the session has expired: the reply is the sign-in page, or was made for no user. */
function signInExpired(xhr) {
  const reply = new URL(xhr.responseURL);
  if (reply.pathname === site().signIn) return reply.searchParams.has("next") && location.pathname !== site().signIn;
  if (xhr.getResponseHeader("X-Signed-Out")) return Boolean(site().user);
  return [403, 404].includes(xhr.status) && site().user && parse(xhr).getElementById("site")?.dataset.user === "";
}

const signInAddress = () => `${site().signIn}?${new URLSearchParams({ next: shown })}`;

function tellOfExpiry() {
  if (!toldOfExpiry) toast(site().expired, true, { href: signInAddress(), textContent: site().signInLabel });
  toldOfExpiry = true;
}
document.addEventListener("signed-out", tellOfExpiry);

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  if (signInExpired(xhr)) {
    event.preventDefault();
    if (isPoll(event.detail)) tellOfExpiry();
    else location.assign(signInAddress());
  } else if (requestConfig.triggeringEvent?.type === "submit" && xhr.status < 300) {
    if (!parse(xhr).querySelector(ERRORS)) htmx.trigger(event.target, "accepted");
  }
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, pathInfo } = detail;
  if (xhr.status === REFUSED) Object.assign(detail, { shouldSwap: true, isError: false });
  if (!detail.shouldSwap) return;
  const whole = detail.target === document.body;
  const reply = new URL(xhr.responseURL);
  // A reply that was not redirected is the form drawn again, whatever address it was sent to.
  const redirected = reply.href !== new URL(pathInfo.finalRequestPath, location).href.split("#")[0];
  const moved = whole && redirected && reply.pathname !== location.pathname;
  const scroll = scrollY;
  if (whole && redirected && reply.pathname + reply.search !== shown) {
    reply.hash = pathInfo.anchor ?? "";
    history[moved ? "pushState" : "replaceState"](null, "", reply);
    shown = reply.pathname + reply.search;
  }
  xhr.addEventListener("loadend", () => {
    if (whole) {
      adoptHead(parse(xhr));
      if (moved || !pathInfo.anchor) scrollTo(0, moved ? 0 : scroll);
      if (moved) document.getElementById(pathInfo.anchor)?.scrollIntoView();
      if (moved || document.activeElement === document.body) {
        document.getElementById("main").focus({ preventScroll: true });
      }
      if (moved) htmx.trigger(document.body, "arrived");
      repeatUnseenFlash();
    }
    if (xhr.status === REFUSED || (whole && !redirected)) showFirstError();
  });
});

function adoptHead(reply) {
  document.documentElement.lang = reply.documentElement.lang;
  const sheets = (page) => [...page.querySelectorAll("link[rel=stylesheet]")];
  const styled = new Set(sheets(document).map((link) => link.getAttribute("href")));
  document.head.append(...sheets(reply).filter((link) => !styled.has(link.getAttribute("href"))));
  const loaded = new Set([...document.scripts].map((script) => script.getAttribute("src")));
  for (const script of reply.querySelectorAll("head script[src]")) {
    const src = script.getAttribute("src");
    if (loaded.has(src)) continue;
    document.head.append(Object.assign(document.createElement("script"), { src, type: script.type, async: false }));
  }
}

function repeatUnseenFlash() {
  const flashes = document.querySelector(".flashes");
  if (flashes?.getBoundingClientRect().top < 0) toast(flashes.innerText, flashes.querySelector(".error"));
}

function showFirstError() {
  const error = document.querySelector("form .alert.error, .field-error") ?? document.querySelector("main .alert.error");
  if (!error) return;
  for (let fold = error; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  const { top, bottom } = error.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) error.scrollIntoView({ block: "center" });
}

// No page is cached, so going back to one that a form left fetches it afresh.
addEventListener("popstate", () => location.pathname + location.search !== shown && location.reload());
