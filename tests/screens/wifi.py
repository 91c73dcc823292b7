"""A link between a page and the screens that a test can cut, in any browser."""

import contextlib
import select
import socket
import threading
from urllib.parse import urlsplit


class WiFi:
    """A relay on loopback. The server takes only its own address, so that is put in on the way."""

    def __init__(self, url):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = urlsplit(url).port
        self._there, self._here = (f"127.0.0.1:{port}" for port in (self._port, self._listener.getsockname()[1]))
        self.url = url.replace(self._there, self._here)
        self._peers, self._lock = {}, threading.Lock()
        self._silent = self._closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def cut(self):
        """Nothing gets through, and neither end is told."""
        with self._lock:
            self._silent = True

    def mend(self):
        """What was under way is lost."""
        with self._lock:
            self._silent = False
            for end in self._peers:
                with contextlib.suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._closed = True
        self._thread.join()
        for end in (self._listener, *self._peers):
            end.close()

    def _run(self):
        while not self._closed:
            for end in select.select([self._listener, *self._peers], [], [], 0.05)[0]:
                with self._lock, contextlib.suppress(OSError):
                    self._accept() if end is self._listener else self._pass_on(end)

    def _accept(self):
        page = self._listener.accept()[0]
        if self._silent:
            return page.close()
        server = socket.create_connection(("127.0.0.1", self._port))
        self._peers |= {page: (server, self._here, self._there), server: (page, self._there, self._here)}
        return None

    def _pass_on(self, end):
        other, old, new = self._peers[end]
        data = b""
        with contextlib.suppress(ConnectionError):
            data = end.recv(1 << 16)
        if not data:
            del self._peers[end]
            end.close()
            if not self._silent:
                other.shutdown(socket.SHUT_RDWR)
        elif not self._silent:
            head, gap, body = data.partition(b"\r\n\r\n")
            other.sendall(head.replace(old.encode(), new.encode()) + gap + body if gap else data)
