"""The New York Times's Wordle: its puzzles' numbers, and what is known of games without words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from core.errors import GameError
from core.games.setup import Game, Setup
from core.games.wordle import Mode
from core.history.record import Record, Source

FIRST_DAY = date(2021, 6, 19)
"""The date of puzzle 0."""
LAST_NUMBER = 99_999
LENGTH, TRIES = 5, 6
SETUPS = {False: Setup(Game.WORDLE), True: Setup(Game.WORDLE, Mode.HARD)}
"""By whether it is hard mode."""


def day_of(number: int) -> date:
    return FIRST_DAY + timedelta(days=number)


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days


@dataclass(frozen=True, order=True)
class Result:
    """How a puzzle went, without its words. It counts in statistics as a record does."""

    puzzle: int
    won: bool
    turns: int
    hard: bool = False
    replies: tuple[str, ...] = ()
    """The squares, as `Wordle.format_reply` writes them, if they were shared."""

    source, over, drawn, help = Source.OUTSIDE, True, False, ()

    def __post_init__(self) -> None:
        if not 0 <= self.puzzle <= LAST_NUMBER:
            raise GameError(f"there is no puzzle {self.puzzle}")
        if not (1 if self.won else TRIES) <= self.turns <= TRIES:
            raise GameError(f"a game can't be {'won' if self.won else 'lost'} in {self.turns}")
        if any(len(reply) != LENGTH or reply.strip("012") for reply in self.replies):
            raise GameError(f"a reply is {LENGTH} marks, each 0, 1 or 2")

    @classmethod
    def of(cls, record: Record) -> Self:
        """Of a record that has a puzzle's number."""
        turns, hard = record.turns if record.won else TRIES, record.setup.mode is not Mode.NORMAL
        return cls(record.puzzle or 0, record.won, turns, hard, record.replies)

    @property
    def id(self) -> str:
        return f"result-{self.puzzle}-{self.turns if self.won else 'X'}"

    @property
    def setup(self) -> Setup:
        return SETUPS[self.hard]

    @property
    def day(self) -> date:
        return day_of(self.puzzle)

    @property
    def solved(self) -> bool:
        return self.won

    @property
    def result(self) -> str:
        return f"{self.turns if self.won else 'X'}/{TRIES}"

    def agrees(self, other: "Result") -> bool:
        """Whether the two can be accounts of one game."""
        pairs = zip(self.replies, other.replies, strict=False)
        return self.id == other.id and all(ours == theirs for ours, theirs in pairs)

    def joined(self, other: "Result") -> "Result":
        """What two results with one id say between them."""
        replies = max(self.replies, other.replies)
        return Result(self.puzzle, self.won, self.turns, self.hard or other.hard, replies)


def counting(results: Iterable[Result], records: Iterable[Record]) -> list[Result]:
    """One result for each puzzle that has no game with words, in order.

    Where machines disagree it is the worse, as a second go at a puzzle can only flatter.
    """
    logged, accounts = {record.puzzle for record in records}, defaultdict(list)
    for result in results:
        if result.puzzle not in logged:
            accounts[result.puzzle].append(result)
    return [max(accounts[n], key=lambda r: (not r.won, r.turns)) for n in sorted(accounts)]


class Totals(NamedTuple):
    """A player's statistics, as the game's own page shows them."""

    played: int
    wins: Sequence[int]
    """In one guess, in two, and so on to six."""
    streak: int
    best_streak: int
    puzzle: int | None = None
    """The latest puzzle that they may include. Formats 2 and 3 didn't store it."""

    def same_figures(self, other: "Totals") -> bool:
        return self._replace(puzzle=other.puzzle) == other

    def with_known(self, known: Mapping[int, bool]) -> dict[int, bool]:
        """Return whether each puzzle was won, by the known games or else by the streak."""
        if self.puzzle is None:
            return dict(known)
        if not self.streak:
            return {self.puzzle: False, **known}
        last = self.puzzle
        if known.get(last - self.streak):
            # The streak began with that win, so the totals were read before their day's game.
            last -= 1
        wins = range(last - self.streak + 1, last + 1)
        return {**dict.fromkeys(wins, True), **known}

    def checked(self) -> "Totals":
        figures = self.played, *self.wins, self.streak, self.best_streak, self.puzzle or 0
        if len(self.wins) != TRIES or not all(
            type(n) is int and 0 <= n <= LAST_NUMBER for n in figures
        ):
            raise GameError(
                f"Totals are whole numbers from 0 to {LAST_NUMBER:,}, with wins in 1 to 6"
            )
        if (won := sum(self.wins)) > self.played or not self.played:
            raise GameError(f"The wins add up to {won:,}, and the games played are {self.played:,}")
        if not self.streak <= self.best_streak <= won:
            raise GameError("A streak can't be longer than the best, nor that than the games won")
        return self
