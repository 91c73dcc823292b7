"""`python -m benchmarks.voice words|transcript|delay|clarity [--lang] [--voice]`."""

import argparse

from benchmarks.voice import clarity, delay, words
from tests.support.evenings import SEATINGS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("measure", choices=["words", "transcript", "delay", "clarity"])
parser.add_argument("--lang", default="en")
parser.add_argument("--voice", help="as for `voice-host play`")
parser.add_argument("--seating", choices=SEATINGS, default=SEATINGS[0], help="of the transcript's game")
parser.add_argument("--seed", type=int, default=1, help="of the transcript's game")
parser.add_argument("--every", type=int, default=1, help="clarity: take only every Nth sentence")
parser.add_argument("--deaf", action="store_true", help="delay: with no recogniser running beside the voice")
flags = parser.parse_args()
match flags.measure:
    case "words":
        words.count(flags.lang)
    case "transcript":
        words.transcribe(flags.lang, flags.seating, flags.seed)
    case "delay":
        delay.measure(flags.lang, flags.voice, deaf=flags.deaf)
    case "clarity":
        clarity.measure(flags.lang, flags.voice, flags.every)
