"""Games that a Discord user plays by sending ordinary messages. Each user has one at most."""

from datetime import timedelta
from enum import StrEnum

from app.session.accounts.leaderboard import log_storage_errors
from app.session.player import Clock
from app.storage.roster import ChatGame, Roster

__all__ = ["MESSAGE_TIMEOUT", "ChatGame", "ChatGameKind", "ChatGames"]

MESSAGE_TIMEOUT = timedelta(minutes=10)
"""How long a chat game waits for its player's next valid message."""


class ChatGameKind(StrEnum):
    """What a chat game waits for: a guess, feedback on a guess, or a secret for the bot to find."""

    PLAY = "play"
    SOLVE = "solve"
    CHALLENGE = "challenge"


class ChatGames:
    """The chat game that each Discord user has in progress.

    Changes are written to the database so that they survive a restart, but lookups use memory.
    """

    def __init__(self, roster: Roster, clock: Clock) -> None:
        """Load the chat games in progress from the database `roster`."""
        self._roster = roster
        self._clock = clock
        self._games = roster.chat_games()
        """Each member's chat game, by their Discord id."""

    def find(self, member_id: int, channel: int) -> ChatGame | None:
        """Return a member's chat game, if they have one in this channel."""
        game = self._games.get(member_id)
        if game and game.channel == channel:
            return game
        return None

    def await_message(
        self, member_id: int, kind: ChatGameKind, subject: str, *, channel: int, message: int
    ) -> None:
        """Start or replace a member's chat game, and restart the wait for their next message.

        `subject` identifies what is played: a round by its id, or a consultation (help with a game
        played elsewhere) by its name. It is "" for any other game. `channel` and `message` are the
        Discord ids of the member's latest valid message.
        """
        game = ChatGame(kind, subject, channel, message, last_reply=self._clock())
        self._games[member_id] = game
        with log_storage_errors():
            self._roster.add_chat_game(member_id, game)

    def end(self, member_id: int) -> None:
        """End a member's chat game, if they have one."""
        if self._games.pop(member_id, None):
            with log_storage_errors():
                self._roster.remove_chat_game(member_id)

    def end_if_about(self, member_id: int, round_id: str) -> None:
        """End a member's chat game if the round with this id is the one being played in it."""
        game = self._games.get(member_id)
        if game and game.subject == round_id:  # a chat game's subject is the id of its round
            self.end(member_id)

    def timed_out(self) -> dict[int, ChatGame]:
        """Return the games that have had no valid message for `MESSAGE_TIMEOUT`, by member id."""
        cutoff = self._clock() - MESSAGE_TIMEOUT
        games = self._games.copy()
        return {member_id: game for member_id, game in games.items() if game.last_reply <= cutoff}
