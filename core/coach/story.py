"""The summary of a reviewed round: its total cost and luck, and the turn that mattered most."""

from collections.abc import Sequence
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from core import ledger
from core.advice import Suggestion
from core.board import Board
from core.coach.families import Family
from core.coach.grades import LEAST_COST_OF_A_MISTAKE, Grade
from core.coach.lessons import Judgement
from core.coach.race import RaceJudgement
from core.ledger import Ledger

_DECISIVE = 0.5  # guesses saved or lost, by one mistake or by a round's luck

_NOTABLE_RISK = 0.005  # of losing
_NEARLY_FOUND = 2  # candidates


class Turn(NamedTuple):
    """One guess of a reviewed round: how good it was, and how lucky its reply."""

    judgement: Judgement
    boards: tuple[Board, ...]
    """The boards after the reply."""
    saved: float
    """The guesses that this reply saved compared with an average one. Bad luck is negative."""
    trapped: Family | None = None
    """The look-alike words that the reply left, if they outnumber the tries."""

    @property
    def played(self) -> Suggestion:
        return self.judgement.played

    @property
    def best(self) -> Suggestion:
        return self.judgement.best

    @property
    def race(self) -> RaceJudgement:
        """The chances of winning, which only a turn of a duel or a match has."""
        assert self.judgement.race, "the turn was judged without a rival"
        return self.judgement.race

    @property
    def cost(self) -> float:
        """The expected guesses that this guess added to the round, compared with the best one."""
        return self.judgement.cost

    @property
    def grade(self) -> Grade:
        return self.judgement.grade

    @property
    def skill(self) -> int:
        return self.judgement.skill

    @property
    def luck(self) -> int:
        return ledger.luck(self.saved)

    @property
    def proved(self) -> bool:
        """Whether it is certain that no word which the solver may play is better than `best`."""
        return self.judgement.proved

    @property
    def won(self) -> bool:
        return all(board.solved for board in self.boards)

    @property
    def came_off(self) -> bool:
        """Whether the reply's luck made up for the cost, or all but ended the search."""
        nearly_ended_the_search = self.saved > 0 and self.after <= _NEARLY_FOUND < self.before
        return self.won or self.saved >= self.cost or nearly_ended_the_search

    @property
    def before(self) -> int:
        """The number of likely candidates before the guess, summed over the unsolved boards."""
        return sum(len(board.likely) for board in self.judgement.unsolved)

    @property
    def after(self) -> int:
        """The number of likely candidates after the reply, on the boards unsolved before it."""
        candidate_count = 0
        for board_before, board_after in zip(self.judgement.boards, self.boards, strict=True):
            if not board_before.solved:
                candidate_count += len(board_after.likely)
        return candidate_count


def ledger_of(turns: Sequence[Turn]) -> Ledger:
    """Return a round's `Ledger`: its score split into par, its guesses' cost and its luck.

    Par is the number of guesses that the coach expected to need at the start of the round.
    """
    return Ledger(
        par=turns[0].judgement.coachs_guess.expected,
        cost=sum(turn.cost for turn in turns),
        saved=sum(turn.saved for turn in turns),
    )


def mean_skill(turns: Sequence[Turn]) -> int | None:
    """Return the mean skill rating of the guesses after the first, or None if there are none.

    The first guess is left out because players choose it by habit. Forced guesses, where there was
    no real choice, count only if there are no others.
    """
    after_opener = turns[1:]
    if not after_opener:
        return None
    decisions = [turn for turn in after_opener if not turn.judgement.forced]
    all_were_forced = not decisions
    rated_turns = after_opener if all_were_forced else decisions
    return round(fmean(turn.skill for turn in rated_turns))


class StoryKind(Enum):
    """Why a turn is the one that mattered most in its round."""

    TRAP = auto()
    """The turn left more look-alike words than tries."""
    RISK = auto()
    """The turn took an avoidable risk of running out of tries, and the round was lost."""
    MISTAKE = auto()
    """The guess was a mistake or a blunder. An inaccuracy is never the story."""
    LUCK = auto()
    """There was no notable mistake, and this turn's reply decided the round."""
    STEADY = auto()
    """Nothing stood out, and this turn cost the most."""


class Story(NamedTuple):
    """The turn that mattered most in a round, and why."""

    plot: StoryKind
    row: int
    """The turn's row, counted from zero."""


def story_of(turns: Sequence[Turn], *, lost: bool) -> Story:
    """Return a reviewed round's `Story`: which turn mattered most, and why.

    The first of these that applies is chosen: entering a trap of look-alike words, an avoidable
    risk in a lost round, a costly guess, a costly first guess, or a decisively lucky or unlucky
    reply. A won round with none of these is steady.
    """
    # The opener is judged separately below, so row 0 is chosen only in a round of one guess.
    rows_after_opener = range(1, len(turns))
    costliest_row = max(rows_after_opener, key=lambda row: turns[row].cost, default=0)

    trap_row = _row_of_decisive_trap(turns, costliest_row)
    if trap_row is not None:
        return Story(StoryKind.TRAP, trap_row)
    risk_row = _row_of_needless_risk(turns) if lost else None
    if risk_row is not None:
        return Story(StoryKind.RISK, risk_row)
    if costliest_row > 0 and turns[costliest_row].cost >= LEAST_COST_OF_A_MISTAKE:
        return Story(StoryKind.MISTAKE, costliest_row)
    if turns[0].cost >= LEAST_COST_OF_A_MISTAKE:
        return Story(StoryKind.MISTAKE, row=0)

    total_saved = ledger_of(turns).saved
    if not lost and abs(total_saved) < _DECISIVE:
        return Story(StoryKind.STEADY, costliest_row)
    return Story(StoryKind.LUCK, _row_of_decisive_luck(turns, total_saved))


def _row_of_decisive_luck(turns: Sequence[Turn], total_saved: float) -> int:
    """Return the row of a lucky round's luckiest reply, or of an unlucky round's unluckiest.

    `total_saved` is the guesses that luck saved in the whole round. Bad luck is negative.
    """
    saved_by_row = [turn.saved for turn in turns]
    if total_saved > 0:
        return saved_by_row.index(max(saved_by_row))
    if total_saved < 0:
        return saved_by_row.index(min(saved_by_row))
    return 0  # the luck was even, so no reply stands out


def _row_of_decisive_trap(turns: Sequence[Turn], costliest_row: int) -> int | None:
    """Return the first row that led into a trap of look-alike words, if the trap mattered.

    Return None if there was no trap, if at most one more turn followed it, or if the round's
    costliest guess came later and was a serious mistake in itself.
    """
    trapped_rows = [row for row, turn in enumerate(turns) if turn.trapped]
    if not trapped_rows:
        return None
    row = trapped_rows[0]
    turns_in_trap = len(turns[row + 1 :])
    erred_badly_afterwards = costliest_row > row and turns[costliest_row].cost >= _DECISIVE
    if turns_in_trap <= 1 or erred_badly_afterwards:
        return None
    return row


def _row_of_needless_risk(turns: Sequence[Turn]) -> int | None:
    """Return the row of a lost round whose guess took the greatest avoidable risk, or None.

    A guess's avoidable risk is its chance of running out of tries, minus the best guess's chance.
    The row is returned only if that is notable and the guess was a mistake.
    """

    def needless_risk(row: int) -> float:
        return turns[row].played.risk - turns[row].best.risk

    # A row is safe if the best guess there was all but sure to win. The loss must have been caused
    # at the last safe row or after it, so earlier risks are ignored.
    safe_rows = [row for row, turn in enumerate(turns) if turn.best.risk < _NOTABLE_RISK]
    last_safe_row = max(safe_rows, default=0)
    riskiest = max(range(last_safe_row, len(turns)), key=needless_risk)
    if needless_risk(riskiest) >= _NOTABLE_RISK and turns[riskiest].judgement.is_mistake:
        return riskiest
    return None
