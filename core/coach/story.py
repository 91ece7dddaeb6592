"""A round as a whole: its ledger, and the turn that a good player would talk about."""

from collections.abc import Sequence
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from core import ledger
from core.advice import Suggestion
from core.board import Board
from core.coach.families import Family, FamilyProbe
from core.coach.lessons import Judgement
from core.ledger import Ledger

# These are in guesses.
_NOTABLE_COST = 0.12  # from which a mistake is the story
_NOTABLE_OPENER_COST = 0.3  # it is higher, because most people's openers cost a little
_DECISIVE = 0.5  # saved or lost, by one mistake or by a round's luck

_NOTABLE_RISK = 0.005  # of losing


class Trapped(NamedTuple):
    """The look-alikes among which a reply left the player. Even the best play may lose there."""

    family: Family
    way_round: FamilyProbe | None


class Turn(NamedTuple):
    """One guess of a reviewed round: how good it was, and how lucky its reply."""

    judgement: Judgement
    boards: tuple[Board, ...]
    """The boards after the reply."""
    saved: float
    """The guesses that this reply saved, beside the average one."""
    trapped: Trapped | None = None

    @property
    def played(self) -> Suggestion:
        return self.judgement.played

    @property
    def best(self) -> Suggestion:
        return self.judgement.best

    @property
    def cost(self) -> float:
        return self.judgement.cost

    @property
    def skill(self) -> int:
        return self.judgement.skill

    @property
    def luck(self) -> int:
        return ledger.luck(self.saved)

    @property
    def proved(self) -> bool:
        """Whether it is certain that no guess of the vocabulary beats `best`."""
        return self.judgement.proved

    @property
    def won(self) -> bool:
        return all(board.solved for board in self.boards)

    @property
    def before(self) -> int:
        """The likely candidates before the guess, added up over the unsolved boards."""
        return sum(len(board.likely) for board in self.judgement.unsolved)

    @property
    def after(self) -> int:
        """The likely candidates after the reply, added up over the same boards."""
        pairs = zip(self.judgement.boards, self.boards, strict=True)
        return sum(len(after.likely) for before, after in pairs if not before.solved)


def ledger_of(turns: Sequence[Turn]) -> Ledger:
    """Return a round's par, with its turns' costs and luck added up."""
    return Ledger(
        par=turns[0].judgement.standard.expected,
        cost=sum(turn.cost for turn in turns),
        saved=sum(turn.saved for turn in turns),
    )


def mean_skill(turns: Sequence[Turn]) -> int | None:
    """Return the mean skill of a round's decisions, or None if it had only an opener.

    An opener is a habit and not a decision. Forced moves count only if there were no others.
    """
    after_opener = turns[1:]
    if not after_opener:
        return None
    decisions = [turn for turn in after_opener if not turn.judgement.forced]
    return round(fmean(turn.skill for turn in decisions or after_opener))


class StoryKind(Enum):
    """Why a turn is the one to talk about."""

    TRAP = auto()
    """The turn led into a trap."""
    RISK = auto()
    """It ran the needless risk by which the round was lost."""
    MISTAKE = auto()
    """It cost enough to matter."""
    LUCK = auto()
    """Nothing was much amiss, and its reply decided the round."""
    STEADY = auto()
    """Nothing stood out, and this turn cost the most."""


class Story(NamedTuple):
    """The turn that mattered most in a round, and why."""

    plot: StoryKind
    row: int
    """The turn's row, counted from zero."""


def story_of(turns: Sequence[Turn], *, lost: bool) -> Story:
    """Return the turn that mattered most: a trap, a fatal risk, a mistake, or else luck."""
    rows = range(len(turns))
    costliest_row = max(rows[1:], key=lambda row: turns[row].cost, default=0)

    trap_row = _row_of_telling_trap(turns, costliest_row)
    if trap_row is not None:
        return Story(StoryKind.TRAP, trap_row)
    risk_row = _row_of_needless_risk(turns) if lost else None
    if risk_row is not None:
        return Story(StoryKind.RISK, risk_row)
    if costliest_row > 0 and turns[costliest_row].cost >= _NOTABLE_COST:
        return Story(StoryKind.MISTAKE, costliest_row)
    if turns[0].cost >= _NOTABLE_OPENER_COST:
        return Story(StoryKind.MISTAKE, row=0)

    saved_in_all = ledger_of(turns).saved
    if not lost and abs(saved_in_all) < _DECISIVE:
        return Story(StoryKind.STEADY, costliest_row)
    # The sign makes this the luckiest reply of a lucky round, and the unluckiest of an unlucky one.
    decisive_row = max(rows, key=lambda row: turns[row].saved * saved_in_all)
    return Story(StoryKind.LUCK, decisive_row)


def _row_of_telling_trap(turns: Sequence[Turn], costliest_row: int) -> int | None:
    """Return the row that led into a trap, unless the player got out at once or erred inside."""
    trapped_rows = [row for row, turn in enumerate(turns) if turn.trapped]
    if not trapped_rows:
        return None
    row = trapped_rows[0]
    turns_in_trap = len(turns[row + 1 :])
    did_worse_inside = costliest_row > row and turns[costliest_row].cost >= _DECISIVE
    if turns_in_trap <= 1 or did_worse_inside:
        return None
    return row


def _row_of_needless_risk(turns: Sequence[Turn]) -> int | None:
    """Return the row of a lost round that ran the greatest needless risk, if any ran one."""

    def needless_risk(row: int) -> float:
        return turns[row].played.risk - turns[row].best.risk

    # A risk that was run and survived lost nothing: count from the last time the round was safe.
    safe_rows = [row for row, turn in enumerate(turns) if turn.best.risk < _NOTABLE_RISK]
    last_safe_row = max(safe_rows, default=0)
    riskiest = max(range(last_safe_row, len(turns)), key=needless_risk)
    if needless_risk(riskiest) >= _NOTABLE_RISK and turns[riskiest].judgement.is_mistake:
        return riskiest
    return None
