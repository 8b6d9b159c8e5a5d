// Opens a picture at full size over the page. It zooms by pinch, wheel, double tap, or its buttons.

const MOST_ENLARGED = 3;

export function view(link) {
  const dialog = document.getElementById("picture-viewer").content.firstElementChild.cloneNode(true);
  const frame = dialog.querySelector(".viewer-frame");
  const small = link.querySelector("img");
  const image = Object.assign(new Image(), { src: small.src, alt: small.alt, draggable: false });
  const shape = small.getAttribute("width") / small.getAttribute("height");
  // The page's copy shows at once, until the full one has come.
  const full = Object.assign(new Image(), { src: link.href, onload: () => (image.src = link.href) });
  dialog.ariaLabel = small.alt;
  frame.append(image);
  document.body.append(dialog);
  dialog.showModal();

  /** The point (x, y) of the screen stays over the same spot of the picture. */
  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const fitted = Math.min(frame.offsetWidth, frame.offsetHeight * shape);
    const most = Math.max(fitted, full.naturalWidth) * MOST_ENLARGED;
    const before = image.getBoundingClientRect();
    image.style.width = `${Math.min(most, Math.max(fitted, before.width * factor))}px`;
    const after = image.getBoundingClientRect();
    const grown = after.width / (before.width || after.width);
    frame.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }
  zoom(0);

  let spread = 0;
  function pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (event.type === "touchmove" && spread) zoom(now / spread, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    spread = now;
  }
  function wheel(event) {
    event.preventDefault();
    zoom(Math.exp(-Math.max(-1, Math.min(1, event.deltaY / 50)) / 5), event.clientX, event.clientY);
  }
  for (const name of ["touchstart", "touchmove"]) frame.addEventListener(name, pinch, { passive: false });
  frame.addEventListener("wheel", wheel, { passive: false });
  frame.addEventListener("dblclick", ({ clientX, clientY }) => {
    const enlarged = image.width > frame.offsetWidth + 1 || image.height > frame.offsetHeight + 1;
    zoom(enlarged ? 0 : 2.5, clientX, clientY);
  });
  frame.addEventListener("mousemove", (event) => event.buttons === 1 && frame.scrollBy(-event.movementX, -event.movementY));
  dialog.addEventListener("click", ({ target }) => {
    if (target.dataset.zoom) zoom(Number(target.dataset.zoom));
    if (target.dataset.reports) location.assign(target.dataset.reports.replace("KEY", link.pathname.split("/").at(-2)));
    if ("closes" in target.dataset) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
}
