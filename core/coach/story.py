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

_MISTAKE, _POOR_OPENER = 0.12, 0.3  # guesses, from which a cost is the story
_FATEFUL = 0.5  # guesses, saved or lost by one reply
_NEEDLESS = 0.005  # risk of losing


class Trapped(NamedTuple):
    """Where a reply left the player: among look-alikes that even the best play may not get past."""

    family: Family
    way_round: FamilyProbe | None


class Turn(NamedTuple):
    judgement: Judgement
    boards: tuple[Board, ...]
    """After the reply."""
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
        """Likely candidates, added up over the boards that were unsolved."""
        return sum(len(board.likely) for board in self.judgement.unsolved)

    @property
    def after(self) -> int:
        pairs = zip(self.judgement.boards, self.boards, strict=True)
        return sum(len(now.likely) for then, now in pairs if not then.solved)


def ledger_of(turns: Sequence[Turn]) -> Ledger:
    par = turns[0].judgement.standard.expected
    return Ledger(par, sum(turn.cost for turn in turns), sum(turn.saved for turn in turns))


def mean_skill(turns: Sequence[Turn]) -> int | None:
    """An opener is a habit and not a decision, and a forced move shows no skill."""
    decided = [turn.skill for turn in turns[1:] if not turn.judgement.forced]
    return round(fmean(decided or [turn.skill for turn in turns[1:]])) if turns[1:] else None


class StoryKind(Enum):
    TRAP = auto()
    """The turn led into a trap."""
    RISK = auto()
    """It ran the needless risk by which the round was lost."""
    MISTAKE = auto()
    LUCK = auto()
    """Nothing was much amiss, and its reply decided the round."""
    STEADY = auto()
    """Nothing stood out, and this turn cost the most."""


class Story(NamedTuple):
    plot: StoryKind
    row: int
    """Counted from zero."""


def story_of(turns: Sequence[Turn], *, lost: bool) -> Story:
    rows = range(len(turns))

    def needless(row: int) -> float:
        return turns[row].played.risk - turns[row].best.risk

    # A risk that was run and survived lost nothing: count from the last time the round was safe.
    since = max((row for row in rows if turns[row].best.risk < _NEEDLESS), default=0)
    riskiest = max(rows[since:], key=needless)
    worst = max(rows[1:], key=lambda row: turns[row].cost, default=0)
    trapped = next((row for row in rows if turns[row].trapped), None)
    # Being trapped is the story unless the player slipped out at once, or did worse inside.
    if (
        trapped is not None
        and len(turns) - trapped > 2
        and (worst <= trapped or turns[worst].cost < _FATEFUL)
    ):
        return Story(StoryKind.TRAP, trapped)
    if lost and needless(riskiest) >= _NEEDLESS and turns[riskiest].judgement.faulted:
        return Story(StoryKind.RISK, riskiest)
    if worst and turns[worst].cost >= _MISTAKE:
        return Story(StoryKind.MISTAKE, worst)
    if turns[0].cost >= _POOR_OPENER:
        return Story(StoryKind.MISTAKE, 0)
    saved = ledger_of(turns).saved
    if not lost and abs(saved) < _FATEFUL:
        return Story(StoryKind.STEADY, worst)
    return Story(StoryKind.LUCK, max(rows, key=lambda row: turns[row].saved * saved))
