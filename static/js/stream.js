// One stream of changes for the whole browser, which allows a site only six connections.
// The tab that holds a lock opens it, for the topics of every tab, and passes on what it hears.
// The document gets the event `changed` for its own topics, and `streaming` when the stream opens or fails.

const ADDRESSES = { fight: (id) => `/fights/${id}/live`, scene: (id) => `/scenes/${id}/live`, user: () => "/live" };
const MAX_TOPICS = 20;
const RETRY_AFTER = 30000;
const tab = Math.random();
const user = document.getElementById("site").dataset.user;
const name = `palestra-live-${user}`;
const channel = new BroadcastChannel(name);

// Every tab

let own = [];
let heard = [];

function receive(message) {
  if (message.type === "wants") return want(message.tab, message.topics);
  if (message.type === "leads") return tell({ type: "wants", tab, topics: own });
  if (message.type === "hears") {
    // Nothing is replayed, so a page fetches once whenever its topic is heard afresh.
    const fresh = own.filter((topic) => message.topics.includes(topic) && (message.reopened || !heard.includes(topic)));
    heard = message.topics;
    document.dispatchEvent(new CustomEvent("streaming", { detail: own.every((topic) => heard.includes(topic)) }));
    fresh.forEach((topic) => receive({ type: "changed", topic }));
  } else if (own.includes(message.topic)) {
    document.dispatchEvent(new CustomEvent("changed", { detail: message }));
  }
}

function tell(message) {
  channel.postMessage(message);
  receive(message);
}
channel.onmessage = ({ data }) => receive(data);

function declareTopics() {
  const topics = [document.querySelector("[data-topic]")?.dataset.topic, user && `user:${user}`].filter(Boolean);
  if (String(topics) === String(own)) return;
  own = topics;
  tell({ type: "wants", tab, topics });
}

// The tab that leads

const wanted = new Map();
const lost = new Set();
let leads = false;
let source = null;
let open = [];
let hasOpened = false;
let timer = 0;
let retry = 0;

function want(id, topics) {
  if (!leads) return;
  wanted.set(id, topics);
  topics.forEach((topic) => lost.delete(topic));
  clearTimeout(timer);
  timer = setTimeout(connect, 50);
}

function announce(reopened) {
  const topics = source?.readyState === EventSource.OPEN ? open.filter((topic) => !lost.has(topic)) : [];
  tell({ type: "hears", topics, reopened });
}

function connect() {
  const topics = [...new Set([...wanted.values()].reverse().flat())].filter((topic) => !lost.has(topic));
  topics.splice(MAX_TOPICS);
  if (source && String(topics.toSorted()) === String(open.toSorted())) return announce(false);
  source?.close();
  [source, open] = [null, topics];
  if (!topics.length) return announce(false);
  const [kind, id] = topics[0].split(":");
  const query = String(new URLSearchParams(topics.slice(1).map((topic) => ["also", topic])));
  source = new EventSource(ADDRESSES[kind](id) + (query && `?${query}`));
  source.onopen = () => {
    hasOpened = true;
    announce(true);
  };
  source.onmessage = ({ data }) => tell({ type: "changed", ...JSON.parse(data) });
  source.addEventListener("lost", ({ data }) => lose(JSON.parse(data).topic));
  source.onerror = () => {
    announce(false);
    if (source.readyState !== EventSource.CLOSED) return;
    // Either the first topic was refused, or this server has no stream to give.
    source = null;
    clearTimeout(retry);
    retry = setTimeout(tryAgain, RETRY_AFTER * (1 + Math.random()));
    if (hasOpened) lose(topics[0]);
  };
}

/** The topic's page fetches, is refused, and says why. The other topics go on without it. */
function lose(topic) {
  lost.add(topic);
  tell({ type: "changed", topic });
  clearTimeout(timer);
  timer = setTimeout(connect, 50);
}

function tryAgain() {
  lost.clear();
  if (leads) connect();
}

let resign = () => {};

/** A tab that comes into view takes the lead, since a phone suspends the others. */
async function standForLead(steal) {
  const withdrawal = new AbortController();
  resign();
  resign = () => withdrawal.abort();
  const lead = () => {
    leads = true;
    tell({ type: "leads" });
    return new Promise((resolve) => withdrawal.signal.addEventListener("abort", resolve));
  };
  await navigator.locks.request(name, steal ? { steal } : { signal: withdrawal.signal }, lead).catch(() => {});
  if (withdrawal.signal.aborted) return;
  stopLeading();
  standForLead(false);
}

function stopLeading() {
  clearTimeout(timer);
  source?.close();
  [leads, source, open] = [false, null, []];
  wanted.clear();
}

function start() {
  declareTopics();
  if (!leads) standForLead(!document.hidden);
}

// Browsers offer locks only over https and on localhost. Elsewhere pages poll.
if (navigator.locks) {
  start();
  document.addEventListener("htmx:afterSettle", declareTopics);
  document.addEventListener("visibilitychange", () => document.hidden || start());
  addEventListener("pagehide", () => {
    own = [];
    tell({ type: "wants", tab, topics: [] });
    resign();
    stopLeading();
  });
}
