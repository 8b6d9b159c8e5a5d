// A button that copies the field it names. A page that is not secure has no clipboard, so it only selects.

document.addEventListener("click", async ({ target }) => {
  const text = document.getElementById(target.dataset.copies);
  if (!text) return;
  const said = target.parentElement.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(text.value);
    said.textContent = target.dataset.copied;
  } catch {
    text.focus();
    text.select();
    said.textContent = target.dataset.selected;
  }
});
