"""Simulated players of graded strength. Their games make puzzles, and their failures rate them.

A pupil thinks as people do: of words that fit the most telling row, the commoner ones sooner, and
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
from core.games.rules import Mark, Rules

_WEIGHED = 12  # words; nobody holds more in mind


class Pupil(NamedTuple):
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
        found = self.recalls(board, rng)[:_WEIGHED]
        if not found:
            return (_legal(board, self._thoughts(board, rng)) or board.likely)[0]
        probes = rng.choices(
            _everyday(board.rules), k=self.probes * (tries != 1 and len(found) > 2)
        )
        options = found + _legal(board, _testing(found, probes)[:4]) if self.probes else found[:2]
        return max(options, key=lambda word: _merit(board, word, found))

    def _thoughts(self, board: Board, rng: Random) -> list[str]:
        words, weights = _suggested(board)
        return list(dict.fromkeys(rng.choices(words, cum_weights=weights, k=self.patience)))


GRADES = (
    Pupil(600, 4, 0),
    Pupil(900, 12, 0),
    Pupil(1200, 40, 20),
    Pupil(1500, 130, 100),
    Pupil(1800, 400, 400),
)


@lru_cache(maxsize=32)
def _suggested(board: Board) -> tuple[list[str], list[float]]:
    """What the most telling row brings to mind, and how readily."""
    rows = [Board(board.rules, (clue,)) for clue in board.clues] or [board]
    row, lexicon = min(rows, key=lambda row: len(row.candidates)), board.rules.lexicon
    words = [w for w in row.likely if lexicon.is_known(w) and w not in board.guesses]
    words = words or list(board.likely)
    return words, list(accumulate(10 ** (lexicon.frequency.get(w, 0) / 4) for w in words))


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
