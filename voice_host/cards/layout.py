"""Finds a table's header and what each column holds. With no header, the columns' contents must tell."""

from collections import defaultdict
from dataclasses import dataclass, field

from voice_host.cards.delimited import HEAD
from voice_host.cards.lists import heading, is_marked, is_rule
from voice_host.cards.source import Note, Row, Source, quote
from voice_host.cards.vocabulary import Column, Vocabulary, key
from voice_host.game.pieces import Mode

_ADD_HEADER = "put one phrase on each line, or add a header with the columns phrase, mode, open and also"


@dataclass
class Layout:
    body: list[Row]
    header: Row | None = None
    # A column of phrases may give them its mode, as under the header "draw, describe, mime".
    phrases: dict[int, Mode | None] = field(default_factory=dict)
    mode: int | None = None
    open: int | None = None
    also: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def find_header(rows: list[Row], source: Source, words: Vocabulary) -> int | None:
    for index, row in enumerate(rows[:HEAD]):
        named = {words.column(cell) for cell in row.cells.values()} - {None}
        if len(row.cells) < 2:
            continue
        if len(named) > 1 or _modes(row, words):
            return index
        # "hasło, opis" heads phrases and their notes, or else is the word for a password, to be described.
        like_those_below = any(
            _holds_modes([below.cells[column] for below in rows[index + 1 : HEAD] if column in below.cells], words)
            for column, cell in row.cells.items()
            if words.modes.get(key(cell))
        )
        if like_those_below:
            break
        if Column.PHRASE in named:
            return index
    for index, row in enumerate(rows[:5]):
        is_name = [words.column(cell) for cell in row.cells.values()] == [Column.PHRASE]
        if is_name and _is_lone_header(rows, index, source, words):
            return index
    return None


def _modes(row: Row, words: Vocabulary) -> dict[int, Mode | None]:
    modes = {column: words.modes.get(key(cell)) for column, cell in row.cells.items()}
    return modes if all(modes.values()) and len(set(modes.values())) == len(modes) > 1 else {}


def _is_lone_header(rows: list[Row], index: int, source: Source, words: Vocabulary) -> bool:
    """Below the first line, "word" or "hasło" is a header only if what stands above it is a title."""
    above, row = rows[:index], rows[index]
    if not above:
        return True
    if index == len(rows) - 1:
        return False
    (name,) = row.cells.values()
    title = " ".join(above[0].cells.values())
    set_apart = row.line - above[-1].line > 1 and rows[-1].line - row.line < 2 * (len(rows) - 1 - index)
    if set_apart or heading(above[0]) or is_rule(above[-1]) or words.sounds_like_title(title):
        return True
    if index == 1 and key(name) == Column.PHRASE:
        return True
    if index == 1 and " " in title:
        raise source.error(
            f"{quote(name)} may be a header under a title, or a phrase; "
            "put an empty line above it if it is the header, or move it to the end if it is a phrase",
            row.line,
        )
    return False


def lay_out(rows: list[Row], source: Source, words: Vocabulary) -> Layout:
    index = find_header(rows, source, words)
    if index is None:
        return _by_contents(_below_title([row for row in rows if not is_rule(row)], source, words), source, words)
    header = rows[index]
    # Files that were joined together repeat their header.
    body = [row for row in rows[index + 1 :] if not is_rule(row) and (len(row.cells) < 2 or row.cells != header.cells)]
    layout = Layout(body, header, phrases=_modes(header, words))
    for row in rows[:index]:
        title = quote(" ".join(row.cells.values()))
        layout.notes.append(Note(source.at(row.line), f"{title} stands above the header and is read as a title"))
    if len(header.cells) == 1:
        (name,) = header.cells.values()
        text = f"{quote(name)} is read as the header, not as a phrase"
        layout.notes.append(Note(source.at(header.line), text, loud=key(name) not in words.usual))
    if not layout.phrases:
        _by_names(layout, header, source, words)
    if len(header.cells) == 1 and 2 * sum(len(row.cells) > 1 for row in body) > len(body):
        # That was a title, such as "Phrases", above a table with no header.
        return _by_contents(Layout(body, notes=layout.notes), source, words)
    return layout


def _below_title(rows: list[Row], source: Source, words: Vocabulary) -> Layout:
    """With no header, a first line is a title only if it alone has no bullet or number, and it looks like one."""
    if not rows or len(rows[0].cells) > 1:
        return Layout(rows)
    first, *rest = rows
    (title,) = first.cells.values()
    names = {words.column(word) for word in title.split()[:5]}
    if None not in names and Column.PHRASE in names and len(names) > 1:
        raise source.error("spaces cannot divide columns; use commas, semicolons or tabs", first.line)
    if len(rest) > 1 and not is_marked(title) and not heading(first):
        set_apart = rest[0].line > first.line + 1 or words.sounds_like_title(title)
        if set_apart and all(is_marked(next(iter(row.cells.values()))) for row in rest):
            note = Note(source.at(first.line), f"{quote(title)} is read as a title, not as a phrase", loud=True)
            return Layout(rest, notes=[note])
    return Layout(rows)


def _by_names(layout: Layout, header: Row, source: Source, words: Vocabulary) -> None:
    named: dict[Column | None, list[int]] = defaultdict(list)
    for column, cell in header.cells.items():
        named[words.column(cell)].append(column)
    if not named[Column.PHRASE]:
        names = quote(", ".join(header.cells.values()))
        raise source.error(f'the header {names} has no "phrase" column', header.line)
    # A bilingual file has "phrase" beside "hasło".
    for name in words.preferred:
        if best := [column for column in named[Column.PHRASE] if key(header.cells[column]) == name]:
            named[None] += set(named[Column.PHRASE]) - set(best)
            named[Column.PHRASE] = best
            break
    for role in (Column.PHRASE, Column.MODE, Column.OPEN):
        if len(named[role]) > 1:
            first, second = (quote(header.cells[column]) for column in named[role][:2])
            raise source.error(f"the header has two {role} columns, {first} and {second}", header.line)
    layout.phrases = {named[Column.PHRASE][0]: None}
    layout.mode = next(iter(named[Column.MODE]), None)
    layout.open = next(iter(named[Column.OPEN]), None)
    layout.also = named[Column.ALSO]
    contents = _contents(layout.body) if named[None] else {}
    for column in named[None]:
        name = quote(header.cells[column])
        if layout.mode is None and _holds_modes(contents.get(column, []), words):
            layout.mode = column
            layout.notes.append(Note(source.at(header.line), f"the column {name} is read as the mode"))
        elif len(layout.notes) < 100:
            layout.notes.append(Note(source.at(header.line), f"the column {name} is not used"))


def _contents(rows: list[Row]) -> dict[int, list[str]]:
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column].append(cell)
    return dict(sorted(columns.items()))


def _holds_modes(cells: list[str], words: Vocabulary) -> bool:
    """Half is enough, so that a misspelt mode is reported as one."""
    return 2 * sum(1 for cell in cells if key(cell) in words.modes) >= len(cells) and any(
        words.modes.get(key(cell)) for cell in cells
    )


def _by_contents(layout: Layout, source: Source, words: Vocabulary) -> Layout:
    contents = _contents(layout.body)
    if all(len(row.cells) == 1 for row in layout.body):
        # A list, perhaps with some of its items indented.
        layout.phrases = dict.fromkeys(contents)
        return layout
    wide = _contents([row for row in layout.body if len(row.cells) > 1])
    unknown = []
    for column, cells in wide.items():
        if layout.mode is None and _holds_modes(cells, words):
            layout.mode = column
        elif column == min(wide) and len(set(cells)) == len(cells) > 1 and all(map(_is_number, cells)):
            unknown.append(-1)
        elif layout.open is None and column > min(wide) and all(key(cell) in words.flags for cell in cells):
            layout.open = column
        else:
            unknown.append(column)
    # A column of numbers counts the rows, unless it is all that there is: "1984", "300".
    texts = [column for column in unknown if column >= 0] or [min(wide)]
    if len(texts) > 1 and layout.open is None and all(key(cell) in words.flags for cell in wide[texts[0]]):
        layout.open = texts.pop(0)
    layout.phrases = {texts[0]: None}
    for column in texts[1:]:
        in_place = column == texts[0] + 3 and len(texts) == 2
        if not in_place and not any("|" in cell for cell in wide[column]):
            row = next(row for row in layout.body if column in row.cells and len(row.cells) > 1)
            cause = f"with no header, it is unclear what {quote(row.cells[column])} is; {_ADD_HEADER}"
            raise source.error(cause, row.line)
        layout.also.append(column)
    return layout


def _is_number(cell: str) -> bool:
    return cell.rstrip(".)").isdecimal()
