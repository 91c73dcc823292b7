// The connection to the host. It mends itself, and while it is down the view holds no card and no buttons.

import { byId, t } from "./dom.js";

const SILENCE_MS = 5000; // the host sends something every second and a half
const RETRY_MS = [200, 500, 1000, 2000];
const CUT_OFF = { card: null, slips: [], buttons: [], may_draw: false, countdown: null, listening: false };

let socket = null;
let lead = -Infinity;

/** Seconds on the host's clock. */
export const hostTime = () => performance.now() / 1000 + lead;

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** With `sleeps`, a hidden page hangs up, so that the host knows at once that this phone shows nothing. */
export function connect({ onView, onInk, onLevel, sleeps = false }) {
  let view = null;
  let failures = 0;
  let timer = null;

  function status(state) {
    document.body.dataset.link = state;
    byId("link").textContent = state === "up" ? "" : t(state);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    if (!view) return;
    const sand = view.sand?.ends ? { left: Math.max(0, view.sand.ends - hostTime()) } : view.sand;
    view = { ...view, ...CUT_OFF, sand };
    onView(view);
  }

  function lost() {
    hangUp();
    status(failures < 2 ? "connecting" : "gone");
    timer = setTimeout(dial, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function receive({ data }) {
    const news = JSON.parse(data);
    expectMore();
    // The message that travelled fastest tells the clock best.
    lead = Math.max(lead, news.now - performance.now() / 1000);
    failures = 0;
    if (document.body.dataset.link !== "up") status("up");
    const rearranged = news.ink && onInk(news.ink);
    if (news.view) view = { ...view, ...news.view };
    if (view && (news.view || rearranged)) onView(view);
    if ("level" in news) onLevel(news.level);
  }

  function dial() {
    hangUp();
    lead = -Infinity; // either clock may have stood still while its machine slept
    socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    socket.onmessage = receive;
    socket.onclose = lost;
    expectMore();
  }

  if (sleeps) document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : dial()));
  addEventListener("offline", () => sleeps && lost());
  status("connecting");
  dial();
}
