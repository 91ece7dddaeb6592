"""A player's habits, from the verdicts on their past guesses."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.record import Record, Verdict
from core.setup import Game

_FEWEST_FOR_A_TREND = 10  # rounds
_CHANGE = 0.25  # less than this share is taken for noise


class Slip(NamedTuple):
    record: Record
    row: int
    """Counted from zero."""

    @property
    def verdict(self) -> Verdict:
        return (self.record.verdicts or ())[self.row]


class Habit(NamedTuple):
    game: Game
    lesson: str
    slips: list[Slip]
    """The worst first, and among equals the latest."""
    guesses_lost: float
    trend: str
    """`improving`, `steady` or `worsening`, from the earlier half of the rounds to the later."""


def habits(records: Sequence[Record]) -> list[Habit]:
    """Of finished records, oldest first, across each game's variants. The costliest comes first."""
    found = []
    for game in Game:
        rounds = [record for record in records if record.setup.game is game and record.verdicts]
        slips, halves = defaultdict(list), defaultdict(lambda: [0.0, 0.0])  # type: ignore[var-annotated]
        for place, record in reversed(list(enumerate(rounds))):
            for row, verdict in enumerate(record.verdicts or ()):
                if verdict.lesson != "good":
                    slips[verdict.lesson].append(Slip(record, row))
                    halves[verdict.lesson][2 * place >= len(rounds)] += verdict.guesses_lost
        for lesson, (earlier, later) in halves.items():
            slips[lesson].sort(key=lambda slip: slip.verdict.skill)
            trend = _trend(earlier, later) if len(rounds) >= _FEWEST_FOR_A_TREND else ""
            found.append(Habit(game, lesson, slips[lesson], earlier + later, trend))
    return sorted(found, key=lambda habit: -habit.guesses_lost)


def _trend(earlier: float, later: float) -> str:
    if abs(later - earlier) < max(_CHANGE * max(earlier, later), 1):
        return "steady"
    return "improving" if later < earlier else "worsening"
