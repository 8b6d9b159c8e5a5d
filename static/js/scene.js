// A scene's page: where it opens, and quoting a post without losing what is typed.

const latest = () => [...document.querySelectorAll("#posts .post")].at(-1);

function open() {
  const at = document.querySelector(".scene")?.dataset.opensAt;
  if (at) (document.querySelector(`#posts [data-id="${at}"]`) ?? latest())?.scrollIntoView();
}
if (!location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") open();
document.addEventListener("arrived", open);

document.addEventListener("accepted", ({ target }) => {
  if (!target.matches("#post")) return;
  document.addEventListener("htmx:afterSettle", () => setTimeout(() => latest()?.scrollIntoView()), { once: true });
});

// New posts above an editor in use must not move it on the screen.
document.addEventListener("htmx:beforeSwap", ({ detail: { xhr, target } }) => {
  const field = document.activeElement;
  if (target.id !== "posts" || xhr.status !== 200 || !field.form) return;
  const before = field.getBoundingClientRect().top;
  xhr.addEventListener("loadend", () => field.isConnected && scrollBy(0, field.getBoundingClientRect().top - before));
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-quotes]");
  const box = document.querySelector("#post textarea");
  if (!link || !box) return;
  event.preventDefault();
  link.closest("details").open = false;
  const reply = await fetch(link.href).catch(() => null);
  const quotation = new DOMParser().parseFromString(await reply?.text(), "text/html").querySelector("#post textarea");
  if (!quotation) return location.assign(link.href);
  box.value = [box.value.trimEnd(), quotation.value].filter(Boolean).join("\n\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});
