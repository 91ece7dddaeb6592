"""The questions that a file can leave open, and the player's answers to them."""

from collections.abc import Mapping
from typing import NamedTuple

from app.importing.readers.findings import quoted
from assets import load_lexicon
from core import GameError
from core.phrases import listed

_MOST_ODD_WORDS = 0.25
"""The share of a file's words that may be typing mistakes, or rare as 2% of the answers are."""
# A file of a few games may always have this many.
_UNKNOWN_WORDS_ALLOWED = 1
_RARE_WORDS_ALLOWED = 2
_EXAMPLES_SHOWN = 3


class Answers(NamedTuple):
    """What the player has said about a file. Each answer is None until it has been given."""

    dates: str | None = None
    """The order of a table's dates."""
    score: str | None = None
    """The heading or the number of the column that has the scores."""
    newspaper: bool | None = None
    """Whether the games are the New York Times's, whatever their words."""


NO_ANSWERS = Answers()


class Question(GameError):
    """A file that can't be read until the player says more. The message says what is open."""

    name: str
    """The field of `Answers` that settles it."""
    choices: Mapping[str | bool | None, str]
    """The possible answers, each with its wording. A form begins on the first."""


class AmbiguousDates(Question):
    """Dates whose day and month could be either way round."""

    name = "dates"
    choices = {"dmy": "day first", "mdy": "month first"}


class DoubtfulScore(Question):
    """A column of small figures, which may count something other than guesses."""

    name = "score"

    def __init__(self, column: str, number: int) -> None:
        super().__init__(f"nothing shows that the figures in {column} are Wordle scores")
        self.number = number
        """The column's number, counted from 1."""
        self.choices = {None: "not scores", str(number): "my scores"}


class ForeignWords(Question):
    """Words that suggest another language's game, or another length's."""

    name = "newspaper"
    choices = {None: "another game", True: "New York Times"}


def require_english(words: list[str], answers: Answers, *, may_be_rare: bool = False) -> None:
    """Raise `ForeignWords` if too many of these aren't everyday English words of five letters.

    With `may_be_rare`, any word of the dictionary will do.
    """
    if answers.newspaper or not words:
        return
    lexicon = load_lexicon()
    distinct = list(dict.fromkeys(word.lower() for word in words))
    unknown = [word for word in distinct if word not in lexicon]
    # Many foreign words are also rare English ones, such as "playa".
    rare = [] if may_be_rare else [word for word in distinct if word not in lexicon.everyday]

    odd_words_allowed = _MOST_ODD_WORDS * len(distinct)
    all_unknown = unknown == distinct
    many_unknown = len(unknown) > max(odd_words_allowed, _UNKNOWN_WORDS_ALLOWED)
    many_rare = len(rare) > max(odd_words_allowed, _RARE_WORDS_ALLOWED)
    if all_unknown or many_unknown or many_rare:
        odd_words = unknown if unknown else rare
        examples = listed([quoted(word) for word in odd_words[:_EXAMPLES_SHOWN]])
        raise ForeignWords(
            "it seems to be from another game: "
            f"the New York Times's Wordle doesn't set words like {examples}"
        )
