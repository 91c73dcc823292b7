"""A stock Firefox, driven by WebDriver BiDi. Its pages have the few methods of Playwright's that shared tests use.

Playwright itself needs a patched Firefox, and its BiDi mode sends commands that Firefox ESR does not know.
"""

import itertools
import json
import os
import re
import signal
import subprocess
import threading
from contextlib import ExitStack
from types import SimpleNamespace

from websockets.sync.client import connect

UNPAINTED = "html { opacity: 0; background: none !important }"
_PREFERENCES = {
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 20,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
}
_KEYS = {"Space": " ", "Enter": "\ue006", "Tab": "\ue004"}
_PATIENCE = 90


class Firefox:
    def __init__(self, path, profile):
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        (profile / "chrome").mkdir()
        (profile / "chrome" / "userContent.css").write_text(UNPAINTED)
        self._process = subprocess.Popen(
            [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"HOME": str(profile)},
            process_group=0,
        )
        self.errors, self._ids, self._stack = [], itertools.count(), ExitStack()
        try:
            address = next(found[0] for line in self._process.stderr if (found := re.search(r"ws://\S+", line)))
            threading.Thread(target=self._process.stderr.read, daemon=True).start()
            session = connect(f"{address}/session", proxy=None, ping_interval=None, open_timeout=_PATIENCE)
            self._socket = self._stack.enter_context(session)
            self.call("session.new", capabilities={})
            self.call("session.subscribe", events=["log.entryAdded"])
        except BaseException:
            self.close()
            raise

    def call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_PATIENCE))).get("id") != number:
            if message["params"].get("type") == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def close(self):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._stack.close()


class FirefoxPage:
    """A device of its own, with its own cookies."""

    def __init__(self, browser, width, height):
        self._browser = browser
        self._user = browser.call("browser.createUserContext")["userContext"]
        self._context = browser.call("browsingContext.create", type="window", userContext=self._user)["context"]
        self._call("browsingContext.setViewport", viewport={"width": width, "height": height})
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.mouse = SimpleNamespace(
            move=lambda x, y: self._act("pointer", _move(x, y)),
            down=lambda: self._act("pointer", down),
            up=lambda: self._act("pointer", up),
            click=lambda x, y: self._act("pointer", _move(x, y), down, up),
        )
        self.keyboard = SimpleNamespace(
            press=lambda key: self._act(
                "key", *({"type": kind, "value": _KEYS.get(key, key)} for kind in ("keyDown", "keyUp"))
            )
        )

    def goto(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", wait="complete")

    def evaluate(self, source, argument=None):
        value = f"((found) => typeof found === 'function' ? found({json.dumps(argument)}) : found)({source})"
        expression = f"Promise.resolve({value}).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self._context}
        done = self._browser.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def close(self):
        if self._user:
            self._browser.call("browser.removeUserContext", userContext=self._user)
        self._user = None

    def _call(self, method, **params):
        return self._browser.call(method, context=self._context, **params)

    def _act(self, kind, *actions):
        self._call("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])


def _move(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}
