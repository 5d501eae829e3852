// Keeps the state current: by a stream of events, or by asking every second where there is none.

import { accept, goStale, live } from "./live.js";

const SILENCE = 5500; // ms; the server beats every 2 s

/** @type {EventSource | null} */
let source = null;
let streamAgainAt = 0;

function poll() {
  fetch(`${live.base}/state`)
    .then((answer) => (answer.ok ? answer.json() : Promise.reject()))
    .then(accept, goStale);
}

function disconnect() {
  source?.close();
  source = null;
}

export function connect() {
  disconnect();
  const opened = new EventSource(`${live.base}/events`);
  source = opened;
  opened.onmessage = (event) => accept(JSON.parse(event.data));
  opened.addEventListener("beat", () => {
    live.heardAt = Date.now();
  });
  opened.onerror = () => {
    // Refused, as when many pages are open: ask every second for a while instead.
    streamAgainAt = Date.now() + (opened.readyState === EventSource.CLOSED ? 10000 : 0);
    disconnect();
    poll();
  };
}

function wake() {
  goStale();
  if (document.hidden) disconnect();
  else connect();
}

/** @param {typeof live.base} base */
export function followTable(base) {
  live.base = base;
  connect();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("offline", goStale);
  setInterval(() => {
    if (document.hidden) return;
    if (live.fresh && Date.now() - live.heardAt > SILENCE) {
      goStale();
      disconnect();
    }
    if (!source || !live.fresh) poll();
    if (!source && Date.now() >= streamAgainAt) connect();
  }, 1000);
}
