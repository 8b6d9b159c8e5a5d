// The button that copies a text for a forum. A page that is not secure has no clipboard, so it only selects.

document.addEventListener("click", async ({ target }) => {
  if (target.id !== "copy-text") return;
  const text = document.getElementById("forum-text");
  const said = document.getElementById("copy-said");
  try {
    await navigator.clipboard.writeText(text.value);
    said.textContent = target.dataset.copied;
  } catch {
    text.focus();
    text.select();
    said.textContent = target.dataset.selected;
  }
});
