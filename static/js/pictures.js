// Puts a picture that is chosen, pasted or dropped into a text box: asks what it shows, uploads it, and
// writes its markup at the cursor. Each step is the page `new_picture`, which also works by itself.

const site = () => document.getElementById("site").dataset;
const uploadAddress = () => document.getElementById("main").dataset.pictures;
const takesPictures = (element) => element.matches?.("textarea[data-pictures]") && uploadAddress();
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** The page that answers, or an error that says why in the reader's language. */
async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => Promise.reject(new Error(site().offline)));
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (new URL(reply.url).pathname === site().signIn) throw new Error(site().expired);
  if (reply.ok) return page;
  const why = [...page.querySelectorAll("#new-picture :is(.field-error, .alert.error), [data-why]")];
  const fallback = { 403: site().forbidden, 413: site().large, 429: site().hurried }[reply.status] ?? site().broken;
  throw new Error(why.map((one) => one.textContent.trim()).join(" ") || fallback);
}

function putFile(input, file) {
  const files = new DataTransfer();
  files.items.add(file);
  input.files = files.files;
}

/** A poll may have replaced the box while the dialog was open. */
function insert(area, at, markup) {
  const box = area.isConnected ? area : document.forms[area.form.getAttribute("id")]?.elements[area.name];
  if (!box) return location.assign(uploadAddress().replace(/new\/$/, ""));
  const before = /(^|\n|\])$/.test(box.value.slice(0, at)) ? "" : "\n";
  box.setRangeText(`${before}${markup}\n`, at, at, "end");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function showPreview(image, file) {
  image.hidden = true;
  image.onload = () => (image.hidden = false);
  if (file) Object.assign(new FileReader(), { onload: ({ target }) => (image.src = target.result) }).readAsDataURL(file);
}

async function add(area, file) {
  // Closing the dialog can send the cursor to the start.
  const at = area.selectionEnd;
  const dialog = make("dialog", { className: "picture-dialog" });
  const [card, preview] = [make("article"), make("img", { alt: "" })];
  const error = make("p", { className: "alert error", role: "alert", hidden: true });
  const fail = ({ message }) => Object.assign(error, { textContent: message, hidden: false });
  card.append(error, preview);
  dialog.append(card);
  dialog.addEventListener("close", () => dialog.remove());
  showPreview(preview, file);
  const form = await ask(uploadAddress()).then((page) => page.getElementById("new-picture"), fail);
  document.body.append(dialog);
  if (form === error) {
    dialog.addEventListener("click", () => dialog.close());
    return dialog.showModal();
  }
  card.append(form);
  dialog.ariaLabel = form.ariaLabel;
  const { picture, alt } = form.elements;
  putFile(picture, file);
  picture.addEventListener("change", () => showPreview(preview, picture.files[0]));
  form.querySelector(".actions a").addEventListener("click", (event) => {
    event.preventDefault();
    dialog.close();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("[type=submit]");
    const label = button.textContent;
    Object.assign(button, { disabled: true, ariaBusy: "true", textContent: form.dataset.sending });
    try {
      const page = await ask(form.action, { method: "POST", body: new FormData(form) });
      if (!dialog.open) return;
      dialog.close();
      insert(area, at, page.getElementById("link-picture").value);
    } catch (failure) {
      fail(failure).scrollIntoView({ block: "nearest" });
      Object.assign(button, { disabled: false, ariaBusy: null, textContent: label });
    }
  });
  dialog.showModal();
  alt.focus();
}

document.addEventListener("editor:picture", ({ target: area }) => {
  if (!uploadAddress()) return;
  const chooser = make("input", { type: "file", accept: "image/*,.heic,.heif,.avif" });
  chooser.addEventListener("change", () => chooser.files[0] && add(area, chooser.files[0]));
  chooser.click();
});

function receive(event) {
  const data = event.clipboardData ?? event.dataTransfer;
  const [file] = data.files;
  // A word processor copies a picture of its text along with the text, which is what was meant.
  const isText = data.types.includes("text/html") && data.getData("text/plain").trim() && !/^\S+:\/\/\S+$/.test(data.getData("text/plain"));
  if (!file || isText) return;
  const form = document.querySelector("#new-picture, #banner");
  if (form) {
    putFile(form.elements.picture, file);
    form.elements.picture.dispatchEvent(new Event("change"));
  } else if (takesPictures(event.target)) add(event.target, file);
  else return;
  event.preventDefault();
}
for (const name of ["paste", "drop"]) document.addEventListener(name, receive);

// A picture that was deleted, or that is not for this reader, leaves its description.
function describe(image) {
  const link = image.closest?.("a.picture");
  link?.replaceWith(make("span", { className: "picture-gone", textContent: image.alt }));
}
document.addEventListener("error", ({ target }) => describe(target), true);
for (const image of document.querySelectorAll(".picture img")) {
  if (image.complete && image.currentSrc && !image.naturalWidth) describe(image);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.picture");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  import(site().viewer).then(({ view }) => view(link), () => location.assign(link.href));
});
