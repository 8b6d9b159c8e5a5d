// The arrow keys press the replay's links, except where they already move something.

const STEPS = { ArrowLeft: "step-back", ArrowRight: "step-on" };

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest("input, select, textarea, .overflow-auto")) return;
  const link = document.getElementById(STEPS[event.key]);
  if (!link) return;
  event.preventDefault();
  link.click();
});
