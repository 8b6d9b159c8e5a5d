// Turns notices on for this browser, or says why it cannot. Only the page of devices loads this.

const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

function show(state) {
  for (const part of document.querySelectorAll("#this-device [data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
}

async function stateOf(place) {
  // Only on an iPhone or an iPad is `standalone` false, and there only an installed app can be pushed to.
  if (!canPush) return navigator.standalone === false ? "install" : "unable";
  if (Notification.permission === "denied") return "blocked";
  const registration = await navigator.serviceWorker.getRegistration();
  return "known" in place.dataset && (await registration?.pushManager.getSubscription()) ? "on" : "off";
}

async function prepare() {
  const place = document.getElementById("this-device");
  if (place) show(await stateOf(place));
}

async function subscribe(key) {
  await navigator.serviceWorker.register("/service-worker.js", { updateViaCache: "all" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the site does not know may be dead, another user's, or made with another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) })).toJSON();
}

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("#turn-on") || button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    // Safari asks only while the tap is fresh, so this comes first.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
    const { endpoint, keys } = await subscribe(button.dataset.key);
    for (const [name, value] of Object.entries({ endpoint, ...keys })) button.form.elements[name].value = value;
    button.form.requestSubmit();
  } catch {
    show("failed");
  } finally {
    button.ariaBusy = "false";
  }
});
document.addEventListener("htmx:afterSettle", prepare);
prepare();
