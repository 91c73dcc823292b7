"""A game's recap as one page to share. It has the markup and the styles of the screens' recap, and no script."""

import json
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, tostring

from voice_host.game.awards import whole_seconds
from voice_host.game.pieces import Step
from voice_host.game.teams import play_together
from voice_host.messages.scene import Played, Scene
from voice_host.screens.pad import SIDE
from voice_host.screens.pages import static_text
from voice_host.screens.view import place_of
from voice_host.words.language import Language

_STYLES = ("base.css", "pieces.css", "pad.css", "recap.css", "saved.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LONG_WORD = re.compile(r"([^\s-]{8,})")
_PAWN = "M-13-62a21 21 0 1 1 26 0C14-44 31-30 31-9c0 13-62 13-62 0C-31-30-14-44-13-62z"  # as in pieces.js
_Texts = Mapping[str, str]


def recap_page(scene: Scene, language: Language) -> str:
    texts = {key: text for key, text in language.screens.items() if isinstance(text, str)}
    names = " · ".join(team.name for team in scene.winners)
    title = "result" if play_together(scene.teams) else "winners" if len(scene.winners) > 1 else "winner"
    lead = _tag("p", texts[title]) if names else None
    awards = [_tag("li", _tag("h2", award.title), _words("p", award.text)) for award in scene.awards]
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        _tag("title", f"{texts['title_phone']}: {' · '.join(team.name for team in scene.teams)}"),
        _tag("style", "".join(map(static_text, _STYLES))),
    )
    recap = _tag(
        "main",
        _tag("header", _tag("div", lead, _words("h1", names or texts["stopped_early"]))),
        _standings(scene, texts),
        _tag("ul.awards", *awards),
        _tag("ol.rounds", *(_round(scene, played, number, texts) for number, played in enumerate(scene.played, 1))),
        id="recap",
    )
    colours = "".join(f"--pawn-{place}: var(--paint-{colour});" for place, colour in enumerate(scene.colours))
    page = _tag("html", head, _tag("body", recap, data_state=scene.state, style=colours), lang=language.code)
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _standings(scene: Scene, texts: _Texts) -> Element:
    rows = []
    for index in sorted(range(len(scene.teams)), key=lambda team: -scene.positions[team]):
        team, position = scene.teams[index], scene.positions[index]
        rank = 1 + sum(other > position for other in scene.positions)
        place = texts[{0: "start", scene.board.finish: "finish"}.get(position, "field")].format(position=position)
        who = texts["crowd"].format(count=team.crowd) if team.crowd else ", ".join(team.names)
        players = None if who == team.name else _words("small.name", who)
        about = _tag("div", _words("h2.name", team.name), _tag("p", place), players)
        rows.append(_tag("li", _tag("b.rank", f"{rank}."), _pawn(index), about, data_team=str(index)))
    return _tag("ol.standings", *rows, aria_label=texts["standings"])


def _round(scene: Scene, played: Played, number: int, texts: _Texts) -> Element:
    outcome = _tag("span.outcome", texts[played.outcome], data_outcome=played.outcome)
    seconds = _tag("span", texts["seconds"].format(seconds=whole_seconds(played.seconds)))
    credit = played.rival and texts["guessed_by"].format(team=played.rival)
    credit = texts["named_guesser"].format(player=played.guesser) if played.guesser else credit
    story = _tag(
        "div.story",
        _tag("small", texts["round_number"].format(number=number)),
        _words("h2", played.phrase or texts["box_card"]),
        _words("p.name", played.demonstrator),
        _words("p.name", credit) if credit else None,
        _tag("p.result", outcome, seconds, *(_move(step, place_of(scene, step.team)) for step in played.steps)),
    )
    picture = _tag("div.emblem", texts[played.mode or "any_mode"])
    if strokes := _strokes(played.drawing):
        paper = _tag("rect", width=str(SIDE), height=str(SIDE), rx="30")
        sheet = _tag(
            "svg.sheet", paper, *strokes, viewBox=f"0 0 {SIDE} {SIDE}", role="img", aria_label=texts["drawing"]
        )
        picture = _tag("details.drawing", _tag("summary", sheet, _tag("b", played.phrase), title=texts["enlarge"]))
    red = {"data_open": ""} if played.open else {}
    return _tag("li.round", picture, story, data_mode=played.mode or "", **red)


def _move(step: Step, place: int | None) -> Element | None:
    if place is None:
        return None
    return _tag("span.move", _pawn(place), f"{step.end - step.start:+}".replace("-", "\N{MINUS SIGN}"))


def _pawn(team: int) -> Element:
    figure = _tag("g.figure", _tag("path.body", d=_PAWN), _tag("text", str(team + 1), y="-11"), data_team=str(team))
    return _tag("svg.pawn", figure, viewBox="-40 -108 80 118", aria_hidden="true")


def _strokes(drawing: str | None) -> list[Element]:
    """A drawing that cannot be read is left out, as on the screens."""
    try:
        strokes: Any = json.loads(drawing or "[]")
        return [
            _tag("path", data_pen=str(pen), d=f"M{points[0]} {points[1]}L{' '.join(map(str, points))}")
            for pen, points in strokes
        ]
    except (ValueError, TypeError, LookupError):
        return []


def _words(selector: str, text: str) -> Element:
    """Long words are marked, so that the styles can shrink one that would break."""
    parts = (
        _tag("span.long-word", part, style=f"--letters: {len(part)}") if _LONG_WORD.fullmatch(part) else part
        for part in _LONG_WORD.split(text)
    )
    return _tag(selector, *parts)


def _tag(selector: str, *content: Element | str | None, **attributes: str) -> Element:
    name, _, kind = selector.partition(".")
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if kind:
        element.set("class", kind)
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        elif part and len(element):
            element[-1].tail = (element[-1].tail or "") + part
        elif part:
            element.text = (element.text or "") + part
    return element
