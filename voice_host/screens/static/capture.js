// This phone's microphone, sent to the host in short POSTs. Sound that cannot be sent soon is dropped.

const SAMPLES_A_MS = 16;
const MOST_WAITING = 10; // packets, which make the longest POST that the host takes
const ANSWER_MS = 2000;
const TROUBLE_MS = 3000;
const GIVE_UP_MS = 60000;
// The host tells who spoke by comparing microphones, which a phone's own processing would blur.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** `onAnswer` gets the host's status, or null. */
function createSender(onAnswer) {
  let waiting = [];
  let busy = false;

  async function post() {
    const packets = waiting;
    [busy, waiting] = [true, []];
    const body = new Int16Array(packets.length * packets[0].samples.length);
    packets.forEach(({ samples }, place) => body.set(samples, place * samples.length));
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), ANSWER_MS);
    const request = { method: "POST", body, signal: late.signal, referrerPolicy: "strict-origin" };
    const answer = await fetch(`${location.pathname}/sound/${packets[0].number}`, request).catch(() => null);
    clearTimeout(timer);
    busy = false;
    onAnswer(answer?.status ?? null);
  }

  return (packet) => {
    waiting = [...waiting, packet].slice(-MOST_WAITING);
    if (!busy) post();
  };
}

/**
 * Returns the way to stop, after which nothing is called. `onState` gets "on", "mute" or "unsent" while it runs, and
 * "refused", "missing" or "off" when it has stopped by itself. `onLevel` gets 0 to 1.
 */
export function capture(onState, onLevel) {
  const context = new AudioContext(); // at once: a browser lets it run only in answer to a tap
  let [stream, awake, watch, stopped] = [null, null, null, false];
  let [soundAt, sentAt] = [0, 0];

  function stop() {
    if (!stopped) context.close();
    stopped = true;
    clearInterval(watch);
    stream?.getTracks().forEach((track) => track.stop());
    awake?.then((lock) => lock?.release());
  }

  function end(state) {
    if (stopped) return;
    stop();
    onState(state);
  }

  // A track can end, and a context can halt, with no event.
  function check() {
    const now = performance.now();
    if (now - sentAt > GIVE_UP_MS) return end("off");
    if (context.state !== "running") context.resume();
    onState(now - soundAt > TROUBLE_MS ? "mute" : now - sentAt > TROUBLE_MS ? "unsent" : "on");
  }

  async function start() {
    stream = await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
    if (stopped) return stop();
    await context.audioWorklet.addModule("/static/packets.js");
    if (stopped) return;
    const mono = { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] };
    const packets = new AudioWorkletNode(context, "packets", mono);
    const send = createSender((status) => {
      if (status === 204) sentAt = performance.now();
      if (status === 403 || status === 404) end("off"); // the seat is gone, or the game
    });
    let first = null;
    packets.port.onmessage = ({ data: { number, samples } }) => {
      if (stopped) return;
      // Counted from the page's start, so that the host still knows the place after a locked screen.
      first ??= Math.round(performance.now() * SAMPLES_A_MS);
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      if (peak) soundAt = performance.now();
      onLevel(Math.sqrt(peak / 32768));
      if (window.speechSynthesis?.speaking) samples.fill(0); // the phone is telling its owner the phrase
      send({ number: first + number, samples });
    };
    // Safari runs only what leads to the speaker. The worklet's output is silence.
    context.createMediaStreamSource(stream).connect(packets).connect(context.destination);
    awake = navigator.wakeLock?.request("screen").catch(() => null);
    soundAt = sentAt = performance.now();
    watch = setInterval(check, 500);
    check();
  }

  start().catch(({ name }) => end(name === "NotAllowedError" ? "refused" : "missing"));
  return stop;
}
