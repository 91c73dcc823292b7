"""The microphones and speakers that there are, and the choice of one by name."""

from collections.abc import Sequence
from contextlib import closing

from voice_host.sound.messages import Device, Devices
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Hung
from voice_host.words.texts import localised


def list_devices(timeout: float = 5.0) -> Devices:
    """Raises `Unavailable` without PortAudio, or when the sound system hangs."""
    with closing(Child("voice_host.sound.portaudio:send_devices", "sound system")) as child:
        try:
            devices: Devices = child.receive(timeout)
        except Hung:
            raise Unavailable(localised("devices.no_answer")) from None
    return devices


def choose(devices: Sequence[Device], name: str | None, kind: str) -> Device:
    """The default device, or the one whose name is or holds `name`. `kind` is "microphone" or "speaker"."""
    if not devices:
        raise Unavailable(localised(f"devices.no_{kind}"))
    wanted = (name or "").strip().casefold()
    fitting = [device for device in devices if wanted in device.name.casefold()]
    if not fitting:
        names = ", ".join(dict.fromkeys(f'"{device.name}"' for device in devices))
        raise Unavailable(localised(f"devices.unknown_{kind}", name=name, names=names))
    return max(fitting, key=lambda device: (device.name.casefold() == wanted, device.default))
