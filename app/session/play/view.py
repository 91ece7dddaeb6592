"""All that one seat may see."""

from collections.abc import Mapping
from typing import NamedTuple

from app.session.play.sitting import Phase
from core import Mark, Opponent, Record, Round, Rules, Setup, Wordle
from core.board import with_notes
from core.history.match import Match, leads_on


class View(NamedTuple):
    side: int
    phase: Phase
    record: Record
    """From this side's point of view. Until the end, what it is looking for is blank."""
    round: Round
    """This side's guesses, with the same blanks."""
    rival: Round | None
    """The other side's guesses, at this side's own secret."""
    match: Match | None
    """As far as this game of it."""
    remark: str
    """What the computer said of its last guess."""
    counting: str
    """Where the number of candidates shows: by the `rows`, in a `panel`, or `off`."""
    listing: bool

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def finished(self) -> bool:
        """Whether this side has played its last, though other racers may not have."""
        return self.phase in (Phase.FINISHED, Phase.OVER)

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.GUESSING, Phase.WAITING)

    @property
    def choosing(self) -> bool:
        return self.phase is Phase.CHOOSING

    @property
    def leads_on(self) -> bool:
        """Whether a next game follows from it, and not just a new round."""
        return leads_on(self.record)

    @property
    def between_friends(self) -> bool:
        """Whether the two of them share a keyboard."""
        return self.record.at_one_keyboard

    @property
    def waiting(self) -> bool:
        """For the other side, to choose or to guess."""
        return self.phase in (Phase.STANDING_BY, Phase.WAITING)

    @property
    def awaits_computer(self) -> bool:
        return self.waiting and self.setup.opponent is not Opponent.FRIEND

    @property
    def place(self) -> int:
        """Of this side among the `rounds`: the first, unless it shares a keyboard."""
        return self.side if self.between_friends else 0

    @property
    def rounds(self) -> tuple[Round, ...]:
        rounds = (self.round, self.rival) if self.rival else (self.round,)
        return rounds[::-1] if self.place else rounds

    @property
    def own_secret(self) -> str:
        """The one that the other side is looking for, once it is chosen."""
        return self.rival.secrets[0] if self.rival else ""

    @property
    def has_notes(self) -> bool:
        """Where a reply names no letter or colour, the player keeps track of them."""
        return not isinstance(self.rules, Wordle)

    @property
    def has_aids(self) -> bool:
        return not self.rules.positional

    @property
    def marks(self) -> Mapping[str, Mark]:
        """What is known of each symbol."""
        return with_notes(self.round.boards, self.record.notes)
