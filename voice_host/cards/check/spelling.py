"""Asks hunspell which words are misspelt, and a Vosk model which words it has never heard of."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from voice_host.cards.source import Source
from voice_host.system.errors import Unavailable

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def written_words(text: str) -> list[str]:
    """The words as they are spelt, with their case and apostrophes, and without numbers."""
    return [word for word in _WORD.findall(text.replace("’", "'")) if not any(map(str.isdigit, word))]


def accepted_words(path: Path) -> frozenset[str]:
    """Names and words that are right although no dictionary has them."""
    lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    return frozenset(word.casefold() for line in lines for word in written_words(line.partition("#")[0]))


def misspelt(words: Iterable[str], dictionaries: Sequence[str]) -> set[str]:
    program = shutil.which("hunspell")
    if program is None:
        raise Unavailable("hunspell is not installed")
    if not dictionaries:
        raise Unavailable("the language names no dictionary")
    left = set(words)
    # One at a time, since hunspell passes over a missing second dictionary in silence.
    for dictionary in dictionaries:
        done = subprocess.run(
            # -L prints the lines that have a mistake. -p keeps the user's personal word list out of it.
            [program, "-d", dictionary, "-i", "utf-8", "-p", os.devnull, "-L"],
            input="".join(f"{word}\n" for word in left),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=False,
        )
        if done.returncode:
            raise Unavailable(f"hunspell has no dictionary {dictionary}")
        left &= set(done.stdout.splitlines())
    return left


def unknown_to_model(words: Iterable[str], folder: Path) -> set[str]:
    """Vosk drops such words from a grammar without a word of warning."""
    if not folder.is_dir():
        raise Source(folder).error("there is no such folder; --model takes the folder of an unpacked Vosk model")
    # Vosk would print its own complaint first.
    if not (folder / "am" / "final.mdl").is_file() and not (folder / "final.mdl").is_file():
        raise Source(folder).error("this folder holds no Vosk model")
    import vosk

    vosk.SetLogLevel(-2)
    try:
        model = vosk.Model(str(folder))
    except Exception:  # Vosk raises nothing more specific.
        raise Source(folder).error("the Vosk model in this folder cannot be loaded") from None
    return {word for word in set(words) if model.vosk_model_find_word(word) < 0}
