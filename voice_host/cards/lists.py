"""The bullets, numbers and headings that people put around the phrases of a list."""

import re

from voice_host.cards.source import Row, Spoiled

_BULLET = r"[•◦▪▫■□●○‣⁃·∙►▶➢➤→✓✔☐☑\uf0a7\uf0b7]"
_NUMBER = r"\(?\d{1,5}(?:\.\)|[.)])|\[\d{1,5}\]|\(?[a-z]\)"
MARK = rf"{_BULLET}|[-–—*+>]|{_NUMBER}"

_BULLETED = re.compile(rf"(?:[-*+] )?\[[ xX]\] |{_BULLET} ?|[-–—*+>](?: |$)")
# "1.5 litres" and "3 musketeers" have no list number.
_NUMBERED = re.compile(rf"(?:{_NUMBER})(?: |(?=[^\W\d_]{{2}})|$)")
# Where most lines have no number, "1984." is a phrase.
_SURELY_NUMBERED = re.compile(rf"(?!\W?\d{{4}})(?:{_NUMBER})(?: |(?=[^\W\d_]{{2}}))")
# These also begin real phrases ("*NSYNC", "2001: A Space Odyssey"), so the whole list must agree.
_GLUED = re.compile(r"[-–—*](?=[^\W\d_])")
_COUNTED = re.compile(r"#?(\d{1,5}|[a-zA-Z](?=\.))(?: ?[-–—:/.])? (?=\S)")
_RULE = re.compile(r"[-=_*~—–:]{3,}|```\w*")
_HEADING = re.compile(r"#{1,6} (.+)|(.+):")


def unmarked(texts: list[str], is_list: bool) -> list[str]:
    """The texts without their bullets and numbers. A mark with nothing after it leaves an empty text."""
    if len(texts) > 1 and all(counted := [_COUNTED.match(text) for text in texts]):
        labels = [match[1].lower() for match in counted if match]
        in_order = all(label in (str(index), chr(96 + min(index, 27))) for index, label in enumerate(labels, 1))
        # Two phrases such as "1 penny" and "2 pence" count up by chance.
        if in_order and (len(texts) > 2 or not texts[0].startswith("1 ") or texts[0][2] in "-–—"):
            return [match.string[match.end() :] for match in counted if match]
    patterns = [_BULLETED]
    if 2 * sum(1 for text in texts if _NUMBERED.match(text)) > len(texts):
        patterns.append(_NUMBERED)
    elif is_list:
        patterns.append(_SURELY_NUMBERED)
    if 2 * sum(1 for text in texts if _GLUED.match(text) or _BULLETED.match(text)) > max(len(texts), 2):
        patterns.append(_GLUED)
    return [_strip(text, patterns) for text in texts]


def _strip(text: str, patterns: list[re.Pattern[str]]) -> str:
    for pattern in patterns:
        if match := pattern.match(text):
            return text[match.end() :]
    return text


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.match(text))


def is_marked(text: str) -> bool:
    return is_numbered(text) or bool(_BULLETED.match(text))


def is_rule(row: Row) -> bool:
    """A line of dashes, as under a title, or the fence around a block copied from a chat."""
    return all(_RULE.fullmatch(cell) for cell in row.cells.values())


def heading(row: Row) -> str | None:
    """The words of a row such as "# Animals" or "Animals:"."""
    if len(row.cells) > 1:
        return None
    (text,) = row.cells.values()
    match = None if isinstance(text, Spoiled) or len(text) > 200 else _HEADING.fullmatch(text)
    return (match[1] or match[2]) if match and not is_marked(text) else None
