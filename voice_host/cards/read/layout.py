"""Finds a table's separator and header, and what each column holds. With no header, the contents must tell."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from voice_host.cards.read.bilingual import in_one_language
from voice_host.cards.read.hints import are_explanations, are_names
from voice_host.cards.read.lists import split_at_commas, with_headings
from voice_host.cards.read.vocabulary import Column, Detail, Vocabulary, key
from voice_host.cards.source import MAX_COLUMNS, Row, Source, quote
from voice_host.cards.tables import NO_SEPARATOR, RULE, SEPARATORS, cells_of
from voice_host.game.pieces import Mode

_HEAD = 30  # how far down a header may stand
_WIDEST_BARE = 6  # columns of a table with no header; a longer line is a list of phrases


@dataclass
class Layout:
    body: list[Row]
    # A column of phrases may give them its mode, as under the header "draw, describe, mime".
    phrases: dict[int, Mode | None] = field(default_factory=dict)
    mode: int | None = None
    open: int | None = None
    also: list[int] = field(default_factory=list)
    details: dict[Detail, int] = field(default_factory=dict)
    last: int | None = None  # a cell beyond this column is a slip


def header_separator(lines: list[str], words: Vocabulary) -> str | None:
    for index, line in enumerate(lines[:_HEAD]):
        for separator in SEPARATORS + "|":
            cells, below = cells_of(line[:2000], separator), lines[index + 1 : _HEAD]
            named = {words.column(cell) for cell in cells} - {None}
            # "word, sentence, story" is a phrase. With one known name, more must speak for a table.
            table_like = f"{separator} " not in line or 2 * sum(separator in other for other in below) > len(below)
            has_phrases = Column.PHRASE in named or (not index and below and all(map(words.language_in, cells)))
            if len(cells) > 1 and (len(named) > 1 or (has_phrases and table_like)):
                return separator
    return None


def separator_of(lines: list[str], words: Vocabulary) -> str:
    # A table shows itself in its first lines. Only a list must be read to its end to be sure.
    return header_separator(lines, words) or _bare(lines[:200], words) or _bare(lines[:60_000], words) or NO_SEPARATOR


def _bare(lines: list[str], words: Vocabulary) -> str | None:
    """With no header, a comma may as well belong to a phrase: "Veni, vidi, vici"."""
    for separator in SEPARATORS:
        # Prose has a space after its comma, and "1,000" has digits around it.
        tight = re.compile(rf"(?<!\d){separator}(?! )|{separator}(?![ \d])")
        divided = [(line, cells) for line in lines if separator in line and (cells := cells_of(line, separator))[1:]]
        narrow = [(line, cells) for line, cells in divided if sum(map(bool, cells)) <= _WIDEST_BARE]
        with_mode = [line for line, cells in narrow if any(words.modes.get(key(cell)) for cell in cells)]
        with_flag = [line for line, cells in narrow if words.flags.get(key(cells[-1]))]
        packed = [line for line, _ in divided if separator == "\t" or tight.search(line)]
        if (
            (packed and separator == "\t")
            or 2 * max(len(packed), len(with_mode), len(with_flag)) > len(lines)
            or any(tight.search(line) or line.count(separator) == 1 for line in with_mode)
            or any(tight.search(line) for line in with_flag)
        ):
            return separator
    return None


def find_header(rows: list[Row], source: Source, words: Vocabulary) -> int | None:
    wide = [index for index, row in enumerate(rows[:_HEAD]) if len(row.cells) > 1]
    for index in wide:
        row, columns = rows[index], _columns(rows[index + 1 : _HEAD])
        named = {words.column(cell) for cell in row.cells.values()} - {None}
        among_lists = not columns or sum(len(above.cells) > 4 for above in rows[:index]) > 1
        if len(row.cells) > 4 and among_lists and len(named) < len(Column):
            break  # lines of phrases, of which one happens to be "word"
        if len(named) > 1 or _modes(row, words):
            return index
        # "hasło, opis" heads phrases and their notes, or else is the word for a password, to be described.
        if any(words.modes.get(key(cell)) and _holds_modes(columns.get(n, []), words) for n, cell in row.cells.items()):
            break
        if Column.PHRASE in named or (index == wide[0] and columns and _names_columns(row, columns, words)):
            return index
    for index, row in enumerate(rows[:5]):
        if len(row.cells) == 1 and words.column(row.first) is Column.PHRASE and _is_header(rows, index, source, words):
            return index
    return None


def _names_columns(row: Row, columns: dict[int, list[str]], words: Vocabulary) -> bool:
    """A header with no phrase column, such as "id, name, category" or "easy, medium, hard"."""
    if any(key(cell) in words.flags for cell in [*row.cells.values()][1:]):
        return False
    known = words.ignored | words.maybe_phrase | words.groups | words.columns.keys()
    names = [cell for n, cell in row.cells.items() if key(cell) in known and cell not in columns.get(n, ())]
    return len(names) > 1 or (len(row.cells) < 4 and any(key(name) in words.ignored for name in names))


def _modes(row: Row, words: Vocabulary) -> dict[int, Mode | None]:
    modes = {column: words.modes.get(key(cell)) for column, cell in row.cells.items()}
    return modes if all(modes.values()) and len(set(modes.values())) == len(modes) > 1 else {}


def _is_header(rows: list[Row], index: int, source: Source, words: Vocabulary) -> bool:
    """Below the first line, "word" or "hasło" is a header only if what stands above it is a title."""
    above, row = rows[:index], rows[index]
    if not above or index == len(rows) - 1:
        return not above
    title = " ".join(above[0].cells.values())
    set_apart = row.line - above[-1].line > 1 and rows[-1].line - row.line < 2 * (len(rows) - 1 - index)
    marked = above[0].heading or re.fullmatch("#+ .*|.*:", title) or RULE.fullmatch(above[-1].first)
    if set_apart or marked or words.sounds_like_title(title) or (index == 1 and key(row.first) == Column.PHRASE):
        return True
    if index == 1 and " " in title:
        advice = "put an empty line above it if it is the header, or move it to the end if it is a phrase"
        raise source.error(f"{quote(row.first)} may be a header under a title, or a phrase; {advice}", row.line)
    return False


def lay_out(rows: list[Row], source: Source, words: Vocabulary) -> Layout:
    rows = _with_plain_header(rows, source, words)
    index = find_header(rows, source, words)
    if index is None:
        names = [words.column(word) for row in rows[:1] if len(row.cells) == 1 for word in row.first.split()[:5]]
        if all(names) and Column.PHRASE in names and len(set(names)) > 1:
            raise source.error("spaces cannot divide columns; use commas, semicolons or tabs", rows[0].line)
        body = with_headings(rows, words)
        return _by_contents(body if any(len(row.cells) > 1 for row in body) else split_at_commas(body), source, words)
    header = rows[index]
    if len(header.cells) > MAX_COLUMNS:
        raise source.error(f"the header has over {MAX_COLUMNS} columns", header.line)
    for row in rows[:index]:
        source.note(f"{quote(' '.join(row.cells.values()))} stands above the header and is read as a title", row.line)
    # Files that were joined together repeat their header.
    body = with_headings([row for row in rows[index + 1 :] if len(row.cells) < 2 or row.cells != header.cells], words)
    if len(header.cells) == 1:
        loud = key(header.first) not in words.usual
        source.note(f"{quote(header.first)} is read as the header, not as a phrase", header.line, loud=loud)
        if 2 * sum(len(row.cells) > 1 for row in body) > len(body):  # it was a title, such as "Phrases"
            return _by_contents(body, source, words)
    # In a sheet a cell cannot spill over.
    layout = Layout(body, _modes(header, words), last=None if source.sheet else max(header.cells))
    return layout if layout.phrases else _by_names(layout, header, source, words)


def _with_plain_header(rows: list[Row], source: Source, words: Vocabulary) -> list[Row]:
    """A header that names languages, such as "English, Polish", is put in the usual words."""
    index = next((index for index, row in enumerate(rows[:-1][:_HEAD]) if len(row.cells) > 1), None)
    if index is None or not all(words.language_in(cell) or words.is_label(cell) for cell in rows[index].cells.values()):
        return rows
    if (names := in_one_language(rows[index].cells, source, words)) is None:
        return rows
    header = rows[index]._replace(cells={column: names.get(column, "notes") for column in rows[index].cells})
    return [*rows[:index], header, *rows[index + 1 :]]


def _by_names(layout: Layout, header: Row, source: Source, words: Vocabulary) -> Layout:
    named: dict[Column | None, list[int]] = defaultdict(list)
    names, columns = {column: key(cell) for column, cell in header.cells.items()}, _columns(layout.body)
    for column, cell in header.cells.items():
        named[words.column(cell)].append(column)
    # A bilingual file has "phrase" beside "hasło".
    best = ([column for column in named[Column.PHRASE] if names[column] == name] for name in words.preferred)
    named[Column.PHRASE] = next(filter(None, best), named[Column.PHRASE])
    for role in (Column.PHRASE, Column.MODE, Column.OPEN):
        if len(named[role]) > 1:
            one, other = (quote(header.cells[column]) for column in named[role][:2])
            raise source.error(f"the header has two {role} columns, {one} and {other}", header.line)
    layout.mode, layout.open = (next(iter(named[role]), None) for role in (Column.MODE, Column.OPEN))
    layout.also = named[Column.ALSO]
    moded = (column for column in named[None] if _holds_modes(columns.get(column, []), words))
    if layout.mode is None and (found := next(moded, None)) is not None:
        layout.mode = found
        loud = names[found] not in words.ignored
        source.note(f"the column {quote(header.cells[found])} is read as the mode", header.line, loud=loud)
    others = [column for column in named[None] if column != layout.mode and names[column] not in words.ignored]
    likely = [column for column in others if names[column] in words.maybe_phrase][:1]
    grouped = others if sum(names[column] in words.groups for column in others) > 1 else []
    spare = [column for column in others if words.detail(header.cells[column]) is not Detail.CHILD][:1]
    layout.phrases = dict.fromkeys(named[Column.PHRASE] or grouped or likely or spare)
    if not layout.phrases:
        raise source.error(f'the header {quote(", ".join(header.cells.values()))} has no "phrase" column', header.line)
    first, *more = layout.phrases
    if not named[Column.PHRASE] and not more and are_explanations(columns.get(first, [])):
        for column in [column for column in others if are_names(columns.get(column, []))][:1]:
            layout.phrases, layout.details = {column: None}, {Detail.HINT: first}
            text = f"{quote(header.cells[column])} is read as the phrase and {quote(header.cells[first])} as its hint"
            source.note(
                f'{text}; a column "phrase" would come first', header.line, loud=names[column] not in words.groups
            )
    for column in named[None]:
        detail = words.detail(header.cells[column]) or (Detail.HINT if names[column] in words.languages else None)
        if detail and column not in (layout.mode, *layout.phrases):
            layout.details.setdefault(detail, column)
    used = {*layout.phrases, *layout.details.values()}
    if unused := [quote(header.cells[n]) for n in others if n not in used and n in columns]:
        text = (
            f"these columns are not used: {', '.join(unused[:9])}; the known ones are {', '.join([*Column, *Detail])}"
        )
        source.note(text, header.line, loud=True)
    return layout


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column].append(cell)
    return dict(sorted(columns.items()))


def _holds_modes(cells: list[str], words: Vocabulary) -> bool:
    """Half is enough, so that a misspelt mode is reported as one."""
    modes = [words.modes[name] for name in map(key, cells) if name in words.modes]
    return any(modes) and 2 * len(modes) >= len(cells)


def _by_contents(body: list[Row], source: Source, words: Vocabulary) -> Layout:
    rows = [row for row in body if len(row.cells) > 1]
    wide, layout = _columns(rows), Layout(body, dict.fromkeys(_columns(body)))
    regular = len(rows) > 1 and len({len(row.cells) for row in rows}) == 1
    if not rows or len(wide) > _WIDEST_BARE * (2 if regular else 1):
        return layout  # a list, perhaps with some of its items indented, or with many on each line
    texts = []
    for column, cells in wide.items():
        if layout.mode is None and _holds_modes(cells, words):
            layout.mode = column
        elif layout.open is None and column > min(wide) and all(key(cell) in words.flags for cell in cells):
            layout.open = column
        elif len(cells) < 2 or not all(cell.rstrip(".)").isdecimal() for cell in cells):
            texts.append(column)
    if len(texts) > 1 and layout.open is None and all(key(cell) in words.flags for cell in wide[texts[0]]):
        layout.open = texts.pop(0)
    if layout.mode is not None and len(rows) == len(body) - 1 > 2 and body[0] is not rows[0] and not body[0].heading:
        text = (
            f'{quote(body[0].first)} alone has no mode, and is read as a phrase; if it is a title, put "# " before it'
        )
        source.note(text, body[0].line, loud=True)
    # A column of numbers counts the rows, unless it is all that there is: "1984", "300".
    first, *rest = texts or [min(wide)]
    layout.also = [n for n in rest if (n == first + 3 and len(rest) == 1) or any("|" in cell for cell in wide[n])]
    unknown, layout.phrases = [first, *(column for column in rest if column not in layout.also)], {first: None}
    if len(unknown) > 1 and 3 * len(rows) < len(body) and len(wide) < 4:
        layout.last = unknown[1] - 1  # a list with a stray separator
    elif len(unknown) > 1:
        # A category repeats itself, and a definition is long. One other column may be a hint, but more make a grid.
        varied = [n for n in unknown if len(set(wide[n])) > 0.6 * len(wide[n])] or unknown[:1]
        short = [n for n in varied if len(" ".join(wide[n]).split()) <= 4 * len(wide[n])] or varied
        grid = layout.mode is None and ((len(short) > 2 and varied == unknown) or len(rows) == 1)
        layout.phrases = dict.fromkeys(short if grid else varied[:1])
        for column in [] if grid else varied[1:2]:
            layout.details[Detail.HINT] = column
            text = f"with no header, the column that holds {quote(wide[column][0])} is read as hints, not as phrases"
            source.note(text, rows[0].line, loud=True)
        if left := [quote(wide[n][0]) for n in unknown if n not in (*layout.phrases, *layout.details.values())]:
            text = f"with no header, the columns that hold {', '.join(left)} are not used; a header can name them"
            source.note(text, rows[0].line, loud=True)
    return layout
