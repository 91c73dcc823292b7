"""The spoken dialogue of Fish Fillets NG. Czech is near enough to Polish to make up for having so little of that."""

import re
from pathlib import Path

from training.manifest import Recording

_LINE = re.compile(r'dialogId\("([^"]+)",\s*"(\w*)".*\)\s*dialogStr\("(.+)"\)')


def dialogue(game: Path) -> list[Recording]:
    """`game` is the folder of Debian's fillets-ng-data and fillets-ng-data-cs. A character is known by its font."""
    found = [
        Recording(game / "sound" / script.parent.name / "cs" / f"{name}.ogg", "cs", "sentence", font, text)
        for script in sorted(game.glob("script/*/dialogs_cs.lua"))
        for name, font, text in _LINE.findall(script.read_text(encoding="utf-8"))
    ]
    return [each for each in found if each.audio.exists()]
