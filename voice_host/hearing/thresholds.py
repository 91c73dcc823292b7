"""Every score at which the listener changes its mind, as one value that a benchmark can vary.

A false ending costs more than a miss, since people call again, so they lean to missing.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rewording:
    """For a wording to stand in place of a transcript, in nats. The second of a pair is added for each sound."""

    borne_out: tuple[float, float] = (2.0, 0.25)  # the misfit under which the spotter agrees with a transcript
    misfit: tuple[float, float] = (7.0, 0.55)  # of the wording, by the spotter
    loss: tuple[float, float] = (4.0, 0.7)  # by Whisper, against its transcript
    both: tuple[float, float] = (8.0, 0.95)
    than_talk: tuple[float, float] = (1.0, 0.1)  # by both, against a transcript in real words
    than_request: tuple[float, float] = (4.0, 0.1)  # the same, after "host"
    new_name: float = 0.75  # times these, for a name that the transcript lacks
    to_ask: float = 1.4  # times these, where the host was called and only asks
    rivals: float = 6.0  # behind the nearest wording, up to which others are weighed too
    lead: float = 3.0  # over any other meaning
    denial: float = 6.0  # the same over its own words with a "not" among them
    usual_name: float = 1.0  # by which a listed first name may fall short of a strange one, and still replace it
    left_over: float = 12.0  # the misfit from which a spotted command is not all that was said
    short: float = 30.0  # sounds, up to which that drops even an answer or a ruling


@dataclass(frozen=True)
class Thresholds:
    # Gathering. These scores are the spotter's.
    hop: float = 0.8  # seconds from one window to the next
    least: float = -0.5  # that is worth verifying
    least_whole: float = -4.0  # the same for all of an utterance, and for what another engine has proposed
    least_unasked: tuple[float, float] = (0.5, -2.0)  # both again, for a command that the host is not waiting for
    for_a_sound: float = 0.7  # that a ruling needs more for each sound past six
    least_detected: float = -1.2  # the same for "foul", in its detector's log-odds
    better: float = 1.0  # by which a place must have risen to be verified again
    most_verified: int = 3  # places at one time

    # Verifying. From here on, scores are log-odds.
    in_a_sentence: float = -2.0  # of standing alone, under which a command is not verified
    hopeless: float = -1.0  # nats of gain over noise
    worth_doubting: tuple[float, float] = (0.0, 7.0)  # between which the phrase is weighed against its transcript
    card_in_context: tuple[float, float] = (-1.3, 1.5)  # between which the talk round a place is transcribed
    command_in_context: float = -0.5
    written: float = 3.0  # for standing in that transcript
    worth_transcribing: float | None = -2.5  # that a place must reach in a noisy round, if not all is transcribed
    sure_word: float = -1.0  # log-probability
    garbled: float = -2.5  # log-probability of a transcript's average word
    called: float = 1.0  # from which "host" in other talk has its request transcribed

    # Choosing: the score from which a hit of each purpose counts.
    phrase: float = 1.3
    word: float = 1.5
    ruling: float = 1.3
    by_itself: float = 2.0  # of standing alone, under which a spotted ruling may be a word of a sentence
    amid_talk: float = 1.2  # and counts for no more than this, so that it is asked about or must come again
    answer: float = -0.6
    aside: float = 2.0
    host: float = 0.0
    worth_asking: float = -0.4
    with_the_rest: float = -0.5  # for each word of a phrase, when all of them are there
    weak: float = -1.5  # from which a hit adds to a later one
    weak_guess: float = -0.9  # the same for the phrase
    again: float = 0.6  # the share that it adds
    other_word: float = 1.0  # that a command loses where the transcript is sure of another word
    other_word_in_quiet: float = 2.3  # the same for a ruling in a quiet room, where a transcript seldom errs
    more_doubt: float = 0.5  # and by which the range for asking then widens each way, since the transcript may err too

    rewording: Rewording | None = Rewording()


USUAL = Thresholds()
