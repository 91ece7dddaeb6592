"""Simulated players of graded strength. Their games make puzzles, and their failures rate them.

A pupil thinks as people do: of words that fit the closest row, the commoner ones sooner, and
checks each against the other rows. A stronger one thinks for longer, and looks for probes too.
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
from core.games.rules import Clue, Mark, Rules

_WEIGHED = 12  # words; nobody holds more in mind


class SimulatedPlayer(NamedTuple):
    rating: int
    patience: int
    """How many words come to mind in a turn."""
    probes: int
    """How many it looks at that can't win."""
    habit: Lesson | None = None

    def recalls(self, board: Board, rng: Random) -> list[str]:
        """The likely words that it finds."""
        likely = set(board.likely)
        return [word for word in self._thoughts(board, rng) if word in likely]

    def guess(self, board: Board, tries: int | None, rng: Random) -> str:
        tempting = self.habit and _legal(board, TEMPTATIONS[self.habit](board))
        if tempting:
            return rng.choice(tempting[:3])
        if not (found := self.recalls(board, rng)[:_WEIGHED]):
            thoughts = [word for word in self._thoughts(board, rng) if word not in board.guesses]
            return (_legal(board, thoughts) or board.likely)[0]
        options = found if self.probes else found[:2]
        if self.probes and tries != 1 and len(found) > 2:
            probes = _testing(found, rng.choices(_everyday(board.rules), k=self.probes))
            options = options + _legal(board, probes[: self.probes // 12])
        return max(options, key=lambda word: _merit(board, word, found))

    def _thoughts(self, board: Board, rng: Random) -> list[str]:
        words, weights = _suggested(board)
        return list(dict.fromkeys(rng.choices(words, cum_weights=weights, k=self.patience)))


GRADES = (
    SimulatedPlayer(600, 4, 0),
    SimulatedPlayer(900, 12, 0),
    SimulatedPlayer(1200, 40, 24),
    SimulatedPlayer(1500, 130, 120),
    SimulatedPlayer(1800, 400, 300),
)


def _suggested(board: Board) -> tuple[Sequence[str], list[float]]:
    """What the row that came closest brings to mind, and how readily."""
    clue = max(board.clues[::-1], key=lambda clue: sum(board.rules.squares(clue.reply)))
    words, weights = _fitting(board.rules, clue)
    return (words, weights) if words else (board.likely, readiness(board.rules, board.likely))


@lru_cache(maxsize=32)
def _fitting(rules: Rules, clue: Clue) -> tuple[Sequence[str], list[float]]:
    words = rules.fitting(clue, familiar_secrets(rules))
    return words, readiness(rules, words)


def readiness(rules: Rules, words: Sequence[str]) -> list[float]:
    """Running totals of how readily each word comes to mind."""
    return list(accumulate(10 ** (rules.lexicon.frequency.get(word, 0) / 4) for word in words))


@lru_cache(maxsize=8)
def familiar_secrets(rules: Rules) -> list[str]:
    return _known(Board(rules))


@lru_cache(maxsize=8)
def _everyday(rules: Rules) -> list[str]:
    return list(filter(rules.lexicon.is_known, rules.lexicon.guesses))


def _legal(board: Board, words: Sequence[str]) -> list[str]:
    legal = []
    for word in words:
        with suppress(IgnoresClue):
            board.rules.obey(word, board.clues)
            legal.append(word)
    return legal


def _testing(left: Sequence[str], words: Sequence[str]) -> list[str]:
    """The words, by how many of their letters are in some of those left and not in all."""
    having = Counter(symbol for word in left for symbol in set(word))
    doubt = {symbol: min(count, len(left) - count) for symbol, count in having.items()}
    return sorted(words, key=lambda word: -sum([doubt.get(symbol, 0) for symbol in set(word)]))


def _merit(board: Board, guess: str, left: Sequence[str]) -> float:
    """Each group saves a guess, and so does a win."""
    wins = len(left) * board.chance(guess) if guess in left else 0
    return len(board.rules.groups(guess, left)) + wins


# What each habit would have a player guess, the most tempting first


def _known(board: Board) -> list[str]:
    return list(filter(board.rules.lexicon.is_known, board.likely))


def _long_shots(board: Board) -> list[str]:
    lexicon, likely = board.rules.lexicon, set(board.likely)
    return [word for word in board.candidates if word not in likely and lexicon.is_known(word)]


def _near_misses(board: Board) -> list[str]:
    def rows_broken(word: str) -> int:
        return sum(board.rules.score(guess, word) != reply for guess, reply in board.clues)

    return [word for word in _suggested(board)[0] if rows_broken(word) == 1]


def _probes(board: Board) -> list[str]:
    return [
        w for w in _testing(board.likely, _everyday(board.rules)[::7])[:20] if not board.chance(w)
    ]


def _with_dead_letters(board: Board) -> list[str]:
    out = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    words = [word for word in _everyday(board.rules)[::7] if len(out.intersection(word)) > 1]
    return _testing(board.likely, words)


def _doubles(board: Board) -> list[str]:
    return sorted((w for w in _known(board) if len(set(w)) < len(w)), key=lambda w: len(set(w)))


def _least_testing(board: Board) -> list[str]:
    return _testing(board.likely, _known(board))[::-1]


TEMPTATIONS: dict[Lesson, Callable[[Board], Sequence[str]]] = {
    Lesson.REPEAT: lambda board: board.guesses[::-1],
    Lesson.LONG_SHOT: _long_shots,
    Lesson.IGNORED_CLUE: _near_misses,
    Lesson.TRAP: _known,
    Lesson.MISSED_WIN: _probes,
    Lesson.TOO_EAGER: _known,
    Lesson.DEAD_LETTERS: _with_dead_letters,
    Lesson.DOUBLED: _doubles,
    Lesson.KNOWN_LETTERS: _known,
    Lesson.RARE_LETTERS: _least_testing,
    Lesson.WEAK_SPLIT: _least_testing,
}
