"""The bullets, numbers, headings, commas and modes that people put around the phrases of a list."""

import re

from voice_host.cards.read.hints import DASH
from voice_host.cards.read.vocabulary import Vocabulary, key
from voice_host.cards.source import Row
from voice_host.cards.tables import RULE, cells_of
from voice_host.game.pieces import Mode

_BULLET = r"[•◦▪▫■□●○‣⁃·∙►▶➢➤→✓✔☐☑\uf0a7\uf0b7]"
_NUMBER = r"\(?\d{1,5}(?:\.\)|[.)])|\[\d{1,5}\]|\(?[a-z]\)"
MARK = rf"{_BULLET}|[-–—*+>]|{_NUMBER}"

_BULLETED = re.compile(rf"(?:[-*+] )?\[[ xX]\] |{_BULLET} ?|[-–—*+>](?: |$)")
# "1.5 litres" and "3 musketeers" have no list number.
NUMBERED = re.compile(rf"(?:{_NUMBER})(?: |(?=[^\W\d_]{{2}})|$)")
# Where most lines have no number, "1984." is a phrase.
_SURELY_NUMBERED = re.compile(rf"(?!\W?\d{{4}})(?:{_NUMBER})(?: |(?=[^\W\d_]{{2}}))")
# These also begin real phrases ("*NSYNC", "2001: A Space Odyssey"), so the whole list must agree.
_GLUED = re.compile(r"[-–—*](?=[^\W\d_])")
_COUNTED = re.compile(r"#?(\d{1,5}|[a-zA-Z](?=\.))(?: ?[-–—:/.])? (?=\S)")
_HEADING = re.compile(r"(?:#{1,6}|//) (.+)|(.+):")
_FRAMED = re.compile(r"(?:\[|[-=*_~#]{2,}+) ?([^\[\]]+?) ?(?:\]|[-=*_~#]{2,})")  # [Pets], **Pets**, == Pets ==
_UNDERLINE = re.compile(r"[-=_~]{3,}")
_WITH_MODE = (
    re.compile(r"(?P<phrase>.+?)(?: [-–—=|/>]+ |: | ?[–—|] ?| [(\[])(?P<mode>[\w ]+)[)\]]?"),
    re.compile(r"[(\[]?(?P<mode>[\w ]+?)(?: [-–—=|/>]+|[:)\]]) (?P<phrase>.+)"),
)


def unmarked(texts: list[str], is_list: bool) -> list[str]:
    """The texts without their bullets and numbers. A mark with nothing after it leaves an empty text."""
    if len(texts) > 1 and all(counted := [_COUNTED.match(text) for text in texts]):
        labels = [match[1].lower() for match in counted if match]
        in_order = all(label in (str(index), chr(96 + min(index, 27))) for index, label in enumerate(labels, 1))
        # Two phrases such as "1 penny" and "2 pence" count up by chance.
        if in_order and (len(texts) > 2 or not texts[0].startswith("1 ") or texts[0][2] in "-–—"):
            return [match.string[match.end() :] for match in counted if match]
    patterns = [_BULLETED]
    if 2 * sum(1 for text in texts if NUMBERED.match(text)) > len(texts):
        patterns.append(NUMBERED)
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


def _is_marked(text: str) -> bool:
    return bool(NUMBERED.match(text) or _BULLETED.match(text))


def with_headings(rows: list[Row], words: Vocabulary) -> list[Row]:
    """The rows without rules, and with each heading marked as one and cut down to its words."""
    rules = {n for n, row in enumerate(rows) if all(RULE.fullmatch(cell) for cell in row.cells.values())}
    lone = {n: row.first for n, row in enumerate(rows[:-1]) if len(row.cells) == 1 and len(row.first) <= 200}
    lone = {n: text for n, text in lone.items() if n not in rules and not _is_marked(text)}
    found = {n: match[1] or match[2] for n, text in lone.items() if (match := _HEADING.fullmatch(text))}
    framed = {n: match[1] for n, text in lone.items() if (match := _FRAMED.fullmatch(text))}
    if 2 * len(framed) < len(rows) and (len(framed) > 1 or rows[0].first.startswith(("[", "=", "-"))):
        found |= framed
    sections = {n: text for n, text in lone.items() if n not in found and words.is_section(text)}
    if len(sections) > 1 or min(sections, default=3) < 3:  # but one "Chapter 11" among phrases is a phrase
        found |= sections
    plain = {n: text for n, text in lone.items() if n not in found}
    found |= {n: plain[n] for n in _set_apart(rows, plain, rules, words)}
    sure = sections.keys() | {n - 1 for n in rules}
    return [
        Row(row.line, {0: found[n].strip("*_: ")}, "" if n in sure else row.written, True) if n in found else row
        for n, row in enumerate(rows)
        if n not in rules
    ]


def _set_apart(rows: list[Row], plain: dict[int, str], rules: set[int], words: Vocabulary) -> set[int]:
    """Which of the plain lines are headings by their place alone. For that, the whole list must be laid out alike."""
    after_gap = {n for n in plain if n == 0 or rows[n - 1].line < rows[n].line - 1 or n - 1 in rules}
    opening = {n for n in after_gap if rows[n + 1].line == rows[n].line + 1}
    underlined = {n for n in plain if _UNDERLINE.fullmatch(rows[n + 1].first)}
    fitting = {n for n in underlined if len(plain[n]) == len(rows[n + 1].first)}
    if underlined := underlined & opening | (fitting if len(fitting) > 1 else set()):
        return underlined if 2 * len(underlined) <= len(rows) - len(rules) else set()
    if all(_is_marked(rows[n + 1].first) for n in plain):  # above bullets
        titled = plain.keys() == {0} and (not opening or words.sounds_like_title(plain[0]))
        return set(plain) if (titled or len(plain) > 1) and 3 * len(plain) <= len(rows) else set()
    in_capitals = all(text.isupper() == (n in opening) for n, text in plain.items() if n in opening or len(text) > 5)
    known = {n for n in after_gap if words.mode_named(plain[n]) or key(plain[n]) in words.groups}
    found = opening if in_capitals else known if known in (opening, after_gap - opening) else set()
    return found if 1 < len(found) <= len(rows) / 3 else set()


def split_at_commas(rows: list[Row]) -> list[Row]:
    """A row for each phrase, where the lines are lists of short phrases, and not such as "Veni, vidi, vici"."""
    lines = [row.first for row in rows if not row.heading]
    if 2 * sum(len(DASH.findall(line[:300].replace("|", ""))) == 1 for line in lines) > len(lines):
        return rows  # the commas are those of hints
    separator = max(",;|", key=lambda sign: sum(line.count(sign) for line in lines))
    lists = [_items(line, separator)[1] for line in lines if separator in line]
    items = [item for own in lists for item in own]
    most_words = 5 if len(items) >= 5 * len(lists) else 2.5  # for an item, on average
    if not lists or 2 * len(lists) < len(lines) or len(" ".join(items).split()) > most_words * len(items):
        return rows
    like_sentences = sum(own[0][:1].isupper() and not own[-1][:1].isupper() for own in lists if own)
    if len(items) < 3.5 * len(lists) and (len(items) <= max(5, 2 * len(lists)) or 2 * like_sentences >= len(lists)):
        return rows
    split = []
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        label, own = _items(row.first, separator)
        if row.heading or (len(own) == 1 and below and separator in below.first and 3 * len(lists) < 2 * len(lines)):
            split.append(row._replace(heading=True))
        else:
            split += [Row(row.line, {0: label}, heading=True)] if label else []
            split += [Row(row.line, {0: item}) for item in own]
    return split


def _items(line: str, separator: str) -> tuple[str, list[str]]:
    """A line such as "Pets: cat, dog" has a label."""
    label = re.match(rf"[^:{separator}]{{1,30}}: (?=.*{separator})", line)
    cells = cells_of(line[label.end() :] if label else line, separator)
    return label[0].strip("*: ") if label else "", list(filter(None, cells))


def with_modes(texts: list[str], words: Vocabulary) -> list[tuple[str, Mode | None]]:
    """Takes the mode out of "cow - mime", "cow (mime)" and "mime: cow", unless only one line of several reads so."""
    found: dict[int, tuple[str, Mode]] = {}
    for index, text in enumerate(texts):
        for match in filter(None, (pattern.fullmatch(text[:200]) for pattern in _WITH_MODE)):
            if mode := words.modes.get(key(match["mode"])):
                found.setdefault(index, (match["phrase"], mode))
    enough = len(found) > 1 or len(texts) < 3
    return [found[index] if enough and index in found else (text, None) for index, text in enumerate(texts)]
