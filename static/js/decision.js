// The decision form: the hint, another target or hand, the body figure, and the odds of a complex action.
// Only the options are drawn again, so what has been typed is never touched.

const menuOf = (form) => form?.querySelector("[data-options]");
const chosenIn = (form) => form.querySelector("[name=option]:checked");
const decisionOf = (form) => form.querySelector("[name=decision]").value;

async function redraw(form, values) {
  const menu = menuOf(form);
  const query = new URLSearchParams({ decision: decisionOf(form), option: chosenIn(form)?.value ?? "", ...values });
  const wasOpen = menu.querySelector(".more")?.open;
  // forms.js tells the reader of a failure.
  await htmx.ajax("get", `${menu.dataset.options}?${query}`, { source: menu, target: menu }).catch(() => {});
  if (wasOpen && !values.hint) menu.querySelector(".more")?.setAttribute("open", "");
  chosenIn(form)?.dispatchEvent(new Event("input", { bubbles: true }));
  return menu;
}

document.addEventListener("click", async (event) => {
  const { target } = event;
  const form = target.closest("form.decision");
  const part = target.closest(".aiming [data-part]");
  if (part) form.querySelector(`.aiming [data-aim="${part.dataset.part}"]`)?.click();
  const button = target.closest("[name=hint], .switches button");
  if (!button || !menuOf(form)) return;
  event.preventDefault();
  if (button.name === "hint") {
    const menu = await redraw(form, { hint: 1 });
    menu.querySelector(".advice")?.focus({ preventScroll: true });
    for (const shown of [".is-best", ".advice"]) menu.querySelector(shown)?.scrollIntoView({ block: "nearest" });
    return;
  }
  // A stunt that is chosen goes along to the other target or hand.
  const stunt = chosenIn(form)?.value.split(":")[3];
  const attack = button.value.split(":").slice(0, 3).join(":");
  const group = button.parentElement.ariaLabel;
  const menu = await redraw(form, { option: stunt && attack.startsWith("attack:") ? `${attack}:${stunt}` : attack });
  const switches = [...menu.querySelectorAll(".switches")].find(({ ariaLabel }) => ariaLabel === group);
  switches?.querySelector("[aria-pressed=true]").focus();
});

function recount(form) {
  const outlook = form.querySelector(".outlook[hx-get]");
  if (outlook && ["propose", "change"].includes(chosenIn(form)?.value)) htmx.trigger(outlook, "recount");
}

// drafts.js restores only what a page has, and a fresh page has no stunts for another target or hand.
const rememberedKey = (form) => `option|${document.getElementById("site").dataset.user}|${menuOf(form).dataset.options}`;

function withStorage(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function restore(form) {
  const [decision, option] = localStorage.getItem(rememberedKey(form))?.split(" ") ?? [];
  const offered = [...form.querySelectorAll("[name=option]")].some(({ value }) => value === option);
  if (decision === decisionOf(form) && !offered) redraw(form, { option });
}

document.addEventListener("input", ({ target }) => {
  if (!menuOf(target.form) || target.name === "text") return;
  recount(target.form);
  if (target.name !== "option") return;
  withStorage(() => localStorage.setItem(rememberedKey(target.form), `${decisionOf(target.form)} ${target.value}`));
});
document.addEventListener("accepted", ({ target }) => {
  if (menuOf(target)) withStorage(() => localStorage.removeItem(rememberedKey(target)));
});

// The odds of a proposal come below its ticks, where the buttons would cover them.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const isTicking = document.activeElement?.matches(".particulars [type=checkbox]");
  if (isTicking && target.matches(".outlook")) target.scrollIntoView({ block: "nearest" });
});

const prepared = new WeakSet();
document.addEventListener("htmx:load", () => {
  for (const form of document.forms) {
    if (!menuOf(form) || prepared.has(form)) continue;
    prepared.add(form);
    recount(form);
    withStorage(() => restore(form));
  }
});
