"""Simulated players of graded strength. Their games make puzzles, and their failures rate them.

They think as people do: of words that fit the closest row, the commoner ones sooner, and they
check each against the other rows. A stronger one thinks for longer, and looks for probes too.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from core.board import Board
from core.coach.lessons import Lesson
from core.errors import IgnoresClue
from core.games.rules import Clue, Mark, Rules, has_repeats

_MOST_HELD_IN_MIND = 12  # words
_FIRST_IDEAS = 2  # a player who never probes chooses between the first words that fit
_GLANCES_PER_PROBE = 12  # of so many words that are glanced at as probes, one is thought through
_MOST_TEMPTING = 3  # words, among which a player with a habit chooses at random
_MOST_TEMPTING_PROBES = 20
_SAMPLING_STEP = 7  # looking at every seventh everyday word finds enough, and sooner
_READINESS_EXPONENT = 0.25  # how readily a word comes to mind goes by this power of its frequency


class SimulatedPlayer(NamedTuple):
    """A player of a given strength, perhaps with one bad habit."""

    rating: int
    patience: int
    """How many words come to mind in a turn."""
    probes: int
    """How many words it glances at that can't win."""
    habit: Lesson | None = None

    def recalls(self, board: Board, rng: Random) -> list[str]:
        """Return the likely candidates that this player thinks of."""
        likely = set(board.likely)
        return [word for word in self._words_thought_of(board, rng) if word in likely]

    def guess(self, board: Board, tries: int | None, rng: Random) -> str:
        """Return what this player guesses: what its habit suggests, or its best idea."""
        if self.habit:
            tempting = _legal(board, TEMPTATIONS[self.habit](board))
            if tempting:
                return rng.choice(tempting[:_MOST_TEMPTING])
        recalled = self.recalls(board, rng)[:_MOST_HELD_IN_MIND]
        if not recalled:
            return self._any_new_word(board, rng)
        if not self.probes:
            options = recalled[:_FIRST_IDEAS]
        elif tries == 1 or len(recalled) <= 2:  # no probe can help
            options = recalled
        else:
            options = recalled + self._promising_probes(board, recalled, rng)
        return max(options, key=lambda word: _merit(board, word, recalled))

    def _any_new_word(self, board: Board, rng: Random) -> str:
        """Return the first unplayed word that comes to mind, when none that fits does."""
        unplayed = [
            word for word in self._words_thought_of(board, rng) if word not in board.guesses
        ]
        legal = _legal(board, unplayed)
        return legal[0] if legal else board.likely[0]

    def _promising_probes(self, board: Board, recalled: Sequence[str], rng: Random) -> list[str]:
        """Glance at some everyday words, and return the few that best test the recalled ones."""
        glanced_at = rng.choices(_everyday_guesses(board.rules), k=self.probes)
        best_first = _most_testing_first(glanced_at, recalled)
        return _legal(board, best_first[: self.probes // _GLANCES_PER_PROBE])

    def _words_thought_of(self, board: Board, rng: Random) -> list[str]:
        """Return the different words that come to mind in a turn, whether they fit or not."""
        words, cumulative_weights = _brought_to_mind(board)
        thoughts = rng.choices(words, cum_weights=cumulative_weights, k=self.patience)
        return list(dict.fromkeys(thoughts))


GRADES = (
    SimulatedPlayer(rating=600, patience=4, probes=0),
    SimulatedPlayer(rating=900, patience=12, probes=0),
    SimulatedPlayer(rating=1200, patience=40, probes=24),
    SimulatedPlayer(rating=1500, patience=130, probes=120),
    SimulatedPlayer(rating=1800, patience=400, probes=300),
)
"""The players by whom a puzzle is rated, the weakest first."""


class WeightedWords(NamedTuple):
    """Words to draw from, with running totals of their weights as `Random.choices` takes them."""

    words: Sequence[str]
    cumulative_weights: list[float]


def recall_totals(rules: Rules, words: Sequence[str]) -> list[float]:
    """Return running totals of how readily each word comes to mind."""
    zipf = rules.lexicon.frequency
    return list(accumulate(10 ** (zipf.get(word, 0) * _READINESS_EXPONENT) for word in words))


@lru_cache(maxsize=8)
def familiar_secrets(rules: Rules) -> list[str]:
    """Return the likely secrets that a player can be expected to know."""
    return _familiar_candidates(Board(rules))


@lru_cache(maxsize=8)
def _everyday_guesses(rules: Rules) -> list[str]:
    return list(filter(rules.lexicon.is_known, rules.lexicon.guesses))


def _brought_to_mind(board: Board) -> WeightedWords:
    """Return the words that fit the row which came closest, or the latest of several such."""
    closest = max(reversed(board.clues), key=lambda clue: sum(board.rules.squares(clue.reply)))
    fitting = _familiar_words_fitting(board.rules, closest)
    if fitting.words:
        return fitting
    return WeightedWords(board.likely, recall_totals(board.rules, board.likely))


@lru_cache(maxsize=32)
def _familiar_words_fitting(rules: Rules, clue: Clue) -> WeightedWords:
    words = rules.fitting(clue, familiar_secrets(rules))
    return WeightedWords(words, recall_totals(rules, words))


def _legal(board: Board, words: Sequence[str]) -> list[str]:
    """Return the words that the game's mode allows as the next guess."""
    legal = []
    for word in words:
        with suppress(IgnoresClue):
            board.rules.obey(word, board.clues)
            legal.append(word)
    return legal


def _most_testing_first(words: Sequence[str], candidates: Sequence[str]) -> list[str]:
    """Sort words by how well their letters divide the candidates into those with and without."""
    counts = Counter(symbol for candidate in candidates for symbol in set(candidate))
    smaller_side = {symbol: min(count, len(candidates) - count) for symbol, count in counts.items()}

    def candidates_divided(word: str) -> int:
        return sum([smaller_side.get(symbol, 0) for symbol in set(word)])

    return sorted(words, key=candidates_divided, reverse=True)


def _merit(board: Board, guess: str, candidates: Sequence[str]) -> float:
    """Return roughly the guesses that a guess saves: one for each group, and one for a win."""
    wins = len(candidates) * board.chance(guess) if guess in candidates else 0
    return len(board.rules.groups(guess, candidates)) + wins


# What each habit would have a player guess, the most tempting first


def _earlier_guesses(board: Board) -> list[str]:
    return list(reversed(board.guesses))


def _familiar_candidates(board: Board) -> list[str]:
    return list(filter(board.rules.lexicon.is_known, board.likely))


def _long_shots(board: Board) -> list[str]:
    """Return the familiar words that fit every clue, but that nobody would set."""
    is_known = board.rules.lexicon.is_known
    likely = set(board.likely)
    return [word for word in board.candidates if word not in likely and is_known(word)]


def _near_misses(board: Board) -> list[str]:
    """Return the words that come to mind and fit every row but one."""

    def rows_broken(word: str) -> int:
        return sum(board.rules.score(guess, word) != reply for guess, reply in board.clues)

    return [word for word in _brought_to_mind(board).words if rows_broken(word) == 1]


def _probes(board: Board) -> list[str]:
    """Return words that test the candidates well, but can't win."""
    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    best = _most_testing_first(sample, board.likely)[:_MOST_TEMPTING_PROBES]
    return [word for word in best if not board.chance(word)]


def _with_dead_letters(board: Board) -> list[str]:
    """Return words that have several letters which are known to be out."""
    dead = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    sample = _everyday_guesses(board.rules)[::_SAMPLING_STEP]
    wasteful = [word for word in sample if len(dead.intersection(word)) > 1]
    return _most_testing_first(wasteful, board.likely)


def _with_doubled_letters(board: Board) -> list[str]:
    """Return the candidates that repeat a letter, those with the fewest different ones first."""
    repeating = filter(has_repeats, _familiar_candidates(board))
    return sorted(repeating, key=lambda word: len(set(word)))


def _least_testing_candidates(board: Board) -> list[str]:
    best_first = _most_testing_first(_familiar_candidates(board), board.likely)
    return best_first[::-1]


TEMPTATIONS: dict[Lesson, Callable[[Board], Sequence[str]]] = {
    Lesson.REPEAT: _earlier_guesses,
    Lesson.LONG_SHOT: _long_shots,
    Lesson.IGNORED_CLUE: _near_misses,
    Lesson.TRAP: _familiar_candidates,
    Lesson.MISSED_WIN: _probes,
    Lesson.TOO_EAGER: _familiar_candidates,
    Lesson.DEAD_LETTERS: _with_dead_letters,
    Lesson.DOUBLED: _with_doubled_letters,
    Lesson.KNOWN_LETTERS: _familiar_candidates,
    Lesson.RARE_LETTERS: _least_testing_candidates,
    Lesson.WEAK_SPLIT: _least_testing_candidates,
}
