"""What counts as a denial: "no foul" and "niezaliczone", unlike "no, foul" and "no they got it"."""

from voice_host.words.language import Language
from voice_host.words.phrasebook import keys_of
from voice_host.words.tokens import Token, tokens


def denies(language: Language, word: Token, following: str) -> bool:
    """Whether a word denies the later words that begin with the key `following`.

    A denial belongs to what follows, unless a comma or a new sentence comes between. The two may be written as one.
    """
    denials = keys_of(language, language.talk.denials)
    if word.key in denials:
        return not word.ends_clause and following not in keys_of(language, language.talk.openers)
    return word.key.removesuffix(following) in denials


def is_denied(language: Language, sentence: str, command: str) -> bool:
    """Whether a sentence denies a command that was heard in it. The command's own "no" or "nobody" does not."""
    own = [token.key for token in tokens(language, command)]
    return any(word.key not in own and denies(language, word, own[0]) for word in tokens(language, sentence))
