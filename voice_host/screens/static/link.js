// The connection to the host. It mends itself, and while it is down the view holds no card and no buttons.

import { watchCopies } from "./copies.js";
import { byId, settings, t } from "./dom.js";
import { openWire } from "./wire.js";

const SILENCE_MS = 5000; // the host sends something every second and a half
const RETRY_MS = [200, 500, 1000, 2000];
// The pad stays, because ink is sent later.
const CUT_OFF = {
  card: null,
  aloud: [],
  viewing: null,
  slips: [],
  talk: null,
  buttons: [],
  question: "",
  no_screen: false,
  changeable: false,
  countdown: null,
  listening: false,
};

let wire = null;
let lead = -Infinity;

/** Seconds on the host's clock. */
export const hostTime = () => performance.now() / 1000 + lead;

/** Of the hourglass, or of a game with a time limit. */
export const secondsLeft = ({ ends, left }) => left ?? Math.max(0, ends - hostTime());

/** False if the link is known to be down. */
export const send = (message) => wire?.send(message) ?? false;

/** The status of this page's address, or null if nothing answers. */
async function knock() {
  const answer = await fetch(location.pathname, { signal: AbortSignal.timeout?.(SILENCE_MS) }).catch(() => null);
  return answer?.status ?? null;
}

/**
 * With `sleeps`, a hidden page hangs up, so that the host knows that this phone shows nothing.
 * `withheld` tells whether the page has yet to give its card to its reader.
 */
export function connect({ onView, onInk, onLevel, sleeps = false, withheld = () => false }) {
  if (!byId("too-old").hidden) return;
  let view = null;
  let failures = 0;
  let timer = null;
  let dismissed = false;

  function status(state) {
    document.body.dataset.link = state;
    byId("link").textContent = state === "up" ? "" : t(state);
  }

  function trouble() {
    if (dismissed) return "goodbye";
    if (sleeps && !navigator.onLine) return "offline";
    if (failures < 2) return "connecting";
    return sleeps ? "unreachable_phone" : "unreachable";
  }

  function hangUp() {
    clearTimeout(timer);
    timer = null;
    if (!wire) return;
    wire.close();
    wire = null;
    if (!view) return;
    const stopped = (clock) => (clock?.ends ? { left: secondsLeft(clock) } : clock);
    view = { ...view, ...CUT_OFF, sand: stopped(view.sand), time_left: stopped(view.time_left) };
    if (dismissed) view.may_draw = false;
    onView(view);
  }

  function lost() {
    status(trouble());
    hangUp();
    timer = setTimeout(failures ? retry : dial, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  // Not by a stream, which does not say why it was refused.
  async function retry() {
    const mine = timer;
    const answer = await knock();
    if (timer !== mine) return;
    if (answer === 404)
      location.reload(); // another game has this port, and its page says what to do
    else if (answer) dial();
    else lost();
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function receive(news) {
    expectMore();
    if (news.edition) return news.edition === settings.edition || location.reload();
    // The message that travelled fastest tells the clock best.
    lead = Math.max(lead, news.now - performance.now() / 1000);
    failures = 0;
    if (document.body.dataset.link !== "up") status("up");
    const rearranged = news.ink && onInk(news.ink);
    if (news.view) view = { ...view, ...news.view };
    if (view && (news.view || rearranged)) onView(view);
    if ("level" in news) onLevel(news.level);
    // A page that cannot be seen gets no frame, and so does not confirm the card.
    const viewing = news.view?.viewing;
    if (viewing) requestAnimationFrame(() => send({ type: "shown", viewing, withheld: withheld() }));
    dismissed = Boolean(news.goodbye);
    if (dismissed) lost();
  }

  function dial() {
    hangUp();
    lead = -Infinity; // either clock may have stood still while its machine slept
    wire = openWire(receive, lost);
    expectMore();
  }

  const comeFirst = watchCopies((linked) => {
    status(linked ? "connecting" : "elsewhere");
    if (linked && !(sleeps && document.hidden)) dial();
    else hangUp();
  });

  function wake() {
    comeFirst();
    dial();
  }

  addEventListener("click", () => document.body.dataset.link === "elsewhere" && comeFirst());
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  if (sleeps) {
    document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : wake()));
    addEventListener("offline", lost);
    addEventListener("online", () => document.hidden || wake());
  }
  status("connecting");
  dial();
}
