"""Records all that a page receives, and looks for secrets in it."""

import json

_BETWEEN_CARDS = ("choosing_deck", "finished")
# Whatever the card's box has held, in each state, however briefly.
_WATCH_CARD = """
window.cards = [];
new MutationObserver(() => {
    const phrases = [...document.querySelectorAll("#card .phrase")].map((phrase) => phrase.textContent);
    const now = [document.body?.dataset.state, phrases];
    if (now[0] && JSON.stringify(now) !== JSON.stringify(cards.at(-1))) cards.push(now);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


class Wiretap:
    def __init__(self, page):
        self.page = page
        self.messages = []
        self._responses, self._files = [], []
        self.urls = []
        page.add_init_script(_WATCH_CARD)
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("response", lambda response: self._responses.append(response))
        devtools = page.context.new_cdp_session(page)
        devtools.on("Network.eventSourceMessageReceived", lambda event: self.messages.append(event["data"]))
        devtools.send("Network.enable")

    def files(self):
        """Headers and bodies. Call it before a reload, which makes the browser forget them."""
        while self._responses:
            response = self._responses.pop()
            bodiless = response.status == 204 or response.request.resource_type == "eventsource"
            self._files.append(f"{response.headers}" if bodiless else f"{response.all_headers()} {response.text()}")
        return self._files

    def cards(self):
        return [(state, phrases) for state, phrases in self.page.evaluate("cards")]

    def until_ruling(self, start):
        """The messages from number `start` on, through the round that follows, up to the one that ends it."""
        messages, begun = [], False
        for message in self.messages[start:]:
            state = json.loads(message).get("view", {}).get("state")
            if begun and state in _BETWEEN_CARDS:
                break
            begun |= state not in (None, *_BETWEEN_CARDS)
            messages.append(message)
        assert begun, "no round was recorded"
        return messages


def leaked(phrases, texts):
    """The words of these phrases that are in any of the texts. Endings are left off, to catch other forms."""
    heard = " ".join(texts).casefold()
    return {word for phrase in phrases for word in phrase.casefold().split() if word[:6] in heard}
