"""All that one seat may see."""

from collections.abc import Mapping
from typing import NamedTuple

from app.session.play.sitting import PLAYER_SIDE, Phase
from app.session.settings import CountDisplay
from core import Mark, Opponent, Record, Round, Rules, Setup
from core.board import with_notes
from core.history.match import Match, has_next_game


class View(NamedTuple):
    """A round as one side sees it at one moment. A front end draws from this alone."""

    side: int
    phase: Phase
    record: Record
    """The round from this side's point of view. Until the end, the secrets are blank."""
    round: Round
    """This side's guesses, with the same blank secrets."""
    rival: Round | None
    """The other side's guesses at this side's own secret, if there is another side."""
    match: Match | None
    """The match up to and including this game, if the round is part of one."""
    remark: str
    """What the computer said of its last guess."""
    counting: CountDisplay
    """Where the number of candidates is shown."""
    listing: bool
    """Whether the candidates are listed at each turn."""

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def over(self) -> bool:
        """Whether the round has ended for everybody."""
        return self.phase is Phase.OVER

    @property
    def finished(self) -> bool:
        """Whether this side has made its last guess, though other racers may not have."""
        return self.phase in (Phase.AWAITING_RACERS, Phase.OVER)

    @property
    def under_way(self) -> bool:
        """Whether the guessing has begun, and this side hasn't finished yet."""
        return self.phase in (Phase.GUESSING, Phase.AWAITING_TURN)

    @property
    def choosing(self) -> bool:
        """Whether this side is to choose a secret."""
        return self.phase is Phase.CHOOSING

    @property
    def has_next_game(self) -> bool:
        """Whether this is a game of a match, and another game follows it."""
        return has_next_game(self.record)  # the function in `core.history.match`

    @property
    def at_one_keyboard(self) -> bool:
        """Whether the two sides are people who share a keyboard."""
        return self.record.at_one_keyboard

    @property
    def waiting(self) -> bool:
        """Whether this side is waiting for the other to choose or to guess."""
        return self.phase in (Phase.AWAITING_SECRET, Phase.AWAITING_TURN)

    @property
    def awaits_computer(self) -> bool:
        """Whether it is the computer's turn."""
        return self.waiting and self.setup.opponent is not Opponent.FRIEND

    @property
    def own_index(self) -> int:
        """The index of this side in `rounds`.

        A side normally sees itself first. Two friends at one keyboard each keep a fixed position,
        so that their boards don't swap at every turn.
        """
        return self.side if self.at_one_keyboard else PLAYER_SIDE

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Each side's round, in display order. This side's is at the index `own_index`."""
        if self.rival is None:
            return (self.round,)
        if self.own_index == PLAYER_SIDE:
            return self.round, self.rival
        return self.rival, self.round

    @property
    def own_secret(self) -> str:
        """The secret that this side chose for the other to find, or "" if there is none yet."""
        # A round's secret is the one being looked for, so this side's choice is in the rival's.
        return self.rival.secrets[0] if self.rival else ""

    @property
    def has_notes(self) -> bool:
        """Whether the player can keep notes of which letters or colours are in the secret.

        Notes are offered only in games whose feedback is a count, such as Jotto.
        """
        return not self.rules.marks_each_place

    @property
    def has_aids(self) -> bool:
        """Whether the pages of deduction aids are offered.

        They apply only in games whose feedback ignores the positions of letters, such as Jotto.
        """
        return not self.rules.positional

    @property
    def marks(self) -> Mapping[str, Mark]:
        """What is known of each letter or colour, from the clues and the player's notes."""
        return with_notes(self.round.boards, self.record.notes)
