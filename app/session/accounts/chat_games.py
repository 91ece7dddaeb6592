"""Games played in ordinary messages. A member has one talk at a time, in one channel."""

from datetime import timedelta

from app.session.accounts.leaderboard import log_storage_errors
from app.session.player import Clock
from app.storage.roster import Roster, Talk
from core import Difficulty, Game, Setup

__all__ = ["PATIENCE", "ChatGames", "Talk", "classic_wordle"]

PATIENCE = timedelta(minutes=10)
"""How long a talk waits for a valid reply."""


def classic_wordle(difficulty: str) -> Setup:
    """Five guesses, or ten for a hard word. Raises `BadSetup`."""
    setup = Setup.from_dict({"game": Game.WORDLE, "difficulty": difficulty or Difficulty.RANDOM})
    return setup.changed(tries=10 if setup.difficulty is Difficulty.HARD else 5)


class ChatGames:
    """They outlast a restart. Looking one up reads no file."""

    def __init__(self, roster: Roster, clock: Clock) -> None:
        self._roster, self._clock, self._talks = roster, clock, roster.talks()

    def find(self, member: int, channel: int) -> Talk | None:
        talk = self._talks.get(member)
        return talk if talk and talk.channel == channel else None

    def keep(self, member: int, topic: str, subject: str, channel: int, message: int) -> None:
        """For a new talk, and after each valid reply."""
        self._talks[member] = talk = Talk(topic, subject, channel, message, self._clock())
        with log_storage_errors():
            self._roster.add_talk(member, talk)

    def end(self, member: int) -> None:
        if self._talks.pop(member, None):
            with log_storage_errors():
                self._roster.remove_talk(member)

    def end_about(self, member: int, subject: str) -> None:
        """A round that began in a talk may be finished outside it."""
        if (talk := self._talks.get(member)) and talk.subject == subject:
            self.end(member)

    def lapsed(self) -> dict[int, Talk]:
        limit = self._clock() - PATIENCE
        return {member: talk for member, talk in self._talks.copy().items() if talk.heard <= limit}
