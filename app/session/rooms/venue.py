"""A server's players and rooms. Somebody is known by their key, and without one is a guest."""

import logging
from secrets import choice, randbits
from threading import Lock

from app.session.accounts import limits
from app.session.accounts.member import Caller, Member
from app.session.accounts.player_pool import PlayerPool
from app.session.player import Player
from app.session.rooms.room import Room
from app.session.work import Situation, never
from app.storage.rooms import RoomFiles, StoredRoom, claim
from app.text.friends import held_in_rooms
from app.words.library import Library
from core import Absence, Board, Game, GameError, Refusal, Setup, Vocabulary
from core.phrases import counted

CODE_LENGTH = 4
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # with no vowel, a code spells no word
HERE = 0
"""A leaderboard belongs to a server, and this pool has only one."""


def warm_up() -> None:
    """Builds the coach's tables for the usual race, which every first finisher would wait for."""
    rules = Library().rules(setup := Setup(Game.WORDLE))
    Situation((Board(rules),), setup.tries, Vocabulary.EVERYDAY).best(never)


class Venue:
    """Any thread may use it. Whatever fails on disk raises `StorageError` or `OSError`."""

    def __init__(self, pool: PlayerPool) -> None:
        self.pool, self._lock = pool, Lock()
        self._claim = claim(pool.folder)
        self._files, self._keys = RoomFiles(pool.folder), pool.roster.keys()
        self._present: set[int] = set()
        self._rooms: dict[str, Room] = {}
        for stored in self._files.read():
            try:
                room = self._room(stored)
                for guest in room.members - set(self._keys.values()):
                    room.forget(guest, Absence.DISCONNECTED)
                room.resume()
                self._rooms[stored.code] = room
            except (GameError, LookupError, ValueError) as error:
                logging.getLogger(__name__).error("can't reopen room %s: %r", stored.code, error)
        self.tidy()

    def close(self) -> None:
        for room in self._rooms.copy().values():
            room.stop()
        self.pool.close()
        self._files.flush()
        self._claim.close()

    def what_was_saved(self) -> str:
        """Tell the host, once the venue is closed, whether anything was lost."""
        if rooms := len(self._files.unsaved):
            lost = f"The latest moves in {counted(rooms, 'room')} couldn't be saved."
            return f"{self.pool.what_was_lost()} {lost}".strip()
        saved = "Every round is saved, and the rooms reopen with the server."
        return self.pool.what_was_lost() or saved

    def any_unsaved(self, rooms: list[Room]) -> bool:
        return any(room.code in self._files.unsaved for room in rooms)

    # People

    def admit(self, fingerprint: str | None) -> Member:
        """A new key is a guest's, too, once the server keeps as many histories as it may."""
        with self._lock:
            id = self._keys.get(fingerprint or "") or randbits(62) + 1
            if fingerprint and fingerprint not in self._keys and len(self._keys) < limits.MOST_KEYS:
                self.pool.roster.add_key(fingerprint, id)
                self._keys[fingerprint] = id
            self._present.add(id)
            return self._member(id)

    def known(self, fingerprint: str | None) -> Member | None:
        member = self._keys.get(fingerprint or "")
        return None if member is None else self._member(member)

    def is_guest(self, id: int) -> bool:
        return id not in self._keys.copy().values()

    def _member(self, id: int) -> Member:
        """A guest is on no leaderboard, since they could play a daily until they won it."""
        known, server = self.pool.present(id), None if self.is_guest(id) else HERE
        member = self.pool.member(known.caller if known else Caller(id, "", server))
        member.player.history.database.most_bytes = limits.STORED_BYTES
        return member

    def _player(self, id: int) -> Player:
        return self._member(id).player

    def see_off(self, member: Member) -> None:
        """Nobody can come back as a guest, so all that is theirs goes."""
        id = member.caller.id
        try:
            if self.is_guest(id):
                self.forget(member, Absence.DISCONNECTED)
            elif room := self.room_of(id):
                room.listen(id, None)
        finally:
            self._present.discard(id)

    def forget(self, member: Member, absence: Absence | None = None) -> None:
        id = member.caller.id
        for room in self.rooms_holding(id):
            room.forget(id, absence)
        member.forget()
        with self._lock:
            self._keys = {key: other for key, other in self._keys.items() if other != id}

    # Rooms

    def room_of(self, id: int) -> Room | None:
        return next((room for room in self._rooms.copy().values() if id in room), None)

    def rooms_holding(self, id: int) -> list[Room]:
        """The rooms that have anything of theirs, even if they have left."""
        return [room for room in self._rooms.copy().values() if id in room.members]

    def held_games(self, id: int) -> str:
        """Says which rooms have a game of theirs that an export would lack, if any do."""
        rooms = self.rooms_holding(id)
        codes = [room.code for room in rooms if room.holds_game_of(id)]
        return held_in_rooms(codes) if codes else ""

    def find(self, code: str) -> Room:
        code = "".join(filter(str.isalnum, code)).upper()
        if len(code) != CODE_LENGTH:
            raise Refusal(f"A room's code is {CODE_LENGTH} letters")
        if not (room := self._rooms.get(code)) or room.closed:
            raise Refusal("No room here has that code")
        return room

    def open(self, setup: Setup, id: int, name: str) -> Room:
        with self._lock:
            self._rooms = {code: room for code, room in self._rooms.items() if not room.closed}
            if len(self._rooms) >= limits.MOST_ROOMS:
                raise Refusal(f"This server has all the {limits.MOST_ROOMS} rooms that it may")
            codes = iter(lambda: "".join(choice(_CODE_LETTERS) for _ in range(CODE_LENGTH)), "")
            code = next(code for code in codes if code not in self._rooms)
            stored = StoredRoom(code, setup.to_dict(), self.pool.clock(), {id: name}, {}, 0, None)
            self._rooms[code] = room = self._room(stored)
        return room

    def _room(self, stored: StoredRoom) -> Room:
        return Room(stored, self._files, self._player, self.pool.clock)

    # Housework

    def tidy(self) -> None:
        """Now and then: old rooms, idle players, old scores, and what guests have left behind."""
        for room in self._rooms.copy().values():
            room.lapse()
            room.release_rounds()
        for id, seen in self.pool.idle().items():
            with self._lock:
                if id not in self._present and not self.room_of(id):
                    self.pool.drop(id, seen)
        self.pool.clear_out()
        for id in self.pool.roster.homes():
            if id not in self._present and self.is_guest(id):
                self.pool.roster.remove_member(id)
        if len(self._keys) >= limits.MOST_KEYS:
            for fingerprint in self._keys.copy():
                self._free_if_unused(fingerprint)

    def _free_if_unused(self, fingerprint: str) -> None:
        """So that keys which only looked in can't fill the server for good."""
        with self._lock:
            id, roster = self._keys.get(fingerprint), self.pool.roster
            if id is None or self.pool.is_present(id) or roster.history(id).has_games:
                return
            # A room may hold their only game, until its race is over.
            if not self.rooms_holding(id):
                roster.remove_member(id)
                del self._keys[fingerprint]
