// The card, spoken to a player who cannot read it. Only on a tap: a phone on the table would tell everybody.

import { fill, html, t, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { symbol } from "./pieces.js";

const VOLUME = 0.25;

const speech = window.speechSynthesis;
const failed = new Set();

/** Any other voice would send the phrase to its maker's server. */
function ownVoice() {
  const fits = ({ localService, lang, voiceURI }) =>
    localService && lang.toLowerCase().split(/[-_]/)[0] === document.documentElement.lang && !failed.has(voiceURI);
  const voices = speech?.getVoices().filter(fits) ?? [];
  return voices.find((voice) => voice.default) ?? voices[0];
}

/** `onChange` is called when the phone has gained or lost its voice. */
export function createAloud(box, onChange) {
  let [view, heard, queue] = [null, null, []];
  const withheld = () =>
    view.you?.duty === "demonstrator" && view.aloud.length > 0 && Boolean(ownVoice()) && heard !== view.viewing;

  function confirm() {
    if (!view.viewing || heard === view.viewing) return;
    heard = view.viewing;
    send({ type: "shown", viewing: heard });
  }

  function hush() {
    if (!queue.length) return;
    queue = [];
    speech.cancel();
  }

  function speak() {
    hush();
    const voice = ownVoice();
    if (!voice) return onChange();
    // The first words are no secret. They leave time to lift the phone, or to turn it down.
    queue = [t("aloud_lead"), ...view.aloud].map((text, index) => {
      const utterance = new SpeechSynthesisUtterance(text);
      utterance.onend = () => index === 1 && queue.includes(utterance) && confirm();
      utterance.onerror = ({ error }) => {
        if (!queue.includes(utterance) || ["canceled", "interrupted"].includes(error)) return;
        failed.add(voice.voiceURI);
        hush();
        onChange();
      };
      return Object.assign(utterance, { voice, lang: voice.lang, volume: VOLUME });
    });
    for (const utterance of queue) speech.speak(utterance);
  }

  const draw = whenChanged((sentences, speaks) => {
    hush();
    box.hidden = !sentences.length;
    if (box.hidden) return fill(box);
    const button = html("button.answer", { name: "listen", onclick: speak }, symbol("listen"), t("aloud"));
    const forReaders = sentences.map((sentence) => html("li", {}, sentence));
    fill(box, speaks ? button : html("p.hint", {}, t("no_voice")), html("ul.unseen", {}, forReaders));
    if (speaks) button.focus({ preventScroll: true });
    else confirm();
  });

  // A browser looks for its voices when it is first asked.
  if (speech) speech.onvoiceschanged = () => view && onChange();
  ownVoice();

  return {
    /** The time to memorise must not run before the Demonstrator has heard the phrase. */
    withheld,

    /** True if the phone offers to speak the card. */
    show(fresh) {
      if (view?.state !== fresh.state) hush();
      view = fresh;
      const speaks = view.aloud.length > 0 && Boolean(ownVoice());
      draw(view.aloud, speaks);
      return speaks;
    },
  };
}
