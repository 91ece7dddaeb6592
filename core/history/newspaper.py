"""The New York Times's Wordle: its puzzle numbers, and results imported without their words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from core.errors import GameError
from core.games.catalog import Game
from core.games.rules import Mode
from core.games.setup import Setup
from core.history.record import Record
from core.history.variant import Source

FIRST_DAY = date(2021, 6, 19)
"""The date of puzzle 0."""
LAST_NUMBER = 99_999
"""The highest puzzle number that is accepted, and so the most games that totals may count."""
LENGTH = 5
TRIES = 6
LOSS_SCORE = TRIES + 1
"""The score of a game that was lost."""
GAME = Game.WORDLE
SETUPS = {False: Setup(GAME), True: Setup(GAME, Mode.HARD)}
"""The set-up of the newspaper's game, keyed by whether it is in hard mode."""
_MARK_DIGITS = frozenset("012")


def day_of(number: int) -> date:
    """Return the day on which the newspaper had this puzzle."""
    return FIRST_DAY + timedelta(days=number)


def number_of(day: date) -> int:
    """Return the number of the newspaper's puzzle on this day."""
    return (day - FIRST_DAY).days


@dataclass(frozen=True, order=True)
class Result:
    """The outcome of one New York Times puzzle, without the words that were guessed.

    It has the attributes that statistics read from a `Record`, so it can be counted as one.
    """

    puzzle: int
    won: bool
    turns: int
    hard: bool = False
    replies: tuple[str, ...] = ()
    """The squares, as `Wordle.format_reply` writes them, if they were shared."""

    # Statistics read these attributes of a record. They are the same for every result.
    source = Source.OUTSIDE
    over = True
    drawn = False
    help = ()

    def __post_init__(self) -> None:
        """Raise `GameError` if the puzzle's number, the score or a row of squares is impossible."""
        if not 0 <= self.puzzle <= LAST_NUMBER:
            raise GameError(f"there is no puzzle {self.puzzle}")
        if self.won and not 1 <= self.turns <= TRIES:
            raise GameError(f"a game can't be won in {self.turns}")
        if not self.won and self.turns != TRIES:
            raise GameError(f"a game can't be lost in {self.turns}")
        for reply in self.replies:  # a digit for each square: 0 is grey, 1 yellow and 2 green
            if len(reply) != LENGTH or not _MARK_DIGITS.issuperset(reply):
                raise GameError(f"a reply is {LENGTH} marks, each 0, 1 or 2")

    @classmethod
    def of(cls, record: Record) -> Self:
        """Return the result of a record that has one of the newspaper's puzzle numbers."""
        return cls(
            puzzle=record.puzzle or 0,  # it is never None here, though its type allows that
            won=record.won,
            turns=record.turns if record.won else TRIES,
            hard=record.setup.mode is not Mode.NORMAL,
            replies=record.replies,
        )

    @property
    def id(self) -> str:
        """An id made of the puzzle's number and the score, so that duplicates share it."""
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
        """Whether two results could describe the same game.

        They need the same puzzle and score, and the same squares in the rows that both of them
        have.
        """
        same_puzzle_and_score = self.id == other.id
        if not same_puzzle_and_score:
            return False
        rows = zip(self.replies, other.replies, strict=False)
        return all(reply == other_reply for reply, other_reply in rows)

    def joined(self, other: "Result") -> "Result":
        """Merge two results of the same game, keeping hard mode and the rows if either has them."""
        if self.agrees(other):  # one may have only the first rows of squares, or none
            replies = max(self.replies, other.replies, key=len)
        else:  # neither is better, so choose in a way that doesn't depend on which came first
            replies = max(self.replies, other.replies)
        return Result(
            puzzle=self.puzzle,
            won=self.won,
            turns=self.turns,
            hard=self.hard or other.hard,
            replies=replies,
        )


def results_that_count(results: Iterable[Result], records: Iterable[Record]) -> list[Result]:
    """Return the results that count in statistics, one for each puzzle, in order of number.

    A puzzle that has a full record is left out, since the record counts instead. If a puzzle has
    several results the worst is used, because a better one may come from a second attempt.
    """
    recorded_puzzles = {record.puzzle for record in records}
    results_by_puzzle = defaultdict(list)
    for result in results:
        if result.puzzle not in recorded_puzzles:
            results_by_puzzle[result.puzzle].append(result)
    return [_worst(results_by_puzzle[puzzle]) for puzzle in sorted(results_by_puzzle)]


def _worst(results: Sequence[Result]) -> Result:
    """Return a loss if there is one, or else the longest win."""
    return max(results, key=lambda result: (not result.won, result.turns))


class Totals(NamedTuple):
    """A player's overall statistics, as the New York Times's page shows them."""

    played: int
    wins: Sequence[int]
    """The games won in one guess, in two, and so on to six."""
    streak: int
    best_streak: int
    puzzle: int | None = None
    """The number of the latest puzzle that they may include, or None in older stored totals."""

    def has_same_counts(self, other: "Totals") -> bool:
        """Whether two sets of totals are equal in everything but their `puzzle` number."""
        return self._replace(puzzle=other.puzzle) == other

    def outcomes_by_puzzle(self, known: Mapping[int, bool]) -> dict[int, bool]:
        """Return whether each puzzle was won, adding what the current streak implies to `known`.

        `known` maps puzzle numbers to whether they were won, and always takes precedence. A streak
        of N implies wins in the N puzzles up to `self.puzzle`, and a streak of 0 implies that this
        puzzle wasn't won. Totals without a puzzle number imply nothing.
        """
        if self.puzzle is None:
            return dict(known)
        if self.streak == 0:
            implied = {self.puzzle: False}
            return implied | dict(known)
        last_win = self.puzzle
        first_win = last_win - self.streak + 1
        follows_a_known_win = known.get(first_win - 1, False)
        if follows_a_known_win:
            # A streak can't begin just after a win. So the totals were copied before the latest
            # puzzle was played, and the whole streak lies one day earlier.
            first_win -= 1
            last_win -= 1
        implied = dict.fromkeys(range(first_win, last_win + 1), True)
        return implied | dict(known)

    def checked(self) -> "Totals":
        """Return these totals unchanged, or raise `GameError` if they are impossible."""
        counts = [self.played, *self.wins, self.streak, self.best_streak]
        if self.puzzle:  # the number of the latest puzzle is optional
            counts.append(self.puzzle)
        if len(self.wins) != TRIES or not all(map(_is_valid_count, counts)):
            raise GameError(
                f"Totals are whole numbers from 0 to {LAST_NUMBER:,}, with wins in 1 to 6"
            )
        win_count = sum(self.wins)
        if self.played == 0 or win_count > self.played:
            raise GameError(
                f"The wins add up to {win_count:,}, and the games played are {self.played:,}"
            )
        if not self.streak <= self.best_streak <= win_count:
            raise GameError("A streak can't be longer than the best, nor that than the games won")
        return self


def _is_valid_count(value: object) -> bool:
    """Whether a value read from a file is an integer in range. Booleans are rejected."""
    return type(value) is int and 0 <= value <= LAST_NUMBER
