"""What the SSH server and the bot both keep for a person: a history, quotas and a ranking."""

from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from app.session.accounts.leaderboard import Leaderboards
from app.session.accounts.quotas import Quotas
from app.session.accounts.slow_analysis import SlowAnalysis
from app.session.history.exports import Export
from app.session.play.moves import Event, Guess, SeatMove
from app.session.play.seat import Seat
from app.session.player import Clock, Player
from app.storage.roster import Roster
from core import GameError, Opponent

COMPUTER_OPPONENTS = tuple(opponent for opponent in Opponent if opponent is not Opponent.FRIEND)

_SPOILED_DAILIES_KEY = "spoiled dailies"


class ExportFile(NamedTuple):
    """An exported history, ready to send."""

    data: bytes
    summary: str
    """Whole sentences on what it holds, and on what it leaves out."""


class Account:
    """One person on a server or a bot.

    Their requests must come one at a time. What can't be done raises `GameError`.
    """

    def __init__(self, id: int, roster: Roster, clock: Clock, quotas: Quotas) -> None:
        self.id = id
        self.roster = roster
        self.quotas = quotas
        self.leaderboards = Leaderboards(roster, clock)
        self._clock = clock
        self._open_history()

    def _open_history(self) -> None:
        """Set up all that rests on their history, which starts again once they are forgotten."""
        self.player = Player(self.roster.history(self.id), clock=self._clock, hosted=True)
        self.analysis = SlowAnalysis(self.player, self.quotas.solver)
        self._notes = self.player.history.values("settings")
        self._last_listing: tuple[int, str, date] | None = None

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move within their quota, and enter its round on the leaderboards."""
        gives_up_the_turn = isinstance(move, Guess) or seat.view.awaits_computer
        uses_solver = gives_up_the_turn and plays_against_solver(seat)
        with self.quotas.solver.spending() if uses_solver else nullcontext():
            events = seat.submit(move)
        if events and not self.may_have_seen(seat):
            self.leaderboards.add_round(self.id, replace(seat.view.record, id=seat.id))
        return events

    # Leaderboards

    def join_leaderboards(self, group: int, name: str) -> None:
        """List them on a group's leaderboards, unless that was done today under this name."""
        listing = (group, name, self.player.today)
        if listing != self._last_listing:
            self.leaderboards.add_player(group, self.id, name)
            self._last_listing = listing

    def note_first_round(self, day: date) -> None:
        """Keep a newcomer off the rankings of the dailies that a forgotten player saw that day.

        They may be the same person.
        """
        spoiled_dailies = self.leaderboards.spoiled_dailies(day)
        if spoiled_dailies:
            self.remember(_SPOILED_DAILIES_KEY, spoiled_dailies)

    def may_have_seen(self, seat: Seat) -> bool:
        """Whether somebody saw this daily and was forgotten, before this account's first round."""
        spoiled_dailies = self.recall(_SPOILED_DAILIES_KEY) or []
        return seat.id in spoiled_dailies

    # What is kept of them

    def recall(self, key: str) -> Any:
        """Return the value that `remember` stored under a key, or None."""
        return self._notes.get(key)

    def remember(self, key: str, value: object) -> None:
        """Store a value, which JSON can hold, in their history."""
        if value != self.recall(key):
            self._notes[key] = value
            self.player.history.save_value("settings", key, value)

    def export(self, *, csv: bool = False, held_games: str = "") -> ExportFile:
        """Export all but the secrets that they have yet to find. It raises `StorageError` too.

        `held_games` is a sentence on the games of theirs that are still in rooms.
        """
        with self.quotas.exports.spending():
            export = Export(self.player, with_live_secrets=False)
            if export.is_empty and held_games:
                raise GameError(f"{held_games} There is nothing else to export")
            if export.is_empty:
                raise GameError("You haven't finished a round yet, so there is nothing to export")
            text = export.csv() if csv else export.json()
        summary = f"{export.summary(csv=csv)} {held_games}".strip()
        return ExportFile(text.encode(errors="replace"), summary)

    def forget(self) -> None:
        """Delete all that is stored about them. It raises `StorageError`.

        Their quotas stay as they are, or this would be a way to refill them.
        """
        self.analysis.end()
        self.leaderboards.mark_as_spoiled(self.player.history.dailies())
        self.roster.remove_account(self.id)
        self._open_history()


def plays_against_solver(seat: Seat) -> bool:
    """Whether a round is under way against the computer or the adversary, who take time to move."""
    view = seat.view
    return view.under_way and (view.setup.adversary or view.setup.opponent in COMPUTER_OPPONENTS)
