// Saves a form that has a text box, with all that was chosen in it, as a draft until it is accepted.
// When htmx replaces part of a page, restores the choices, the focus and the open sections.

const site = () => document.getElementById("site").dataset;
const nameOf = (form) => form?.getAttribute("id") || form?.getAttribute("action") || "";

/** The page's elements of a kind, each under a key that its replacement will have too. */
function keyed(selector) {
  const found = new Map();
  const seen = new Map();
  for (const element of document.querySelectorAll(selector)) {
    const choice = element.matches("button, [type=radio], [type=checkbox]") ? element.value : "";
    const place = element.form ? nameOf(element.form) : element.closest("[id]")?.getAttribute("id");
    const label = element.name || element.getAttribute("href") || element.textContent.trim().slice(0, 40);
    const key = [place, label, choice].join("|");
    seen.set(key, (seen.get(key) ?? 0) + 1);
    found.set(`${key}|${seen.get(key)}`, element);
  }
  return found;
}

// Drafts

const draftPrefix = () => `draft|${site().user}|${location.pathname}|`;
function* drafts() {
  for (const [key, area] of keyed("textarea")) yield [draftPrefix() + key, area];
}
const choicesKey = (form) => `${draftPrefix()}${nameOf(form)}|choices`;
const wordsOf = (form) => [...drafts()].filter(([, area]) => area.form === form).map(([key]) => key);
const draftsOf = (form) => [...wordsOf(form), choicesKey(form)];
const storedWords = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix) && /\|\d+$/.test(key));

/** Storage may be full or forbidden, and the page must work all the same. */
function withStorage(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** A draft goes into an empty box, or in place of the text that it started from. */
function restoreDrafts() {
  dropPostedDrafts();
  for (const [key, area] of drafts()) {
    const draft = localStorage.getItem(key);
    if (draft && (!area.value || area.value === localStorage.getItem(`${key}|from`))) area.value = draft;
  }
  showUnsent();
}

const CHOICES = "select, input:not([type=hidden], [type=file], [type=password])";
const DRAWN_AFRESH = ["csrfmiddlewaretoken", "token", "once", "next"];
const isCheckable = (control) => control.matches("[type=radio], [type=checkbox]");
const touched = new WeakSet();
const restored = new WeakSet();

/** A form's hidden fields say what it is about. Choices made for one question are no answer to the next. */
function subjectOf(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => !DRAWN_AFRESH.includes(name));
  return hidden.map(({ name, value }) => `${name}=${value}`).join("&");
}

function valueOf(control) {
  if (control.options) return [...control.selectedOptions].map(({ value }) => value);
  return isCheckable(control) ? control.checked : control.value;
}

/** A choice that is no longer offered leaves the control as it was drawn. */
function setValue(control, value) {
  touched.add(control);
  if (isCheckable(control)) {
    if (value || control.type === "checkbox") control.checked = value;
  } else if (!control.options) {
    control.value = value;
  } else if ([...control.options].some((option) => value.includes(option.value))) {
    for (const option of control.options) option.selected = value.includes(option.value);
  }
}

function saveChoices(form) {
  const own = [...keyed(CHOICES)].filter(([, control]) => control.form === form);
  const values = Object.fromEntries(own.map(([key, control]) => [key, valueOf(control)]));
  localStorage.setItem(choicesKey(form), JSON.stringify({ subject: subjectOf(form), values }));
}

/** Each form is restored once, and not the one just `sent`: the server has drawn that as it got it. */
function restoreChoices(sent) {
  for (const form of document.forms) {
    if (restored.has(form)) continue;
    restored.add(form);
    const draft = JSON.parse(localStorage.getItem(choicesKey(form)));
    if (draft?.subject !== subjectOf(form) || (sent && nameOf(sent) === nameOf(form))) continue;
    for (const [key, control] of keyed(CHOICES)) {
      if (control.form !== form || !(key in draft.values)) continue;
      const before = String(valueOf(control));
      setValue(control, draft.values[key]);
      if (String(valueOf(control)) === before) continue;
      for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
      queueMicrotask(() => control.dispatchEvent(new Event("change", { bubbles: true })));
    }
  }
}

/** A page with `components/unsent.jinja` shows there the words whose form has gone. */
function showUnsent() {
  const place = document.getElementById("unsent");
  if (!place) return;
  const boxes = new Map(drafts());
  const inABox = (words) => [...boxes.values()].some(({ value }) => value.trim() === words.trim());
  const keys = storedWords(draftPrefix()).filter((key) => !boxes.has(key) && !inABox(localStorage.getItem(key)));
  const notes = place.lastElementChild;
  if (keys.join() === notes.dataset.keys) return;
  notes.dataset.keys = keys.join();
  notes.replaceChildren(
    ...keys.map((key) => {
      const note = place.firstElementChild.content.firstElementChild.cloneNode(true);
      note.querySelector("blockquote").textContent = localStorage.getItem(key);
      note.querySelector("button").addEventListener("click", () => {
        dropDraft(key);
        showUnsent();
      });
      return note;
    }),
  );
}

function saveDraft(key, area) {
  if (area.defaultValue && !localStorage.getItem(key)) localStorage.setItem(`${key}|from`, area.defaultValue);
  localStorage.setItem(key, area.value);
}

function dropDraft(key) {
  localStorage.removeItem(key);
  localStorage.removeItem(`${key}|from`);
  localStorage.removeItem(`${key}|after`);
}

/** Adler-32, as the `checksum` filter gives for a post's words. */
function checksum(text) {
  let [low, high] = [1, 0];
  for (const byte of new TextEncoder().encode(text.trim())) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

// The server may take a form and its reply be lost. Then the words turn up in a post that is later than the
// sending: an earlier one with the same words does not count.
const ownPosts = () => [...document.querySelectorAll(`[data-author="${site().user}"]`)].map((post) => post.dataset);

document.addEventListener("submit", ({ target }) => {
  const latest = Math.max(0, ...ownPosts().map(({ post }) => post));
  withStorage(() => {
    for (const key of wordsOf(target)) if (localStorage.getItem(key)) localStorage.setItem(`${key}|after`, latest);
  });
});

function dropPostedDrafts() {
  for (const mark of Object.keys(localStorage)) {
    if (!mark.startsWith(draftPrefix()) || !mark.endsWith("|after")) continue;
    const key = mark.slice(0, -"|after".length);
    const sent = checksum(localStorage.getItem(key) ?? "");
    const after = Number(localStorage.getItem(mark));
    if (!ownPosts().some((own) => Number(own.post) > after && own.checksum === sent)) continue;
    dropDraft(key);
    const area = new Map(drafts()).get(key);
    if (area && checksum(area.value) === sent) area.value = "";
  }
}

document.addEventListener("input", ({ target }) => {
  touched.add(target);
  if (target.form?.querySelector("textarea")) withStorage(() => saveChoices(target.form));
  if (!target.matches("textarea")) return;
  const [key] = [...drafts()].find(([, area]) => area === target);
  withStorage(() => (target.value ? saveDraft(key, target) : dropDraft(key)));
});

// Words that were refused may have been moved to another form, and sent from there: their first draft goes too.
document.addEventListener("accepted", ({ target }) => {
  const sent = [...target.querySelectorAll("textarea")].map(({ value }) => value.trim());
  withStorage(() => {
    const copies = storedWords(draftPrefix()).filter((key) => sent.includes(localStorage.getItem(key).trim()));
    [...draftsOf(target), ...copies].forEach(dropDraft);
  });
});

// A form that reloads is checked on the next page: it was accepted if it was redirected.
document.addEventListener("submit", ({ target }) => {
  if (!target.closest("[data-reload]")) return;
  withStorage(() => sessionStorage.setItem("sent", JSON.stringify(draftsOf(target))));
});
withStorage(() => {
  const sent = JSON.parse(sessionStorage.getItem("sent") ?? "[]");
  sessionStorage.removeItem("sent");
  const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount;
  if (redirected && location.pathname !== site().signIn && !document.querySelector(".flashes .error")) {
    sent.forEach(dropDraft);
  }
  restoreChoices();
  restoreDrafts();
});

// Swaps

const RESTORED = "input:not([type=hidden], [type=file]), select, textarea, button, summary, a[href]";

let beforeSwap = null;
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status === 204) return;
    beforeSwap = {
      path: location.pathname,
      elements: keyed(RESTORED),
      focused: document.activeElement,
      // The server has seen what was sent, and its version of that form wins.
      sent: requestConfig.triggeringEvent?.type === "poll" ? null : requestConfig.elt.closest("form"),
    };
  },
  true,
);
document.addEventListener("htmx:afterSwap", () => {
  const { path, elements, focused, sent } = beforeSwap ?? {};
  beforeSwap = null;
  withStorage(() => restoreChoices(sent));
  if (path === location.pathname) {
    let focus = null;
    for (const [key, fresh] of keyed(RESTORED)) {
      const old = elements.get(key);
      if (!old || old === fresh) continue;
      if (old.matches("summary") && old.parentElement.open) fresh.parentElement.open = true;
      if (touched.has(old) && !(sent && old.form === sent)) setValue(fresh, valueOf(old));
      if (old === focused) focus = fresh;
    }
    focus?.focus({ preventScroll: true });
    if (focus && typeof focused.selectionStart === "number") {
      focus.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
  }
  withStorage(restoreDrafts);
});
