"""Positions to practise on, made up on the spot. Each has an answer that is proved."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from math import log2
from random import Random
from typing import NamedTuple

from core.advice import Effort, Suggestion
from core.board import Board
from core.errors import GameError
from core.games.rules import Rules
from core.solver.solver import Solver

_ATTEMPTS = 300
_COMPARED = 4  # positions, of which the one nearest the player's level is taken
_DOUBLING = 350  # rating points for twice the candidates


class Task(StrEnum):
    TRAP = "trap"
    """Make sure of a win in the tries left."""
    SPLIT = "split"
    """Find the rest in the fewest guesses."""
    ONLY = "only"
    """Name the one candidate."""


_BASE = {Task.TRAP: 600, Task.SPLIT: 650, Task.ONLY: 600}


class Drill(NamedTuple):
    task: Task
    board: Board
    tries: int | None
    answer: str
    rating: int

    def accepts(self, played: Suggestion, best: Suggestion) -> bool:
        """Any guess that is as good as the answer."""
        if self.task is Task.TRAP:
            return played.risk == 0
        return played.expected <= best.expected + 1e-9


def make_drill(rules: Rules, task: Task, level: float, rng: Random, solver: Solver) -> Drill:
    """With a rating near `level`. The same seed makes the same drill."""
    solver = replace(solver, effort=Effort.QUICK)
    boards = (
        board for _ in range(_ATTEMPTS) for board in _game(rules, task, rng) if _suits(board, task)
    )
    while some := list(islice(boards, _COMPARED)):
        for board in sorted(some, key=lambda board: abs(_rating(board, task) - level))[:2]:
            if drill := _proved(board, task, solver):
                return drill
    raise GameError("This game has too few positions to make a drill of")


def _game(rules: Rules, task: Task, rng: Random) -> Iterator[Board]:
    """The positions of a round in which each guess is any candidate."""
    board, secrets = Board(rules), _in_families(rules) if task is Task.TRAP else ()
    secret = rng.choice(secrets or rules.lexicon.secrets)
    while len(board.candidates) > 1 and (guess := rng.choice(board.candidates)) != secret:
        yield (board := board.with_clue(guess, rules.score(guess, secret)))


@lru_cache(maxsize=4)
def _in_families(rules: Rules) -> list[str]:
    families: dict[str, list[str]] = {}
    for word in rules.lexicon.secrets if rules.positional else ():
        for place in range(len(word)):
            families.setdefault(f"{word[:place]}_{word[place + 1 :]}", []).append(word)
    return [word for words in families.values() if len(words) >= 5 for word in words]


def _suits(board: Board, task: Task) -> bool:
    # With few replies a proof takes longer, and so does the player.
    most = 14 if board.rules.positional else 9
    if task is Task.ONLY:
        return len(board.candidates) == 1
    return (4 if task is Task.TRAP else 3) <= len(board.candidates) <= most


def _rating(board: Board, task: Task) -> int:
    """More candidates make a harder drill, and so does less that is given away of the only one."""
    if task is Task.ONLY:
        shown = max(sum(board.rules.squares(clue.reply)) for clue in board.clues)
        return _BASE[task] + 150 * (2 * board.rules.length - 2 - shown)
    return _BASE[task] + round(_DOUBLING * log2(len(board.candidates) / 2))


def _proved(board: Board, task: Task, solver: Solver) -> Drill | None:
    """Unless the obvious thing, any candidate, would do."""
    candidates, rules, rating = board.candidates, board.rules, _rating(board, task)
    if task is Task.ONLY:
        others = (word for word in rules.lexicon.guesses if word in rules.lexicon.everyday)
        fitting = list(others) or candidates
        for clue in board.clues:
            fitting = rules.fitting(clue, fitting)
        return Drill(task, board, None, candidates[0], rating) if len(fitting) == 1 else None
    worst = min(candidates, key=lambda word: len(rules.groups(word, candidates)))
    for tries in (2, 3) if task is Task.TRAP else (None,):
        advice = solver.suggest(board, tries, including=[worst])
        best, obvious = (
            advice.suggestions[0],
            next(s for s in advice.suggestions if s.guess == worst),
        )
        if advice.proved and not best.risk:
            drill = Drill(task, board, tries, best.guess, rating)
            return None if drill.accepts(obvious, best) else drill
    return None
