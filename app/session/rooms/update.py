"""What the server tells a visitor's process of their room. It never has a secret of another's."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

from app.session.play.moves import Event
from app.session.play.view import View
from app.session.rooms.room_view import RoomView
from app.session.work import Situation
from app.words.library import Library
from core import Rules, Setup


class SeatState(NamedTuple):
    """All that a seat shows, at one moment."""

    view: View
    situation: Situation
    unknown_word: str | None
    has_new_events: bool


@dataclass(frozen=True)
class RoomUpdate:
    """A visitor's room and their seat in it, as they may see them."""

    view: RoomView
    setup: Setup
    """The set-up of the room's latest game, under whose rules every board here is played."""
    seat: SeatState | None
    events: tuple[Event, ...] = ()
    """What came of the visitor's move, if this is the answer to one."""

    def __reduce__(self) -> tuple[Callable[[bytes], "RoomUpdate"], tuple[bytes]]:
        """Pickle the update without its word lists, which are large, and which both ends have."""
        buffer = BytesIO()
        _WithoutRules(buffer, self.setup).dump(vars(self))
        return _unpickle_update, (buffer.getvalue(),)


class _WithoutRules(pickle.Pickler):
    """A pickler that names the rules of a room's game by its set-up."""

    def __init__(self, buffer: BytesIO, setup: Setup) -> None:
        super().__init__(buffer)
        self._setup = setup

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Rules):
            return _rules_in_room, (self._setup,)
        return NotImplemented


def _rules_in_room(setup: Setup) -> Rules:
    friends_choose_secrets = setup.opponent is not None
    return Library(reads_files=False).rules(setup, any_word=friends_choose_secrets)


def _unpickle_update(fields: bytes) -> RoomUpdate:
    return RoomUpdate(**pickle.loads(fields))
