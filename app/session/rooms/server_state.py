"""All that an SSH server knows: its visitors' keys and accounts, and its rooms.

Somebody is known by their SSH key. Without one they are a guest, whose account goes when they do.
"""

from secrets import randbits
from threading import Lock

from app.session.accounts import limits
from app.session.accounts.account import Account
from app.session.accounts.player_pool import PlayerPool
from app.session.player import Player
from app.session.rooms.directory import RoomDirectory
from app.session.work import Situation, never
from app.storage.rooms import claim
from app.words.library import Library
from core import Absence, Board, Setup, Vocabulary
from core.games.setup import DEFAULT_GAME
from core.phrases import counted

_ID_BITS = 62  # so that an id fits SQLite's signed 64-bit integers


def warm_up() -> None:
    """Build the coach's tables for the usual race, which its first finisher would wait for."""
    setup = Setup(DEFAULT_GAME)
    empty_board = Board(Library().rules(setup))
    Situation((empty_board,), setup.tries, Vocabulary.EVERYDAY).best(never)


class ServerState:
    """The accounts and rooms of one SSH server, which has their folder to itself.

    Any thread may use it. Whatever fails on disk raises `StorageError` or `OSError`.
    """

    def __init__(self, pool: PlayerPool) -> None:
        self.pool = pool
        self._lock = Lock()
        self._folder_lock = claim(pool.folder)
        self._ids_by_key = pool.roster.keys()
        self._connected: set[int] = set()
        self.rooms = RoomDirectory(pool.folder, self._player, pool.clock)
        self.rooms.reopen_all(self._ids_by_key.values())
        self.tidy()

    def close(self) -> None:
        """Save all that can be saved, and let go of the folder."""
        for room in self.rooms.all():
            room.prepare_for_shutdown()
        self.pool.close()
        self.rooms.retry_saving()
        self._folder_lock.close()

    def what_was_saved(self) -> str:
        """Return a sentence or two for the host on whether `close` lost anything."""
        losses = []
        if lost_games := self.pool.what_was_lost():
            losses.append(lost_games)
        if self.rooms.unsaved_count:
            rooms = counted(self.rooms.unsaved_count, "room")
            losses.append(f"The latest moves in {rooms} couldn't be saved.")
        if losses:
            return " ".join(losses)
        return "Every round is saved, and the rooms reopen with the server."

    # People

    def connect(self, fingerprint: str | None) -> Account:
        """Return the account of somebody who has just connected, with this key or without one."""
        with self._lock:
            if fingerprint in self._ids_by_key:
                account_id = self._ids_by_key[fingerprint]
            else:
                account_id = self._enrol(fingerprint)
            self._connected.add(account_id)
            return self._account(account_id)

    def _enrol(self, fingerprint: str | None) -> int:
        """Return a new id, and store the newcomer's key if they have one and there is room."""
        account_id = randbits(_ID_BITS) + 1
        if fingerprint and len(self._ids_by_key) < limits.MOST_KEYS:
            self.pool.roster.add_key(fingerprint, account_id)
            self._ids_by_key[fingerprint] = account_id
        return account_id

    def account_of_key(self, fingerprint: str) -> Account | None:
        """Return a key's account, if it has one here."""
        account_id = self._ids_by_key.get(fingerprint)
        return None if account_id is None else self._account(account_id)

    def is_guest(self, account_id: int) -> bool:
        """Whether no key leads to an account."""
        return account_id not in self._ids_by_key.copy().values()

    def _account(self, account_id: int) -> Account:
        """Return an account, whose history is held to the server's limit."""
        account = self.pool.account(account_id)
        account.player.history.database.most_bytes = limits.STORED_BYTES
        return account

    def _player(self, account_id: int) -> Player:
        return self._account(account_id).player

    def disconnect(self, account: Account) -> None:
        """Note that somebody has gone. A guest can't come back, and so is forgotten."""
        try:
            if self.is_guest(account.id):
                self.forget(account, Absence.DISCONNECTED)
            elif room := self.rooms.room_of(account.id):
                room.disconnect(account.id)
        finally:
            self._connected.discard(account.id)

    def forget(self, account: Account, absence: Absence | None = None) -> None:
        """Delete an account, its key, and all that the rooms have of it."""
        for room in self.rooms.holding_data_of(account.id):
            room.forget(account.id, absence)
        account.forget()
        with self._lock:
            self._ids_by_key = {
                key: owner for key, owner in self._ids_by_key.items() if owner != account.id
            }

    # Housework

    def tidy(self) -> None:
        """Clear away old rooms, idle accounts, old results, and what guests have left behind."""
        for room in self.rooms.all():
            room.close_if_abandoned()
            room.time_out_absentees()
        self._unload_idle_accounts()
        self.pool.remove_expired()
        self._remove_departed_guests()
        if len(self._ids_by_key) >= limits.MOST_KEYS:
            for fingerprint in list(self._ids_by_key):
                self._remove_key_if_unused(fingerprint)

    def _unload_idle_accounts(self) -> None:
        """Take out of memory the idle accounts that are neither connected nor in a room."""
        for account_id, last_seen in self.pool.idle_accounts().items():
            with self._lock:
                if account_id not in self._connected and not self.rooms.room_of(account_id):
                    self.pool.unload(account_id, last_seen)

    def _remove_departed_guests(self) -> None:
        """Delete the histories of guests who aren't connected, which a kill can leave behind."""
        for account_id in self.pool.roster.ids_with_histories():
            if account_id not in self._connected and self.is_guest(account_id):
                self.pool.roster.remove_account(account_id)

    def _remove_key_if_unused(self, fingerprint: str) -> None:
        """Delete a key that never played, so that such keys can't fill the server for good."""
        roster = self.pool.roster
        with self._lock:
            account_id = self._ids_by_key.get(fingerprint)
            if account_id is None or self.pool.is_loaded(account_id):
                return
            if roster.history(account_id).has_games:
                return
            if self.rooms.holding_data_of(account_id):  # a race may hold their only game
                return
            roster.remove_account(account_id)
            del self._ids_by_key[fingerprint]
