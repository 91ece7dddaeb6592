"""A game of a Mastermind match: the player makes a code, and then breaks the computer's."""

from app.session.play.duel import DuelPlay
from core.history.match import Match


class MatchPlay(DuelPlay):
    @property
    def number(self) -> int:
        return self.record.place.number if self.record.place else 1

    @property
    def match(self) -> Match:
        return self.player.match_of(self.record)

    @property
    def making(self) -> bool:
        """Whether it is the player's own code that is on the table."""
        return self.choosing is not None or self.computer_to_play or self.lingering

    def computer_guesses(self) -> None:
        if self.computer_to_play:
            super().computer_guesses()
            self.lingering = not self.computer_to_play

    def give_up(self) -> None:
        """Only this game: its code counts as unbroken."""
        self.let_computer_play()
        super().give_up()
