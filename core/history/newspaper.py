"""The New York Times's Wordle: its puzzles' numbers, and what is known of games without words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from core.errors import GameError
from core.games.rules import Mode
from core.games.setup import Game, Setup
from core.history.record import Record
from core.history.variant import Source

FIRST_DAY = date(2021, 6, 19)
"""The date of puzzle 0."""
LAST_NUMBER = 99_999
"""The highest puzzle number that is accepted, and so the most games that totals may count."""
LENGTH = 5
TRIES = 6
GAME = Game.WORDLE
SETUPS = {False: Setup(GAME), True: Setup(GAME, Mode.HARD)}
"""The newspaper's set-up, by whether it is hard mode."""


def day_of(number: int) -> date:
    """Return the day on which the newspaper had this puzzle."""
    return FIRST_DAY + timedelta(days=number)


def number_of(day: date) -> int:
    """Return the number of the newspaper's puzzle on this day."""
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

    # Statistics ask these of a record, and they are the same for every result.
    source = Source.OUTSIDE
    over = True
    drawn = False
    help = ()

    def __post_init__(self) -> None:
        if not 0 <= self.puzzle <= LAST_NUMBER:
            raise GameError(f"there is no puzzle {self.puzzle}")
        if self.won and not 1 <= self.turns <= TRIES:
            raise GameError(f"a game can't be won in {self.turns}")
        if not self.won and self.turns != TRIES:
            raise GameError(f"a game can't be lost in {self.turns}")
        for reply in self.replies:
            if len(reply) != LENGTH or not set(reply) <= set("012"):
                raise GameError(f"a reply is {LENGTH} marks, each 0, 1 or 2")

    @classmethod
    def of(cls, record: Record) -> Self:
        """Return the result of a record that has one of the newspaper's puzzle numbers."""
        return cls(
            puzzle=record.puzzle or 0,
            won=record.won,
            turns=record.turns if record.won else TRIES,
            hard=record.setup.mode is not Mode.NORMAL,
            replies=record.replies,
        )

    @property
    def id(self) -> str:
        """An id that is the same for every account of this puzzle with this score."""
        return f"result-{self.puzzle}-{self._turns_or_x}"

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
        """The score as it is shared: `4/6` for a win in four, `X/6` for a loss."""
        return f"{self._turns_or_x}/{TRIES}"

    @property
    def _turns_or_x(self) -> str:
        return str(self.turns) if self.won else "X"

    def agrees(self, other: "Result") -> bool:
        """Whether two results can be accounts of one game. Either may lack some rows."""
        if self.id != other.id:
            return False
        rows = zip(self.replies, other.replies, strict=False)
        return all(reply == other_reply for reply, other_reply in rows)

    def joined(self, other: "Result") -> "Result":
        """Return all that two results with the same id say between them."""
        return Result(
            puzzle=self.puzzle,
            won=self.won,
            turns=self.turns,
            hard=self.hard or other.hard,
            replies=max(self.replies, other.replies),  # the longer, if they agree
        )


def counting(results: Iterable[Result], records: Iterable[Record]) -> list[Result]:
    """Return the results that count: one for each puzzle that has no record, in order.

    Where machines disagree it is the worse, as a second go at a puzzle can only flatter.
    """
    recorded = {record.puzzle for record in records}
    results_by_puzzle = defaultdict(list)
    for result in results:
        if result.puzzle not in recorded:
            results_by_puzzle[result.puzzle].append(result)
    return [_worst(results_by_puzzle[puzzle]) for puzzle in sorted(results_by_puzzle)]


def _worst(results: Sequence[Result]) -> Result:
    """Return a loss if there is one, or else the longest win."""
    return max(results, key=lambda result: (not result.won, result.turns))


class Totals(NamedTuple):
    """A player's statistics, as the game's own page shows them."""

    played: int
    wins: Sequence[int]
    """The games won in one guess, in two, and so on to six."""
    streak: int
    best_streak: int
    puzzle: int | None = None
    """The latest puzzle that they may include. Formats 2 and 3 didn't store it."""

    def same_figures(self, other: "Totals") -> bool:
        """Whether two sets of totals are equal, apart from the day on which they were read."""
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
        """Return these totals, or raise `GameError` if no player could have them."""
        figures = [self.played, *self.wins, self.streak, self.best_streak, self.puzzle or 0]
        if len(self.wins) != TRIES or not all(map(_is_possible_figure, figures)):
            raise GameError(
                f"Totals are whole numbers from 0 to {LAST_NUMBER:,}, with wins in 1 to 6"
            )
        won = sum(self.wins)
        if won > self.played or not self.played:
            raise GameError(f"The wins add up to {won:,}, and the games played are {self.played:,}")
        if not self.streak <= self.best_streak <= won:
            raise GameError("A streak can't be longer than the best, nor that than the games won")
        return self


def _is_possible_figure(figure: object) -> bool:
    """Whether a value from a file is a whole number in range. True and False are not."""
    return type(figure) is int and 0 <= figure <= LAST_NUMBER
