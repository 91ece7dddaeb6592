"""How people do on a word: the scores that they post, and the habits that lead to those."""

from typing import NamedTuple

from core.coach.recall import PEOPLES_RECALL, Recall
from core.games.catalog import Game
from core.games.setup import Setup

TRIES = 6
_OPTIONS_THAT_LEAVE_IT_STANDARD = {"mode", "difficulty"}


def has_crowd(setup: Setup) -> bool:
    """Whether a set-up is the standard English Wordle, the only one whose scores are known."""
    return setup.game is Game.WORDLE and setup.unusual.keys() <= _OPTIONS_THAT_LEAVE_IT_STANDARD


class CrowdScores(NamedTuple):
    """An estimate of the scores that people post for one word."""

    shares: tuple[float, ...]
    """The shares of people who take one to six guesses, and then the share who lose."""

    @property
    def mean(self) -> float:
        """The mean number of guesses, with a loss counted as seven."""
        return sum(score * share for score, share in enumerate(self.shares, start=1))


class Tactics(NamedTuple):
    """How a crowd of simulated players opens and probes, and how strong it is."""

    common_letters: float
    """An opener's appeal grows by e to this power for each letter that it can expect to find."""
    vowels: float
    """It also grows by e to this power for each of its vowels."""
    probing: float
    """The logarithm of the odds of playing a probe, if there were one candidate."""
    probing_among_many: float
    """Those odds go by this power of the number of candidates."""
    persistence: float
    """A player's patience grows by e to this power with each guess, as a loss draws nearer."""
    strength: float
    """Each grade of player is e to this power times as numerous as the grade below."""


class Posting(NamedTuple):
    """How posted scores differ from played ones: people post their better days, and some cheat."""

    extra_ones: float
    """This is added to the share of games that are won in one."""
    twos: float
    """This multiplies the share of games that are won in two."""
    rescued: float
    """This share of the games that would be lost is won on the last try, with outside help."""

    def posted(self, played: CrowdScores) -> CrowdScores:
        ones, twos, *middle, sixes, losses = played.shares
        rescued = losses * self.rescued
        weights = [
            ones + self.extra_ones,
            twos * self.twos,
            *middle,
            sixes + rescued,
            losses - rescued,
        ]
        total = sum(weights)
        return CrowdScores(tuple(weight / total for weight in weights))


class CrowdModel(NamedTuple):
    """All the fitted numbers from which people's scores are estimated."""

    recall: Recall
    tactics: Tactics
    posting: Posting


PEOPLE = CrowdModel(
    PEOPLES_RECALL,
    Tactics(
        common_letters=2.466,
        vowels=0.305,
        probing=-1.791,
        probing_among_many=0.501,
        persistence=0.302,
        strength=-0.082,
    ),
    Posting(extra_ones=0.005, twos=1.978, rescued=0.499),
)
"""These numbers were fitted to people's Wordle scores, by `tests/benchmarks/crowd.py`."""
