// A browser gives all its pages six connections to one host, and each link keeps one of them.
// So of the copies of a page in one browser only the newest two are linked, or none could send a tap.

const LINKED = 2;

/** Calls `onTurn` with whether this copy may be linked, when that changes. Returns the way to make it the newest. */
export function watchCopies(onTurn) {
  const channel = new BroadcastChannel(location.pathname);
  const [me] = crypto.getRandomValues(new Uint32Array(1));
  const newer = new Set();

  function change(action) {
    const before = newer.size < LINKED;
    action();
    if (newer.size < LINKED !== before) onTurn(!before);
  }

  function comeFirst() {
    channel.postMessage({ copy: me, open: true });
    change(() => newer.clear());
  }

  channel.onmessage = ({ data: { copy, open } }) => change(() => (open ? newer.add(copy) : newer.delete(copy)));
  addEventListener("pagehide", () => channel.postMessage({ copy: me, open: false }));
  comeFirst();
  return comeFirst;
}
