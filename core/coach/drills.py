"""Puzzles, taken from games as they are played and rated by how pupils do at them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import accumulate, islice
from random import Random
from statistics import fmean
from typing import NamedTuple, Protocol

from core.advice import Advice, Suggestion
from core.board import Board
from core.coach.families import largest_family, patterns_of
from core.coach.lessons import Judgement, Lesson
from core.coach.simulated_players import GRADES, SimulatedPlayer, familiar_secrets, readiness
from core.errors import GameError
from core.games.rules import Reply, Rules, WordRules
from core.history.training import expected_score

ENOUGH = 0.75
"""The share of the chances that the words which are recalled must have between them."""

_GAMES = 400
_COMPARED = 4
_NEAR = 150  # rating points from a level; each drill that is further widens it by as much
_OVERLOOKED = 0.1  # of the chances, that rare words may have where no list is asked for
_OPENERS = 20
_GOES = 3  # of each pupil, in rating a drill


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


class GuessJudge(Protocol):
    def best(self, boards: Sequence[Board], tries: int | None) -> Advice: ...
    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement: ...


class Drill(NamedTuple):
    task: Task
    board: Board
    tries: int | None
    rating: int = 0


class AnswerStep(NamedTuple):
    """Of the coach's own line."""

    guess: str
    after: Board


def best_guess(coach: GuessJudge, board: Board, tries: int | None) -> Suggestion:
    return coach.best([board], tries).suggestions[0]


def hardest_reply(coach: GuessJudge, board: Board, tries: int | None, guess: str) -> Board:
    """The board after the reply that leaves the most risk, and then the most to do."""

    def pain(after: Board) -> tuple[float, ...]:
        if after.solved or tries == 1:
            return (not after.solved,)
        best = best_guess(coach, after, tries and tries - 1)
        return True, best.risk, best.expected, len(after.likely)

    replies = board.rules.groups(guess, board.likely)
    return max((board.with_clue(guess, reply) for reply in replies), key=pain)


def best_line(coach: GuessJudge, board: Board, tries: int | None) -> Iterator[AnswerStep]:
    """The coach's guesses, against the hardest replies."""
    while not board.solved and tries != 0:
        guess = best_guess(coach, board, tries).guess
        board, tries = hardest_reply(coach, board, tries, guess), tries and tries - 1
        yield AnswerStep(guess, board)


class DrillMaker(NamedTuple):
    """Makes drills for one game. The same seed makes the same ones."""

    rules: Rules
    tries: int | None
    coach: GuessJudge
    rng: Random

    def drill(self, task: Task, level: float, habit: Lesson | None = None) -> Drill:
        """With a rating near `level` and, given a habit, tempting to whoever has it."""
        drills = (self._drill(task, board, habit) for board in self._positions(task, habit))
        found, costly = [], task in (Task.TRAP, Task.FINISH) or habit in _AMONG_LOOK_ALIKES
        for drill in islice(filter(None, drills), _COMPARED // 2 if costly else _COMPARED):
            found.append(drill._replace(rating=self.rate(drill)))
            if min(abs(each.rating - level) for each in found) < _NEAR * len(found):
                break
        if not found:
            what = "That habit hardly arises" if habit else "No puzzle of that kind turned up"
            raise GameError(f"{what} in this game and mode")
        return min(found, key=lambda drill: abs(drill.rating - level))

    def _positions(self, task: Task, habit: Lesson | None) -> Iterator[Board]:
        fewest, most, most_with_few_replies = _LEFT[task]
        most = most if self.rules.positional else most_with_few_replies
        if habit in _WITH_FEW_LEFT + _AMONG_LOOK_ALIKES:
            fewest, most = (2, 5) if habit in _WITH_FEW_LEFT else (3, 9)
        crowded = task in (Task.TRAP, Task.FINISH) or habit in _AMONG_LOOK_ALIKES
        for _ in range(_GAMES):
            board, left = self._game(most, crowded)
            alike = not crowded or not self.rules.lexicon.weights or not self.rules.positional
            alike = alike or len(largest_family(self.rules, left).words) >= fewest
            if alike and len(left) >= fewest and self._is_fair(task, board, most):
                yield board

    def _game(self, most: int, crowded: bool) -> tuple[Board, Sequence[str]]:
        """As most people play: a usual opener, and then any familiar word that fits.

        It stops when so few of those are left, and returns them too.
        """
        rules, rng, (secrets, odds) = self.rules, self.rng, _secrets(self.rules, crowded)
        [secret], guess = rng.choices(secrets, cum_weights=odds), rng.choice(_openers(rules))
        board = Board(rules).with_clue(guess, rules.score(guess, secret))
        left = _after_opener(rules, guess)[board.clues[0].reply]
        while len(left) > most:
            [guess] = rng.choices(left, cum_weights=readiness(rules, left))
            board = board.with_clue(guess, rules.score(guess, secret))
            left = rules.fitting(board.clues[-1], left)
        return board, left

    def _is_fair(self, task: Task, board: Board, most: int) -> bool:
        """Nobody can be asked to allow for a word that they have never met."""
        rows, known = len(board.clues), self.rules.lexicon.is_known
        early = rows <= 2 or not self.rules.positional or task is not Task.MIDDLE
        in_time = rows < (self.tries or rows + 1) - (task is not Task.ONLY)
        if board.solved or not (early and in_time) or len(board.likely) > most:
            return False
        strange = sum(chance for word, chance in board.odds if not known(word))
        return strange <= (_OVERLOOKED if task is Task.MIDDLE else 0)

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
            # It is no test of a habit if players without it fail too. With few replies, most do
            # fail among look-alikes, and asking more would leave nothing to practise on.
            wordle = self.rules.positional and isinstance(self.rules, WordRules)
            goes = 2 if wordle or habit not in _AMONG_LOOK_ALIKES else 0
            sound = (GRADES[3].guess(board, tries, self.rng) for _ in range(goes))
            teaches = teaches and not any(
                self.coach.judge([board], tries, g).faulted for g in sound
            )
        else:
            judged = (self.coach.judge([board], tries, word) for word in board.likely[:6])
            risky = task in (Task.TRAP, Task.FINISH)
            teaches = any(each.faulted and (each.played.risk or not risky) for each in judged)
        return Drill(task, board, tries) if teaches else None

    def _best(self, board: Board, tries: int | None) -> Suggestion:
        return best_guess(self.coach, board, tries)

    def rate(self, drill: Drill) -> int:
        """The rating at which the pupils would be expected to solve it as often as they do."""
        judge = cache(lambda board, tries, guess: self.coach.judge([board], tries, guess))
        solved = sum(self._solves(pupil, drill, judge) for pupil in GRADES for _ in range(_GOES))
        # Half a success and half a failure, or a drill that all fail would be infinitely hard.
        share = (solved + 0.5) / (len(GRADES) * _GOES + 1)

        def misfit(rating: int) -> float:
            return abs(fmean(expected_score(pupil.rating, rating) for pupil in GRADES) - share)

        return min(range(200, 2401, 20), key=misfit)

    def _solves(
        self, pupil: SimulatedPlayer, drill: Drill, judge: Callable[..., Judgement]
    ) -> bool:
        task, board, tries, _ = drill
        if task in (Task.RECALL, Task.ONLY):
            return sum(map(board.chance, pupil.recalls(board, self.rng))) >= ENOUGH
        if task is not Task.MIDDLE:  # it needn't think of the words, or has had time to
            pupil = pupil._replace(patience=10 * pupil.patience)
        if task is not Task.FINISH:
            return not judge(board, tries, pupil.guess(board, tries, self.rng)).faulted
        while tries and len(board.likely) > 1:
            judgement = judge(board, tries, guess := pupil.guess(board, tries, self.rng))
            if judgement.played.risk:
                return False
            reply, _ = max(judgement.played_groups.items(), key=lambda group: len(group[1]))
            board, tries = board.with_clue(guess, reply), tries - 1
        return True


@lru_cache(maxsize=8)
def _secrets(rules: Rules, crowded: bool) -> tuple[list[str], list[float]]:
    """Those that a player would know or, for traps, those with look-alikes; and their odds."""
    words = familiar_secrets(rules)
    if crowded and rules.positional:
        patterns = Counter(pattern for word in words for pattern in patterns_of(word))
        words = [w for w in words if max(map(patterns.__getitem__, patterns_of(w))) >= 4] or words
    return words, list(accumulate(map(rules.lexicon.weight, words)))


@lru_cache(maxsize=8)
def _openers(rules: Rules) -> list[str]:
    """Words of common letters, none of them twice; or any codes."""
    words = familiar_secrets(rules)
    if isinstance(rules, WordRules):
        having = Counter(symbol for word in words for symbol in set(word))
        words = sorted(words, key=lambda word: -sum(having[s] for s in set(word)))[: 20 * _OPENERS]
    return words[:: len(words) // _OPENERS + 1]


@lru_cache(maxsize=4 * _OPENERS)
def _after_opener(rules: Rules, opener: str) -> Mapping[Reply, Sequence[str]]:
    return rules.groups(opener, familiar_secrets(rules))
