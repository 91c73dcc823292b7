"""Which device may speak the phrase. Names are as PortAudio gives them."""

import pytest

from voice_host.sound.devices import choose_private
from voice_host.sound.messages import Device, Private
from voice_host.system.errors import Unavailable

LINUX = ["default", "pulse", "sysdefault", "dmix", "HDA Intel PCH: ALC257 Analog (hw:0,0)", "Jabra: USB Audio (hw:1,0)"]
MAC = ["MacBook Air Speakers", "External Headphones"]
CUT = ["Headphones (Realtek High Defini", "Headphones (Realtek High Definition Audio)", "Headphones (HD Audio out)"]


@pytest.mark.parametrize(
    ("names", "wanted", "chosen"),
    [
        (LINUX, Private("jabra", None), LINUX[-1]),
        (LINUX, Private("jabra", "usb"), None),
        (LINUX, Private(None, None), None),
        *((LINUX, Private(name, "jabra"), None) for name in LINUX),
        (MAC, Private(None, None), MAC[1]),
        (MAC, Private("macbook", "external"), None),
        (MAC[::-1], Private(None, None), None),
        (MAC[::-1], Private(None, "macbook"), MAC[1]),
        (CUT, Private("definition", None), None),
        (CUT, Private(None, None), None),
    ],
)
def test_headphones_are_never_a_device_that_the_table_may_hear(names, wanted, chosen):
    """The first is the system's default."""
    devices = [Device(name, index, 2, 48000, index == 0) for index, name in enumerate(names)]
    if chosen:
        assert choose_private(devices, wanted).name == chosen
    else:
        with pytest.raises(Unavailable):
            choose_private(devices, wanted)
