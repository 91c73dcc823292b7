"""The files in talk/. Their comments and docs/talk.md explain the keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_host.words.tables.grammar import Rules

Texts = tuple[str, ...]


@dataclass(frozen=True)
class TemplatesTable:
    """Of one command."""

    in_round: Texts = ()
    sure: Texts = ()
    alone: Texts = ()
    answers: Texts = ()
    after_host: Texts = ()
    unsure: Texts = ()
    remarks: Texts = ()
    cues: Texts = ()


@dataclass(frozen=True)
class KeyWordsTable:
    accept: Texts
    foul: Texts
    give_up: Texts


@dataclass(frozen=True)
class TalkTable:
    key_words: KeyWordsTable
    named: Texts
    examples: Mapping[str, str]
    example_players: Texts
    counting: Texts
    lists: Mapping[str, Mapping[str, str]]
    parts: Mapping[str, str]
    # Templates that belong to no command.
    noises: Texts = ()
    skipped: Texts = ()
    skipped_after_host: Texts = ()
    fillers: Texts = ()
    people: Texts = ()
    asides: Texts = ()
    prefaces: Texts = ()
    corrections: Texts = ()
    restatements: Texts = ()
    retractions: Texts = ()
    withdrawals: Texts = ()
    likewise: Texts = ()
    regrets: Texts = ()
    doubts: Texts = ()
    # Words with spaces between them.
    joining: str = ""
    denials: str = ""
    conditions: str = ""
    openers: str = ""
    requests: str = ""
    you: str = ""
    asking: str = ""
    greetings: str = ""
    before_host: str = ""
    near_host: str = ""
    about_host: str = ""
    asking_host: str = ""
    not_names: str = ""
    first_names: str = ""
    kin: str = ""
    titles: str = ""
    relations: str = ""
    owning: str = ""
    epithets: str = ""
    pairing: str = ""
    after_title: str = ""
    next_in_list: str = ""
    consequences: str = ""
    selves: str = ""
    some_team: str = ""
    interjections: str = ""
    belonging: str = ""
    contrasts: str = ""
    apologies: str = ""
    also: str = ""
    amounts: str = ""
    counted: str = ""
    weighty: str = ""
    ordering: str = ""
    explaining: str = ""
    pronouns: str = ""
    supposing: str = ""
    questioning: str = ""
    wondering: str = ""
    alike: Texts = ()
    nicknames: Texts = ()

    name_endings: Rules = ()
    nominatives: Rules = ()
    short_forms: Mapping[str, str] = field(default_factory=dict)
    short_endings: Mapping[str, str] = field(default_factory=dict)
    gists: Mapping[str, str] = field(default_factory=dict)
    misheard: Mapping[str, str] = field(default_factory=dict)
