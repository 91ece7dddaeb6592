"""Phrases that compare the guess that was played with the best one."""

from collections.abc import Iterable, Mapping, Sequence

from app.text.position import BoardPhrases
from core import Lexicon, Reply, Suggestion
from core.coach.lessons import Judgement
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.phrases import a_chance, spelled_out
from core.words.language import ENGLISH

REAL_CHANCE = 0.1
"""From this chance of winning at once, the chance is worth a mention."""

MOST_CONFUSED = 4
"""The maximum number of words that a sentence lists as getting the same reply."""

WELL_CHOSEN = 0.01
"""A good guess that costs less than this is called well chosen."""

_FAMILIAR_FREQUENCY = 3
"""The Zipf frequency from which a word is called an unlikely answer, and not a rare one."""

_CERTAIN = 1 - 1e-9
"""A chance of 1, allowing for rounding in the sum of the candidates' odds."""

_CLEAR_RATIO = 1.1
"""The ratio from which two chances, numbers of groups or sizes of group clearly differ."""

NEARLY_AS_GOOD = 0.1
"""A guess is called nearly as good as the best if it costs fewer extra guesses than this."""

_Groups = Mapping[Reply, Sequence[str]]
"""The candidates, grouped by the reply that each would give to one guess."""


def praise_prefix(judgement: Judgement) -> str:
    """Return the first words of praise for a good guess, which are stronger for a lower cost."""
    return "Well chosen" if judgement.cost < WELL_CHOSEN else "A good guess"


def why_unlikely(word: str, lexicon: Lexicon) -> str:
    """Return a verb phrase on why a word is an unlikely answer, to follow the word itself."""
    if word in lexicon.inflected:
        return f"is {_name_inflection(word, lexicon)}, which is hardly ever the answer"
    answers_are_equally_likely = not lexicon.weights
    if answers_are_equally_likely:
        # No answer is less likely than another, so an unlikely word isn't an answer at all.
        return "fits the clues, but isn't one of this game's answers"
    if lexicon.frequency.get(word, 0) >= _FAMILIAR_FREQUENCY:
        return "fits the clues, but a more everyday word is likelier"
    return "is too uncommon to be a likely answer"


def _name_inflection(word: str, lexicon: Lexicon) -> str:
    """Return what kind of inflection a word is, such as "a past tense".

    An English inflection is a plural or -S form if it ends in S, and is otherwise taken for a past
    tense. Any other language gets "an inflected form".
    """
    if lexicon.language and lexicon.language.code != ENGLISH:
        return "an inflected form"
    if word.endswith("s"):
        return "a plural or an -S form"
    return "a past tense"


def _largest_size(groups: _Groups) -> int:
    return max(len(group) for group in groups.values())


class GuessComparison(BoardPhrases):
    """Builds phrases that compare the guess that was played with the best guess, for a review.

    A guess splits the candidates into groups, one for each reply that it could get. More and
    smaller groups are better. A guess's cost is the number of extra guesses that it is expected to
    take, compared with the best guess.
    """

    def __init__(self, judgement: Judgement, seen: Iterable[str] = ()) -> None:
        """Prepare to compare a judged guess with the best one. The words in `seen` may be named."""
        super().__init__(judgement.board, seen=[judgement.played.guess, *seen])
        self.judgement = judgement
        self.played = self.name(judgement.played.guess)
        """The guess that was played, as it is written in a sentence."""
        self.best = self.name(judgement.best.guess)
        """The best guess, as it is written in a sentence."""

    @property
    def best_as_subject(self) -> str:
        """The best guess as the subject of a sentence: "CRANE" or "CRABS, as a probe,".

        A probe is a guess that is played only for information. An inflected word that can't win is
        labelled as one, because players are otherwise advised that such words are poor guesses.
        """
        is_inflected = self.judgement.best.guess in self.rules.lexicon.inflected
        could_win = self.judgement.best.candidate
        if is_inflected and not could_win:
            return f"{self.best}, as a probe,"
        return self.best

    def describe_wasted_places(self, symbols: Sequence[str]) -> str:
        """Return a sentence like "STARE spent two places on S and T, which you knew were out."

        `symbols` has a symbol once for each place that the guess spent on it.
        """
        distinct = list(dict.fromkeys(symbols))
        places = spelled_out(len(symbols), "place")
        verb = "was" if len(distinct) == 1 else "were"
        return (
            f"{self.played} spent {places} on {self.list_symbols(distinct)}, "
            f"which you knew {verb} out."
        )

    # Chances of winning at once

    def describe_chance(self, guess: Suggestion) -> str:
        """Return a guess's chance of winning, as words that follow its name: "had a 20% chance"."""
        chance = self.judgement.chance_on_board(guess)
        if chance >= _CERTAIN and self.board.surprising:
            return f"was the only {self.noun} left, and a rare one"
        if chance >= _CERTAIN:
            return f"was the only {self.board.likely_noun} left"
        if chance >= ALL_BUT_CERTAIN:
            return f"was by far the likeliest {self.noun}"
        if chance:
            return f"had {a_chance(chance)}"
        return "couldn't win"

    def best_guess_chance(self) -> str:
        """Return a clause on the best guess's chance of winning: "CRANE had a 20% chance"."""
        best = self.judgement.best
        if not self.is_known(best.guess) and self.judgement.chance_on_board(best) >= _CERTAIN:
            return f"only one {self.board.likely_noun} was left, and it is a rare one"
        return f"{self.best_as_subject} {self.describe_chance(best)}"

    # How the guesses split the candidates

    def confused_words(self, groups: _Groups) -> list[str]:
        """Return the largest set of familiar words that a guess can't distinguish.

        `groups` has the candidates grouped by their reply to the guess. Words that the player is
        unlikely to know are ignored. The result is empty if no two familiar words share a reply.
        """
        known_groups = [self.known_among(group) for group in groups.values()]
        largest = max(known_groups, key=len)
        return largest if len(largest) > 1 else []

    @property
    def _was_last_try(self) -> bool:
        """Whether the guess was played with only one try left."""
        tries_left_before_guess = self.judgement.tries
        return tries_left_before_guess == 1

    @property
    def _leaves_a_clearly_larger_group(self) -> bool:
        """Whether the played guess's worst case leaves clearly more candidates than the best's."""
        played_largest = _largest_size(self.judgement.played_groups)
        best_largest = _largest_size(self.judgement.best_groups)
        return played_largest >= _CLEAR_RATIO * best_largest
