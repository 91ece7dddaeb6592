"""What the SSH server and the bot both keep for a person: a history, quotas and a ranking."""

from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from app.session.accounts import limits
from app.session.accounts.leaderboard import Leaderboards
from app.session.accounts.limits import CHAT_LINES, RateLimiter
from app.session.accounts.quotas import Quotas
from app.session.history.exports import Export
from app.session.play.moves import Event, Guess, SeatMove
from app.session.play.seat import Seat
from app.session.player import Clock, Player
from app.storage.backlog import Backlog
from app.storage.roster import HOST_ID, Roster
from core import GameError, Opponent

COMPUTER_OPPONENTS = tuple(opponent for opponent in Opponent if opponent is not Opponent.FRIEND)

_SPOILED_DAILIES_KEY = "spoiled dailies"


class ExportFile(NamedTuple):
    """An exported history, ready to send."""

    data: bytes
    summary: str
    """Sentences for the player that say what the file holds and what it leaves out."""


class Account:
    """One person's history, processor quotas and leaderboard entries on a server or a bot.

    It isn't thread-safe, so the person's requests must be handled one at a time. A request that
    can't be carried out raises `GameError`.
    """

    def __init__(
        self, id: int, roster: Roster, clock: Clock, quotas: Quotas, unsaved: Backlog | None = None
    ) -> None:
        """Open the account with this id. `roster` is the store of all the server's accounts.

        `unsaved` has any changes to its history that another process couldn't write.
        """
        self.id = id
        self.roster = roster
        self.quotas = quotas
        self.chat_allowance = RateLimiter(CHAT_LINES, lambda: clock().timestamp())
        self.leaderboards = Leaderboards(roster, clock)
        self._clock = clock
        self._open_history(unsaved or Backlog())

    def _open_history(self, unsaved: Backlog) -> None:
        """Open the account's history, and create the objects that depend on it.

        This is called again after `forget`, to start over with an empty history.
        """
        history = self.roster.history(self.id)
        history.add_unsaved(unsaved)
        self.player = Player(history, clock=self._clock, hosted=True)
        self.unsaved_in_visit = Backlog()
        """On a server, what the visitor's own process last said that it couldn't save."""
        self._stored_values = self.player.history.values("settings")
        """What `store_value` has stored, which shares a table with the player's settings."""
        self._last_listing: tuple[int, str, date] | None = None
        """The server's id, display name and day of the latest call of `join_leaderboards`.

        It is kept so that the same listing isn't written twice.
        """

    def limit_stored_bytes(self) -> None:
        """Put an SSH server's limit on the size of the history, unless that is the host's own."""
        if self.id != HOST_ID:
            self.player.history.database.most_bytes = limits.STORED_BYTES

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move at a seat, update the leaderboards, and return the events that resulted.

        If a computer opponent has to answer the move, its time is charged to the account's solver
        quota. This raises `TooBusy` if that quota is used up.
        """
        other_side_moves_next = isinstance(move, Guess) or seat.view.awaits_computer
        uses_solver = other_side_moves_next and plays_against_solver(seat)
        if uses_solver:
            with self.quotas.solver.spending():
                events = seat.submit(move)
        else:
            events = seat.submit(move)

        something_happened = bool(events)
        # A daily isn't ranked if this person may have seen its answer under a deleted account.
        if something_happened and not self.may_know_answer(seat):
            # The view hides an unfinished round's id, which the leaderboards need.
            record = replace(seat.view.record, id=seat.id)
            self.leaderboards.add_round(self.id, record)
        return events

    # Leaderboards

    def join_leaderboards(self, group: int, name: str) -> None:
        """List the account on a group's leaderboards, under a display name.

        A group is a Discord server, or all of an SSH server's visitors. Repeating the call on the
        same day with the same arguments does nothing.
        """
        listing = (group, name, self.player.today)
        if listing != self._last_listing:
            self.leaderboards.add_player(group, self.id, name)
            self._last_listing = listing

    def store_spoiled_dailies(self, day: date) -> None:
        """Store which daily puzzles mustn't be ranked for an account that first plays on `day`.

        A person could see a daily's answer, delete their account, and start a new one. So a daily
        that a deleted account saw on that day is "spoiled" for the new account.
        """
        spoiled_dailies = self.leaderboards.spoiled_dailies(day)
        if spoiled_dailies:
            self.store_value(_SPOILED_DAILIES_KEY, spoiled_dailies)

    def may_know_answer(self, seat: Seat) -> bool:
        """Whether the seat's round is a daily whose answer this person may know already.

        A person could play a daily, delete their account, and play it again with a new account. So
        a daily that a deleted account saw is "spoiled" for newer accounts, and isn't ranked.
        """
        spoiled_dailies = self.stored_value(_SPOILED_DAILIES_KEY) or []
        return seat.id in spoiled_dailies

    # The account's stored data

    def stored_value(self, key: str) -> Any:
        """Return the value that `store_value` stored under a key, or None."""
        return self._stored_values.get(key)

    def store_value(self, key: str, value: object) -> None:
        """Store a JSON-serializable value under a key, unless it is stored there already."""
        if value != self.stored_value(key):
            self._stored_values[key] = value
            # These values share a table with the player's settings.
            self.player.history.save_value("settings", key, value)

    def export(self, *, csv: bool = False, rooms_note: str = "") -> ExportFile:
        """Return the account's history as a JSON file, or as a CSV file if `csv` is set.

        Secrets that the player is still looking for are left out. So are games that are still in
        live rooms. `rooms_note` is a sentence that tells the player of those, or "" for none.

        This raises `GameError` if there is nothing to export or the export quota is used up, and
        `StorageError` if the history can't be read.
        """
        with self.quotas.exports.spending():
            export = Export(self.player, with_live_secrets=False)
            if export.is_empty and rooms_note:
                raise GameError(f"{rooms_note} There is nothing else to export")
            if export.is_empty:
                raise GameError("You haven't finished a round yet, so there is nothing to export")
            text = export.csv() if csv else export.json()
        summary = f"{export.summary(csv=csv)} {rooms_note}".strip()
        return ExportFile(text.encode(errors="replace"), summary)

    def forget(self) -> None:
        """Delete all that is stored about the account, and give it a new, empty history.

        The quotas are kept, because otherwise deleting an account would refill them. This raises
        `StorageError` if the data can't be deleted.
        """
        # A new account mustn't be ranked on dailies whose answers this person has seen.
        self.leaderboards.mark_as_spoiled(self.player.history.dailies())
        self.roster.remove_account(self.id)
        self._open_history(Backlog())


def plays_against_solver(seat: Seat) -> bool:
    """Whether the seat's round is under way against an opponent that needs the solver to move.

    That is a computer opponent in a duel, or the adversary, which changes the secret to dodge each
    guess.
    """
    view = seat.view
    return view.under_way and (view.setup.adversary or view.setup.opponent in COMPUTER_OPPONENTS)
