"""The frame around every sound process."""

import threading
from collections.abc import Callable

from voice_host.errors import Unavailable
from voice_host.sound.messages import Failed
from voice_host.worker import Parent


def serve(job: Callable[[Parent], None]) -> None:
    """Runs the job on the main thread, which macOS's voices need, and tells the parent why it failed."""
    parent = Parent()
    try:
        job(parent)
    except Unavailable as error:
        parent.send(Failed(str(error)))
    except Exception as error:
        parent.send(Failed(f"A sound library failed ({type(error).__name__}: {error}). Run: voice-host doctor"))
    # The parent ends this process. Leaving by itself could lose the last message, or hang in a library's clean-up.
    threading.Event().wait()
