"""The microphones and speakers that there are, and the choice of one by name."""

import queue
from collections.abc import Sequence

from voice_host.errors import Unavailable
from voice_host.sound.messages import Device, Devices, Failed
from voice_host.worker import Worker

NO_ANSWER = "The sound system does not answer. Restart it, or the computer."


def list_devices(timeout: float = 5.0) -> Devices:
    """Raises `Unavailable` without PortAudio, or when the sound system hangs."""
    answers: queue.SimpleQueue[Devices | Failed] = queue.SimpleQueue()
    worker = Worker("voice_host.sound.listing_process", answers.put)
    try:
        answer = answers.get(timeout=timeout)
    except queue.Empty:
        raise Unavailable(NO_ANSWER) from None
    finally:
        worker.kill()
    if isinstance(answer, Failed):
        raise Unavailable(answer.detail)
    return answer


def choose(devices: Sequence[Device], name: str | None, kind: str) -> Device:
    """The default device, or the one whose name is or holds `name`. `kind` is the word for it in a complaint."""
    if not devices:
        raise Unavailable(f"No {kind} was found. Plug one in, or check the system's sound settings.")
    wanted = (name or "").strip().casefold()
    fitting = [device for device in devices if wanted in device.name.casefold()]
    if not fitting:
        names = ", ".join(dict.fromkeys(f'"{device.name}"' for device in devices))
        raise Unavailable(f'No {kind} is called "{name}". Plug it in, or choose one of: {names}.')
    return max(fitting, key=lambda device: (device.name.casefold() == wanted, device.default))
