"""All that an SSH server knows: its visitors' keys and accounts, and its rooms.

Somebody is known by their SSH key. Without one they are a guest, whose account goes when they do.
"""

from secrets import randbits
from threading import Lock

from app.session.accounts import limits
from app.session.accounts.account import Account
from app.session.accounts.player_pool import PlayerPool
from app.session.player import Player
from app.session.rooms.arrival import Arrival
from app.session.rooms.directory import RoomDirectory
from app.storage.rooms import lock_server_folder
from app.storage.roster import HOST_ID
from core import Absence, Refusal
from core.phrases import counted

_ID_BITS = 62  # so that an id fits in SQLite's signed 64-bit integers


class ServerState:
    """The accounts and rooms of one SSH server, which holds an exclusive lock on their folder.

    It is thread-safe. A failure on disk raises `StorageError` or `OSError`.
    """

    def __init__(self, pool: PlayerPool) -> None:
        """Lock the pool's folder, reopen the rooms that were saved in it, and clean up."""
        self.pool = pool
        self._lock = Lock()
        self._folder_lock = lock_server_folder(pool.folder)
        self._ids_by_key = pool.roster.ids_by_key()
        """The account id for the fingerprint of each known SSH key."""
        self.hosts_key: str | None = None
        """The fingerprint of the key whose account is the host's own name and history."""
        self._connected: set[int] = set()
        """The ids of the accounts that are connected now."""
        self.rooms = RoomDirectory(pool.folder, self._player, pool.clock)
        self.rooms.reopen_all([HOST_ID, *self._ids_by_key.values()])
        self.tidy()

    def close(self) -> None:
        """Save the rooms and the histories as far as possible, and release the folder's lock."""
        for room in self.rooms.all():
            room.prepare_for_shutdown()
        self.pool.close()
        self.rooms.retry_saving()  # a last try for any room whose file couldn't be written
        self._folder_lock.close()

    def saving_report(self) -> str:
        """Return a message for the operator: that `close` saved everything, or what it couldn't."""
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
        """Mark a visitor as connected, and return their account, creating it for a newcomer.

        `fingerprint` identifies their SSH key, and is None if they have no key.
        """
        with self._lock:
            account_id = self._id_of_key(fingerprint) or self._enrol(fingerprint)
            self._connected.add(account_id)
            account = self._account(account_id)
        if account_id == HOST_ID:  # their ordinary app may have changed their name
            account.player.settings.follow(account.player.history.values("settings"))
        return account

    def _id_of_key(self, fingerprint: str | None) -> int | None:
        if fingerprint is None:
            return None
        if fingerprint == self.hosts_key:
            return HOST_ID
        return self._ids_by_key.get(fingerprint)

    def _enrol(self, fingerprint: str | None) -> int:
        """Return a new random account id, and link it to the newcomer's SSH key if they have one.

        The key isn't stored if the server has its maximum of keys, so the newcomer is then a guest.
        """
        account_id = randbits(_ID_BITS) + 1  # ids start at 1
        if fingerprint and len(self._ids_by_key) < limits.MOST_KEYS:
            self.pool.roster.add_key(fingerprint, account_id)
            self._ids_by_key[fingerprint] = account_id
        return account_id

    def account_of_key(self, fingerprint: str) -> Account | None:
        """Return the account of the SSH key with this fingerprint, or None if it is unknown."""
        account_id = self._id_of_key(fingerprint)
        return None if account_id is None else self._account(account_id)

    def arrival_of(self, account: Account, *, has_key: bool) -> Arrival:
        """Return what another process needs to open an account."""
        unsaved = account.player.history.unsaved
        unsaved.add(account.unsaved_in_visit)
        return Arrival(
            folder=self.pool.folder,
            account_id=account.id,
            is_guest=self.is_guest(account.id),
            has_key=has_key,
            quotas=account.quotas.levels,
            unsaved=unsaved,
        )

    def is_guest(self, account_id: int) -> bool:
        """Whether an account has no SSH key stored, and so lasts for only one connection."""
        ids_by_key = self._ids_by_key.copy()  # another thread may be adding a key
        return account_id != HOST_ID and account_id not in ids_by_key.values()

    def _account(self, account_id: int) -> Account:
        """Return an account from the pool, with the server's size limit set on its history."""
        account = self.pool.account(account_id)
        account.limit_stored_bytes()
        return account

    def _player(self, account_id: int) -> Player:
        return self._account(account_id).player

    def disconnect(self, account: Account) -> None:
        """Mark a visitor as disconnected.

        A visitor with an SSH key keeps their place in any room. A guest can never be recognized
        again, so their account is deleted.
        """
        try:
            if self.is_guest(account.id):
                self.forget(account, Absence.DISCONNECTED)
            elif room := self.rooms.room_of(account.id):
                room.disconnect(account.id)
        finally:
            self._connected.discard(account.id)

    def forget(self, account: Account, absence: Absence | None = None) -> None:
        """Delete an account, its SSH key, and all the data that rooms hold about it.

        `absence` is the reason shown to an opponent, or None if the person chose to go.
        """
        if account.id == HOST_ID:
            raise Refusal("This is your own history, which the server never deletes")
        for room in self.rooms.holding_data_of(account.id):
            room.forget(account.id, absence)
        account.forget()
        with self._lock:
            self._ids_by_key = {
                key: owner for key, owner in self._ids_by_key.items() if owner != account.id
            }

    # Housework

    def tidy(self) -> None:
        """Do the periodic clean-up of abandoned rooms, idle accounts, old results and guests.

        If the server has its maximum of SSH keys, the keys that never played are deleted too.
        """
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
                    # The pool keeps the account if it has been used since `last_seen`.
                    self.pool.unload(account_id, last_seen)

    def _remove_departed_guests(self) -> None:
        """Delete the histories of disconnected guests, which remain if the server was killed."""
        for account_id in self.pool.roster.ids_with_histories():
            if account_id not in self._connected and self.is_guest(account_id):
                self.pool.roster.remove_account(account_id)

    def _remove_key_if_unused(self, fingerprint: str) -> None:
        """Delete an SSH key and its account, if the account is not loaded and has no games.

        This keeps unused keys from permanently taking up the server's limited number of keys.
        """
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
