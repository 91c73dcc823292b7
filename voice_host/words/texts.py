"""Text that people read in the terminal, from the language file's `[texts]` tables.

As with gettext, one language holds for the whole program. It is kept in the environment, so that child processes,
where many troubles are first put into words, have it too.
"""

import os

from voice_host.words.language import Language, load_language

VARIABLE = "VOICE_HOST_TEXTS"


def write_in(language: Language) -> None:
    os.environ[VARIABLE] = language.code


def localised(key: str, /, **values: object) -> str:
    """`localised("doctor.to_mend", count=2)` fills in the entry `to_mend` of `[texts.doctor]`."""
    table, name = key.split(".")
    return load_language(os.environ.get(VARIABLE, "en")).texts[table][name].format(**values)
