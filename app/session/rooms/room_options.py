"""The state of the form in which friends choose what their room plays."""

from typing import Any

from app.session.play.options import MatchRole, Options
from core import OPTIONS, Opponent

RACE_FIELD = "is_race"
"""The field that chooses between a race and the game's duel or match."""

ROOM_OPTIONS = (RACE_FIELD, "games", "language", "boards", "mode", "anagram_wins", "last_reply")
"""The fields that a room's form may have, from the top."""


class RoomOptions(Options):
    """A set-up form cut down to what suits a room, where any opponent is a friend."""

    @property
    def offers_a_contest_for_two(self) -> bool:
        return "opponent" in OPTIONS[self.game]

    @property
    def is_race(self) -> bool:
        return self._opponent is None

    def choose(self, name: str, value: Any) -> None:
        if name != RACE_FIELD:
            super().choose(name, value)
        elif value:
            super().choose("role", MatchRole.BREAKER)  # which has no opponent, in any game
        else:
            super().choose("role", MatchRole.MATCH)
            super().choose("opponent", Opponent.FRIEND)
