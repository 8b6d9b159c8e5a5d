// The style editor repeats, under each menu, what the table says of the technique chosen.

function explain() {
  for (const slot of document.querySelectorAll(".technique-slot")) {
    const row = document.getElementById(`technique-${slot.querySelector("select").value}`);
    const shown = slot.querySelector("dl");
    if (shown.textContent !== row?.textContent) shown.replaceChildren(...(row?.cloneNode(true).children ?? []));
  }
}

for (const name of ["change", "htmx:afterSettle"]) document.addEventListener(name, explain);
explain();
