"""All of a server's rooms: opening one, and finding one by its code or by a person."""

import logging
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Event, Lock

from app.session.accounts import limits
from app.session.player import Clock, Player
from app.session.rooms.noticeboard import Noticeboard
from app.session.rooms.room import Room
from app.storage.rooms import RoomFiles, StoredRoom
from app.text.rooms import held_in_rooms
from core import Absence, GameError, Refusal, Setup

CODE_LENGTH = 4
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # with no vowel, a code spells no word

_log = logging.getLogger(__name__)


class RoomDirectory:
    """All of a server's rooms, indexed by their four-letter codes. It is thread-safe."""

    def __init__(self, folder: Path, player_of: Callable[[int], Player], clock: Clock) -> None:
        """Start a server's directory of rooms, with none loaded yet.

        The rooms are saved in `folder`. `player_of` returns the player that has an account's id.
        """
        self._files = RoomFiles(folder)
        self._player_of = player_of
        self._clock = clock
        self._rooms: dict[str, Room] = {}
        """The rooms, by their codes."""
        self._lock = Lock()
        self.noticeboard = Noticeboard()
        self.lists_by_default = True
        """Whether a new room is on the friends' page, unless its opener says otherwise."""
        self.has_changed = Event()
        """It is set at each change in any room, and cleared by whoever reviews the races."""

    def reopen_all(self, ids_with_keys: Iterable[int]) -> None:
        """Load the stored rooms after a restart, logging and skipping any that are damaged.

        `ids_with_keys` are the accounts that have an SSH key. Everybody else was a guest, who can't
        be recognized again, and so is removed from the rooms.
        """
        returning_ids = set(ids_with_keys)
        for stored in self._files.read():
            try:
                room = self._build_room(stored)
                for guest in room.ids_with_data - returning_ids:
                    room.forget(guest, Absence.DISCONNECTED)
                room.recover_after_restart()
                self._rooms[stored.code] = room
            except (GameError, LookupError, ValueError) as error:
                _log.error("can't reopen room %s: %r", stored.code, error)

    def _build_room(self, stored: StoredRoom) -> Room:
        return Room(
            stored,
            files=self._files,
            noticeboard=self.noticeboard,
            player_of=self._player_of,
            clock=self._clock,
            announce_change=self.has_changed.set,
        )

    def all(self) -> list[Room]:
        """Return a snapshot of the list of rooms, which may include some that have just closed."""
        return list(self._rooms.values())

    def open(self, setup: Setup, opener: int, name: str, *, listed: bool) -> Room:
        """Create and return a room with a new code, whose only occupant is the account `opener`.

        `name` is that person's display name. This raises `Refusal` if the server has too many
        rooms.
        """
        with self._lock:
            self._rooms = {room.code: room for room in self.all() if not room.closed}
            if len(self._rooms) >= limits.MOST_ROOMS:
                raise Refusal(f"This server has all the {limits.MOST_ROOMS} rooms that it may")
            stored = StoredRoom(
                code=self._unused_code(),
                setup=setup.to_dict(),
                active=self._clock(),
                people={opener: name},
                wins={},
                dealt=0,
                contest=None,
                listed=listed,
            )
            room = self._build_room(stored)
            self._rooms[room.code] = room
        return room

    def _unused_code(self) -> str:
        """Return a random code that no room has."""
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))
            if code not in self._rooms:
                return code

    def find(self, typed_code: str) -> Room:
        """Return the open room with a code, whatever its case and spacing, or raise a `Refusal`."""
        code = "".join(character for character in typed_code if character.isalnum()).upper()
        if len(code) != CODE_LENGTH:
            raise Refusal(f"A room's code is {CODE_LENGTH} letters")
        room = self._rooms.get(code)
        if room is None or room.closed:
            raise Refusal("No room here has that code")
        return room

    def room_of(self, account_id: int) -> Room | None:
        """Return the room that a person is in, if any."""
        for room in self.all():
            if account_id in room:
                return room
        return None

    def name_to_show(self, account_id: int, chosen_name: str) -> str:
        """Return the name that others see, which is the chosen one unless a race has fixed it."""
        for room in self.all():
            if fixed_name := room.fixed_name_of(account_id):
                return fixed_name
        return chosen_name

    def holding_data_of(self, account_id: int) -> list[Room]:
        """Return the rooms that store any data about an account, including rooms that it left."""
        return [room for room in self.all() if account_id in room.ids_with_data]

    def describe_held_games(self, account_id: int) -> str:
        """Return a sentence that names the rooms with a game not yet in an account's history.

        An export would lack those games. The result is "" if there are none.
        """
        rooms = self.holding_data_of(account_id)
        codes = [room.code for room in rooms if room.has_unsaved_game_of(account_id)]
        return held_in_rooms(codes) if codes else ""

    @property
    def unsaved_count(self) -> int:
        """The number of rooms whose latest state couldn't be written."""
        return len(self._files.unsaved)

    def any_unsaved(self, rooms: Iterable[Room]) -> bool:
        """Whether the latest state of any of these rooms couldn't be written."""
        return any(room.code in self._files.unsaved for room in rooms)

    def retry_saving(self) -> None:
        """Try again to write the rooms that couldn't be written."""
        self._files.flush()
