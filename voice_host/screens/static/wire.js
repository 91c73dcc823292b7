// One connection to the host: server-sent events down, and POSTs up. Its addresses are relative, so any scheme serves.

const POST_BYTES = 8192;
const ANSWER_MS = 5000;
const ALIVE_MS = 2500;

const encoder = new TextEncoder();

export const fitsOnePost = (message) => encoder.encode(JSON.stringify(message)).length < POST_BYTES;

/** `onLost` is called at most once, and neither is called after `close`. */
export function openWire(onNews, onLost) {
  const stream = new EventSource(`${location.pathname}/link`);
  const closing = new AbortController();
  const waiting = [];
  let [key, posts, postedAt, busy] = [null, 0, 0, false];

  function close() {
    stream.close();
    closing.abort();
  }

  function fail() {
    if (closing.signal.aborted) return;
    close();
    onLost();
  }

  function batch() {
    let bytes = 0;
    const over = waiting.findIndex((line) => (bytes += encoder.encode(line).length + 1) > POST_BYTES);
    return waiting.splice(0, over < 0 ? waiting.length : Math.max(1, over)).join("\n");
  }

  // One at a time, so that nothing overtakes. What is sent meanwhile goes together in the next.
  async function post() {
    if (busy) return;
    [busy, postedAt] = [true, performance.now()];
    const timer = setTimeout(fail, ANSWER_MS);
    // Under the page's own policy, no-referrer, some browsers would give the origin as "null".
    const request = { method: "POST", body: batch(), signal: closing.signal, referrerPolicy: "strict-origin" };
    const answer = await fetch(`${location.pathname}/link/${key}/${++posts}`, request).catch(() => null);
    clearTimeout(timer);
    busy = false;
    if (!answer?.ok) fail();
    else if (waiting.length) post();
  }

  stream.onerror = fail;
  stream.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    key ??= news.key;
    // The sign of life answers the host's pulse, because a hidden page's timers may stand still for a minute.
    if (!posts || performance.now() - postedAt > ALIVE_MS) post();
    onNews(news);
  };

  return {
    close,
    send(message) {
      if (!key) return false;
      waiting.push(JSON.stringify(message));
      post();
      return true;
    },
  };
}
