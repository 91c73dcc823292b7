"""How long an utterance takes to understand: `python benchmarks/talk.py`.

It times every wording in tests/words/wordings once, in its situation and with 16 players, after `prepare` and with no
other warm-up.
The time of the child process that gives the sound of a new word is not counted.
"""

import platform
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

# Beside the four players whom the wordings name.
OTHERS = {
    "en": "Aunt Sue, Grandma, Mike, Sarah, Jonathan, Mary Jane, Gus, Eve, Cy, Lily, Sam Baker, Oliver",
    "pl": "Ciocia Basia, Babcia, Aleksander, Aleksandra, Kuba, Zosia, Piotr, Ewa, Gosia, Darek, Celina, Jan Nowak",
}


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.talk import TEAMS, context_in, rows
    from voice_host.game.teams import teams_named
    from voice_host.words.language import available, load_language
    from voice_host.words.understanding import prepare, understand

    print(f"{platform.platform()}, Python {platform.python_version()}. Times are own CPU time in ms.\n")
    print("| language | prepare | utterances | first | median | 99th percentile | slowest | 60 words |")
    print("|---|---|---|---|---|---|---|---|")
    for code in available():
        language, own = load_language(code), [row for row in rows() if row.code == code]
        players = [name for team in TEAMS[code] for name in team.names] + OTHERS[code].split(", ")
        teams = teams_named((name, players[place::4]) for place, name in enumerate(list(language.names)[:4]))
        contexts = {row.situation: replace(context_in(code, row.situation), teams=teams) for row in own}
        preparing = timed(prepare, language)
        times = [timed(understand, language, row.said, contexts[row.situation]) for row in own]
        between_turns = " ".join(row.said for row in own if row.situation == "choosing_deck").split()
        rambling = f"{language.host_word}, {' '.join(between_turns[:59])}"
        long = timed(understand, language, rambling, contexts["choosing_deck"])
        figures = (times[0], statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times), long)
        print(f"| {code} | {preparing:.0f} | {len(times)} | {' | '.join(f'{each:.1f}' for each in figures)} |")


def timed(function, *arguments) -> float:
    started = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - started)


if __name__ == "__main__":
    main()
