"""The microphones and speakers that there are, and the choice of one by name."""

import re
from collections.abc import Sequence
from contextlib import closing

from voice_host.sound.messages import Device, Devices, Private
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Hung
from voice_host.words.texts import localised

_WORN = re.compile(r"head(phone|set)|ear(phone|bud|pod)|airpod|słuchawk", re.IGNORECASE)
# The system's own routes lead to whatever it likes, and a built-in jack falls back on the loudspeakers beside it.
_LOUD = re.compile(
    r"^(\w*default|pulse|pipewire|jack|dmix|front|surround\d*|iec958|spdif|\w*(mix|rate)|speex\w*|oss|sof-.*)$|mapper|"
    r"mapowanie|primary sound|podstawowy sterownik|speaker|głośnik|"
    r"built-in|wbudowan|\bhda\b|hd-audio|hdmi|analog|bcm2835",
    re.IGNORECASE,
)
_SHORTEST_CUT = 31  # Windows lists a device once for each driver, and one of them cuts the name there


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


def choose_private(devices: Sequence[Device], wanted: Private) -> Device:
    """Raises `Unavailable` rather than give a device that the table might hear."""
    table = choose(devices, wanted.speaker, "speaker").name[:_SHORTEST_CUT]

    def is_private(device: Device) -> bool:
        return device.name[:_SHORTEST_CUT] != table and not _LOUD.search(device.name)

    if not wanted.name:
        worn = [device for device in devices if _WORN.search(device.name) and is_private(device)]
        if not worn or _WORN.search(table):  # the table's speaker may be in that very socket
            raise Unavailable(localised("headphones.none"))
        return worn[0]
    if not is_private(device := choose(devices, wanted.name, "speaker")):
        raise Unavailable(localised("headphones.shared", name=device.name))
    return device
