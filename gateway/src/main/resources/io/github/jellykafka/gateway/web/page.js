"use strict";

// Data reaches the page only through textContent, so no literal can become markup.
const SHOWN_ITEMS = 30;
const SHOWN_STATEMENTS = 12;
const SHOWN_CHARACTERS = 600;
const RATE_SAMPLES = 5;

const byId = (id) => document.getElementById(id);
const rows = new Map();
let token = "";
let followed = null;
let events = null;
let arrived = [];
let paused = false;

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function statement(line) {
  const shown = line.length > SHOWN_CHARACTERS ? line.slice(0, SHOWN_CHARACTERS) + "…" : line;
  const node = element("div", "statement", "");
  shown.split(/("(?:[^"\\]|\\.)*"?)/).forEach((part, index) => {
    node.append(element("span", index % 2 ? "literal" : "", part));
  });
  return node;
}

// An item in N-Quads: its statements, then a comment with its id, timestamp and source.
function item(text) {
  const lines = text.trimEnd().split("\n");
  const mark = JSON.parse(lines.pop().slice(1));
  const node = element("li", "", "");
  node.append(element("div", "about", `${mark.timestamp} · ${mark.source} · ${mark.id}`));
  if (mark.error) node.append(element("div", "error", mark.error));
  node.append(...lines.slice(0, SHOWN_STATEMENTS).map(statement));
  if (lines.length > SHOWN_STATEMENTS) {
    node.append(element("div", "about", `and ${lines.length - SHOWN_STATEMENTS} more statements`));
  }
  return node;
}

function receive(text) {
  arrived.push(text);
  if (arrived.length > SHOWN_ITEMS) arrived.shift();
}

function draw() {
  if (paused) return;
  const list = byId("items");
  list.prepend(...arrived.reverse().map(item));
  arrived = [];
  while (list.children.length > SHOWN_ITEMS) list.lastChild.remove();
}

function get(path) {
  return fetch(path, { cache: "no-store", headers: token ? { Authorization: `Bearer ${token}` } : {} });
}

async function follow(name) {
  events?.close();
  followed = name;
  arrived = [];
  byId("items").replaceChildren();
  byId("name").textContent = name;
  byId("state").textContent = "connecting";
  byId("live").hidden = false;
  rows.forEach((row, each) => row.button.setAttribute("aria-pressed", each === name));

  const path = `streams/${encodeURIComponent(name)}`;
  const reply = await get(`${path}/latest?format=nquads&items=5`).catch(() => null);
  const recent = reply?.status === 200 ? (await reply.text()).split(/(?<=(?:^|\n)# [^\n]*\n)/) : [];
  if (followed !== name) return;
  if (!reply || reply.status === 503) {
    setTimeout(() => followed === name && follow(name), 1000);
    return;
  }
  events?.close();
  recent.forEach(receive);

  const query = new URLSearchParams({ format: "nquads" });
  if (recent.length) query.set("from", JSON.parse(recent.at(-1).trimEnd().split("\n").pop().slice(1)).id);
  if (token) query.set("access_token", token);
  const source = (events = new EventSource(`${path}?${query}`));
  source.onopen = () => (byId("state").textContent = "live");
  source.onmessage = (event) => receive(event.data);
  source.onerror = (event) => {
    if (event.data && JSON.parse(event.data).id) {
      receive(`# ${event.data}`);
    } else {
      const closed = source.readyState === EventSource.CLOSED;
      byId("state").textContent = closed ? "ended: choose the stream to start again" : "reconnecting";
    }
  };
}

function rowOf(name) {
  if (!rows.has(name)) {
    const button = element("button", "", name);
    button.onclick = () => follow(name);
    const line = byId("streams").insertRow();
    line.insertCell().append(button);
    rows.set(name, { button, cells: [1, 2, 3, 4].map(() => line.insertCell()), samples: [] });
  }
  return rows.get(name);
}

function show(stream) {
  const { cells, samples } = rowOf(stream.name);
  samples.push({ ...stream, time: performance.now() });
  if (samples.length > RATE_SAMPLES) samples.shift();
  const seconds = (samples.at(-1).time - samples[0].time) / 1000;
  const rate = (count) => (seconds ? Math.max(0, stream[count] - samples[0][count]) / seconds : 0);
  [rate("items"), rate("statements"), stream.items, stream.subscribers].forEach((value, index) => {
    cells[index].textContent = stream.available ? value.toLocaleString("en", { maximumFractionDigits: 1 }) : "–";
  });
}

async function refresh() {
  let problem = "";
  try {
    const reply = await get("streams");
    byId("login").hidden = reply.status !== 401;
    byId("overview").hidden = !reply.ok;
    if (reply.ok) {
      const streams = await reply.json();
      streams.forEach(show);
      if (followed === null) follow(streams[0].name);
    } else if (reply.status !== 401) {
      problem = await reply.text();
    } else if (token) {
      problem = "That is not the token.";
    }
  } catch {
    problem = "The server does not answer.";
  }
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
  setTimeout(refresh, 1000);
}

byId("login").onsubmit = (event) => {
  event.preventDefault();
  token = byId("token").value;
};
byId("pause").onclick = () => {
  paused = !paused;
  byId("pause").textContent = paused ? "Resume" : "Pause";
};
setInterval(draw, 200);
refresh();
