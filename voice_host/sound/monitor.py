"""When a microphone is unplugged, PulseAudio silently moves its listeners to the speaker's monitor. This notices."""

import os
import re
import subprocess


def _pactl(*arguments: str) -> str:
    # `timeout` ends a pactl that waits for a frozen server even when this process has been killed meanwhile.
    command = ["timeout", "--signal=KILL", "1", "pactl", *arguments]
    try:
        env = {**os.environ, "LC_ALL": "C"}
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=env).stdout.decode("latin-1")
    except OSError:
        return ""


def hears_only_the_speaker() -> bool:
    """Whether this process records the speaker's monitor without having been told to. False where nobody can say."""
    ours = f'application.process.id = "{os.getpid()}"'
    stream = next((text for text in _pactl("list", "source-outputs").split("\n\n") if ours in text), "")
    if not (index := re.search(r"Source: (\d+)", stream)):
        return False
    source = re.search(rf"^{index[1]}\t(\S+)\.monitor\t", _pactl("list", "short", "sources"), re.MULTILINE)
    if not source or f"{source[1]}.monitor" == os.environ.get("PULSE_SOURCE"):
        return False
    return source[1] == (os.environ.get("PULSE_SINK") or _pactl("get-default-sink").strip())
