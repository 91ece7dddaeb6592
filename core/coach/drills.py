"""Puzzles, taken from games as they are played and rated by how pupils do at them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from typing import NamedTuple, Protocol

from core.advice import Advice, Suggestion
from core.board import Board
from core.coach.families import patterns_of
from core.coach.lessons import Judgement, Lesson
from core.coach.pupils import GRADES, Pupil
from core.errors import GameError
from core.games.rules import Rules
from core.history.training import expected_score

ENOUGH = 0.75
"""The share of the chances that the words which are recalled must have between them."""

_GAMES = 400
_COMPARED, _NEAR = 3, 150  # drills, of which the nearest to a level is taken; rating points
_GOES = 4  # of each pupil, in rating a drill


class Task(StrEnum):
    RECALL = "recall"
    """Name the likely words that are left."""
    MIDDLE = "middle"
    """Make a good guess, with no list to look at."""
    FINISH = "finish"
    """Play on, against the reply that hurts most."""
    TRAP = "trap"
    """Make a good guess, where the obvious one could lose."""
    SPLIT = "split"
    """Make a good guess, with the list in view."""
    ONLY = "only"
    """Name the one likely word."""


# How many words each task leaves. With few replies, the same number takes longer to think through.
_LEFT = {
    Task.RECALL: (2, 6, 4),
    Task.MIDDLE: (4, 24, 14),
    Task.FINISH: (4, 10, 8),
    Task.TRAP: (3, 10, 8),
    Task.SPLIT: (3, 12, 8),
    Task.ONLY: (1, 1, 1),
}
_WITH_FEW_LEFT = Lesson.LONG_SHOT, Lesson.IGNORED_CLUE, Lesson.MISSED_WIN, Lesson.REPEAT
_AMONG_LOOK_ALIKES = Lesson.TRAP, Lesson.TOO_EAGER


class Coach(Protocol):
    def best(self, boards: Sequence[Board], tries: int | None) -> Advice: ...
    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement: ...


class Drill(NamedTuple):
    task: Task
    board: Board
    tries: int | None
    rating: int = 0


class Step(NamedTuple):
    """Of the coach's own line."""

    guess: str
    after: Board


def best_guess(coach: Coach, board: Board, tries: int | None) -> Suggestion:
    return coach.best([board], tries).suggestions[0]


def hardest_reply(coach: Coach, board: Board, tries: int | None, guess: str) -> Board:
    """The board after the reply that leaves the most risk, and then the most to do."""

    def pain(after: Board) -> tuple[float, ...]:
        if after.solved or tries == 1:
            return (not after.solved,)
        best = best_guess(coach, after, tries and tries - 1)
        return True, best.risk, best.expected, len(after.likely)

    replies = board.rules.groups(guess, board.likely)
    return max((board.with_clue(guess, reply) for reply in replies), key=pain)


def best_line(coach: Coach, board: Board, tries: int | None) -> Iterator[Step]:
    """The coach's guesses, against the hardest replies."""
    while not board.solved and tries != 0:
        guess = best_guess(coach, board, tries).guess
        board, tries = hardest_reply(coach, board, tries, guess), tries and tries - 1
        yield Step(guess, board)


class Setter(NamedTuple):
    """Makes drills for one game. The same seed makes the same ones."""

    rules: Rules
    tries: int | None
    coach: Coach
    rng: Random

    def drill(self, task: Task, level: float, habit: Lesson | None = None) -> Drill:
        """With a rating near `level` and, given a habit, tempting to whoever has it."""
        drills = (self._drill(task, board, habit) for board in self._positions(task, habit))
        found = []
        for drill in islice(filter(None, drills), _COMPARED - bool(habit)):
            found.append(drill._replace(rating=self.rate(drill)))
            if abs(found[-1].rating - level) < _NEAR:
                break
        if not found:
            raise GameError("No puzzle of that kind turned up in this game")
        return min(found, key=lambda drill: abs(drill.rating - level))

    def _positions(self, task: Task, habit: Lesson | None) -> Iterator[Board]:
        fewest, most, most_with_few_replies = _LEFT[task]
        most = most if self.rules.positional else most_with_few_replies
        if habit in _WITH_FEW_LEFT + _AMONG_LOOK_ALIKES:
            fewest, most = (2, 5) if habit in _WITH_FEW_LEFT else (3, 9)
        crowded = task in (Task.TRAP, Task.FINISH) or habit in _AMONG_LOOK_ALIKES
        secrets, odds = _secrets(self.rules, crowded)
        for _ in range(_GAMES):
            board, pupil = Board(self.rules), self.rng.choice(GRADES[1:3])
            [secret] = self.rng.choices(secrets, cum_weights=odds)
            while len(board.likely) > most:
                guess = pupil.guess(board, None, self.rng)
                board = board.with_clue(guess, self.rules.score(guess, secret))
            if len(board.likely) >= fewest and self._is_fair(task, board):
                yield board

    def _is_fair(self, task: Task, board: Board) -> bool:
        """Nobody can be asked to allow for a word that they have never met."""
        rows, known = len(board.clues), self.rules.lexicon.is_known
        early = rows <= 2 or not self.rules.positional or task is not Task.MIDDLE
        strange = sum(chance for word, chance in board.odds if not known(word))
        in_time = rows < (self.tries or rows + 1) - (task is not Task.ONLY)
        return not board.solved and early and in_time and strange <= 0.1 * (task is Task.MIDDLE)

    def _drill(self, task: Task, board: Board, habit: Lesson | None) -> Drill | None:
        """Unless the position has nothing to teach."""
        tries = self.tries and self.tries - len(board.clues)
        if task in (Task.RECALL, Task.ONLY):
            return Drill(task, board, tries)
        if task in (Task.TRAP, Task.FINISH) or habit is Lesson.TRAP:
            safe = (n for n in range(2, min(tries or 4, 4) + 1) if not self._best(board, n).risk)
            if not (tries := next(safe, None)):
                return None
        if not self.rules.lexicon.is_known(self._best(board, tries).guess):
            return None
        if habit:
            tempted = GRADES[2]._replace(habit=habit).guess(board, tries, self.rng)
            teaches = self.coach.judge([board], tries, tempted).lesson is habit
        else:
            judged = (self.coach.judge([board], tries, word) for word in board.likely[:6])
            risky = task in (Task.TRAP, Task.FINISH)
            teaches = any(each.faulted and (each.played.risk or not risky) for each in judged)
        return Drill(task, board, tries) if teaches else None

    def _best(self, board: Board, tries: int | None) -> Suggestion:
        return best_guess(self.coach, board, tries)

    def rate(self, drill: Drill) -> int:
        """The rating at which the pupils would be expected to solve it as often as they do."""
        good = cache(lambda guess: not self.coach.judge([drill.board], drill.tries, guess).faulted)
        solved = sum(self._solves(pupil, drill, good) for pupil in GRADES for _ in range(_GOES))
        # Half a success and half a failure, or a drill that all fail would be infinitely hard.
        share = (solved + 0.5) / (len(GRADES) * _GOES + 1)

        def misfit(rating: int) -> float:
            return abs(fmean(expected_score(pupil.rating, rating) for pupil in GRADES) - share)

        return min(range(200, 2401, 20), key=misfit)

    def _solves(self, pupil: Pupil, drill: Drill, good: Callable[[str], bool]) -> bool:
        task, board, tries, _ = drill
        if task in (Task.RECALL, Task.ONLY):
            return sum(map(board.chance, pupil.recalls(board, self.rng))) >= ENOUGH
        if task is not Task.MIDDLE:  # it needn't think of the words, or has had time to
            pupil = pupil._replace(patience=10 * pupil.patience)
        if task is not Task.FINISH:
            return good(pupil.guess(board, tries, self.rng))
        while tries and not board.solved and not self._best(board, tries).risk:
            guess = pupil.guess(board, tries, self.rng)
            board, tries = hardest_reply(self.coach, board, tries, guess), tries - 1
        return board.solved


@lru_cache(maxsize=8)
def _secrets(rules: Rules, crowded: bool) -> tuple[list[str], list[float]]:
    """Those that a player would know or, for traps, those with look-alikes; and their odds."""
    words = list(filter(rules.lexicon.is_known, Board(rules).likely))
    if crowded and rules.positional:
        patterns = Counter(pattern for word in words for pattern in patterns_of(word))
        words = [w for w in words if max(map(patterns.__getitem__, patterns_of(w))) >= 4] or words
    return words, list(accumulate(map(rules.lexicon.weight, words)))
