// Buttons under each box for prose. They only type markup into the box, so its undo and its draft keep working.

const editors = new WeakMap();
const peopleOf = (area) => area.form?.querySelector("[data-people]")?.dataset.people;
const TAKES = {
  secrets: peopleOf,
  dice: (area) => "dice" in area.dataset,
  pictures: (area) => "pictures" in area.dataset && document.getElementById("main").dataset.pictures,
};

/** Replace a stretch of the text, and select from `from` to `to` of what was put in. */
function type(area, start, end, text, from = text.length, to = from) {
  area.focus();
  area.setSelectionRange(start, end);
  // Deprecated, but the only way to change a box and keep its undo.
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    area.setRangeText(text);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
  area.setSelectionRange(start + from, start + to);
}

/** Without the spaces at its ends, next to which a star is only a star. */
function selection({ value, selectionStart, selectionEnd }) {
  const text = value.slice(selectionStart, selectionEnd);
  const start = selectionEnd - text.trimStart().length;
  return { start, end: start + text.trim().length, text: text.trim() };
}

function emphasise(area, stars) {
  const { start, end, text } = selection(area);
  const size = stars.length;
  const before = /\**$/.exec(area.value.slice(Math.max(0, start - 3), start))[0].length;
  const around = Math.min(before, /^\**/.exec(area.value.slice(end, end + 3))[0].length);
  if (around === size || around === 3) return type(area, start - size, end + size, text, 0, text.length);
  if (!text.includes("\n")) return type(area, start, end, stars + text + stars, size, size + text.length);
  type(area, start, end, text.replace(/\S(.*\S)?/g, `${stars}$&${stars}`));
}

function quote(area) {
  const { value } = area;
  const chosen = selection(area);
  const start = value.slice(0, chosen.start).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", chosen.end);
  const lines = value.slice(start, end).split("\n");
  const isQuoted = lines.every((line) => /^>( |$)/.test(line));
  const text = lines.map((line) => (isQuoted ? line.slice(2) : `> ${line}`)).join("\n");
  // Without an empty line, the next one would be quoted too.
  const gap = !isQuoted && /^\n[^\n>]/.test(value.slice(end)) ? "\n" : "";
  type(area, start, end, text + gap, chosen.text ? 0 : text.length, text.length);
}

/** The cursor is left where the label goes. Dice in a quotation are not rolled, so these go below one. */
function dice(area) {
  const { value, selectionEnd } = area;
  const inQuote = /(^|\n)>.*$/.test(value.slice(0, selectionEnd));
  const at = inQuote ? `${value}\n`.indexOf("\n", selectionEnd) : selectionEnd;
  const opening = `${inQuote ? "\n\n" : ""}[dice=`;
  type(area, at, at, `${opening}]1d100[/dice]`, opening.length);
}

function whisper(area, editor) {
  const names = [...editor.querySelectorAll("[aria-pressed=true]")].map(({ dataset }) => dataset.name);
  const tag = names.length ? `[private=${names.join(", ")}]` : "[private]";
  const { start, end, text } = selection(area);
  showPanel(editor, null);
  type(area, start, end, `${tag}${text}[/private]`, tag.length + text.length);
}

/** Open that panel, or close it if it is open. Any other closes. */
function showPanel(editor, name) {
  for (const panel of editor.querySelectorAll("[data-panel]")) {
    panel.hidden = panel.dataset.panel !== name || !panel.hidden;
    editor.querySelector(`[value=${panel.dataset.panel}]`).ariaExpanded = !panel.hidden;
    if (!panel.hidden) panel.scrollIntoView({ block: "nearest" });
  }
}

// Buttons and not checkboxes, which a draft would take for the form's own choices.
async function choosePeople(area, editor) {
  const list = editor.querySelector(".editor-people");
  showPanel(editor, "secret");
  if (!list.querySelector("button")) {
    list.ariaBusy = "true";
    const reply = await fetch(peopleOf(area)).then((answer) => answer.json()).catch(() => null);
    list.ariaBusy = null;
    const buttons = reply?.people.map(({ name, label }) => {
      const button = document.createElement("button");
      Object.assign(button, { type: "button", value: "person", ariaPressed: "false", textContent: label });
      button.dataset.name = name;
      return button;
    });
    list.replaceChildren(...(buttons ?? [list.dataset.failed]));
  }
  list.parentElement.querySelector("button").focus();
  list.parentElement.scrollIntoView({ block: "nearest" });
}

const COMMANDS = {
  bold: (area) => emphasise(area, "**"),
  italics: (area) => emphasise(area, "*"),
  quote,
  picture: (area) => area.dispatchEvent(new CustomEvent("editor:picture", { bubbles: true })),
  secret: choosePeople,
  person: (area, editor, button) => (button.ariaPressed = button.ariaPressed !== "true"),
  whisper,
  dice,
  help: (area, editor) => showPanel(editor, "help"),
};

/** The bar is one stop for Tab, and the arrows move along it. */
function moveAlong(buttons, event) {
  const at = buttons.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  const next = buttons.at(to % buttons.length);
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}

function enhance(area) {
  const editor = document.getElementById("editor").content.firstElementChild.cloneNode(true);
  editors.set(area, editor);
  for (const part of editor.querySelectorAll("[data-needs]")) if (!TAKES[part.dataset.needs](area)) part.remove();
  // The form's own help, if it has one, knows what else this box takes.
  const help = area.form?.querySelector(".prose-help") ?? editor.querySelector(".prose-help");
  const lines = help.cloneNode(true).querySelectorAll(":scope > :not(summary)");
  editor.querySelector("[data-panel=help]").replaceChildren(...lines);
  help.hidden = true;

  const bar = editor.querySelector(".editor-bar");
  const buttons = [...bar.children];
  buttons.slice(1).forEach((button) => (button.tabIndex = -1));
  bar.addEventListener("keydown", (event) => moveAlong(buttons, event));
  // The box keeps the focus, and so a phone keeps its keyboard.
  bar.addEventListener("mousedown", (event) => event.preventDefault());
  editor.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) COMMANDS[button.value](area, editor, button);
  });
  editor.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    showPanel(editor, null);
    area.focus();
  });
  area.addEventListener("keydown", (event) => {
    const command = { b: COMMANDS.bold, i: COMMANDS.italics }[event.key];
    if (!command || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    event.preventDefault();
    command(area);
  });

  // A decision must fit on one screen. Once shown the bar stays, so that nothing moves under a finger.
  if (area.closest(".decision") && document.activeElement !== area) {
    editor.hidden = true;
    area.addEventListener("focus", () => (editor.hidden = false), { once: true });
    area.addEventListener("click", () => bar.scrollIntoView({ block: "nearest" }), { once: true });
  }
  area.after(editor);
}

function enhanceAll() {
  if (!document.getElementById("editor")) return;
  for (const area of document.querySelectorAll("textarea[data-prose]")) if (!editors.has(area)) enhance(area);
}
document.addEventListener("htmx:afterSwap", enhanceAll);
enhanceAll();
