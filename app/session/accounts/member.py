"""One of a pool's players, who comes and goes between requests and names rounds by their ids."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from app.session.accounts.chat_games import ChatGames
from app.session.accounts.leaderboard import Leaderboards
from app.session.accounts.quotas import PER_HINT, Quotas, until_stopped
from app.session.accounts.slow_analysis import SlowAnalysis
from app.session.coach.hints import Hints
from app.session.history.exports import Export
from app.session.play.dealer import Dealer
from app.session.play.moves import Choose, Event, Guess, SeatMove
from app.session.play.seat import Seat
from app.session.player import Clock, Player
from app.storage.roster import Roster
from app.text.remark import BoardMessage
from core import Advice, Game, GameError, Opponent, Record, Setup, daily_number

OPPONENTS = tuple(opponent for opponent in Opponent if opponent is not Opponent.FRIEND)
"""A duel with a friend takes two people at one keyboard."""
_IN_HAND, _SPOILED = "round in hand", "spoiled dailies"


class Caller(NamedTuple):
    """Who makes a request, and from where."""

    id: int
    name: str
    server: int | None


class ExportFile(NamedTuple):
    data: bytes
    summary: str
    """Whole sentences on what it holds, and on what it leaves out."""


class Member:
    """Their requests must come one at a time. What can't be done raises `GameError`."""

    def __init__(
        self,
        caller: Caller,
        roster: Roster,
        clock: Clock,
        chat_games: ChatGames,
        quotas: Quotas,
    ) -> None:
        self.caller = caller
        self.roster = roster
        self.chat_games = chat_games
        self.quotas = quotas
        self.leaderboards = Leaderboards(roster, clock)
        self._start_afresh(clock)

    def _start_afresh(self, clock: Clock) -> None:
        self.player = Player(self.roster.history(self.caller.id), clock=clock, hosted=True)
        self.analysis = SlowAnalysis(self.player, self.quotas.solver)
        self._open: tuple[Seat, Hints] | None = None
        self._signed: object = None
        self._memos = self.player.history.values("settings")

    # Their rounds

    def deal(self, setup: Setup, *, daily: bool = False, secret: str | None = None) -> Seat:
        """An unfinished round comes before a new one. The `secret` is their own, for a duel."""
        if setup.opponent not in (None, *OPPONENTS):
            raise GameError("A duel with a friend needs one keyboard for the two of you")
        if setup.is_match:
            raise GameError(
                "Mastermind's matches are for the terminal. Here, only Jotto has a duel"
            )
        if secret and not setup.opponent:
            raise GameError("A secret of your own is for a Jotto duel: choose an opponent too")
        dealer = Dealer(self.player)
        seat = dealer.daily(setup.game, setup) if daily else dealer.resume(setup.game, setup)
        seat.paced = True  # the computer's first guess waits for the solver's quota
        if seat.view.choosing:
            seat.submit(Choose(secret))
        return self.take_up(seat)

    def take_up(self, seat: Seat) -> Seat:
        """Stored before any guess, so that its id finds it again."""
        if self.recall(_IN_HAND) is None:
            # This is their first round, so they may be somebody who has just been forgotten.
            day = seat.view.record.started.date()
            self.remember(_SPOILED, self.leaderboards.spoiled(day) or None)
        seat.keep()
        self.hold(seat)
        self.sign_in()
        return self.round(seat.id)

    def round(self, id: str) -> Seat:
        return self._opened(id)[0]

    def _opened(self, id: str) -> tuple[Seat, Hints]:
        """The last one is kept, for how far its hints have got."""
        if self._open is None or self._open[0].id != id:
            if (record := self.player.history.get(id)) is None:
                raise GameError("That round is no longer in your history")
            self._open = (seat := Seat.at(self.player, record)), Hints(seat)
        return self._open

    @property
    def in_hand(self) -> Seat | None:
        """The round for a guess that names none: the last shown, or else the last left open."""
        with suppress(GameError):
            if (seat := self.round(self.recall(_IN_HAND) or "")).view.under_way:
                return seat
        today = daily_number(self.player.today)
        for record in reversed(self.player.history.unfinished()):
            if record.daily in (None, today):
                return self.round(record.id)
        return None

    def hold(self, seat: Seat) -> None:
        if seat.view.under_way:
            self.remember(_IN_HAND, seat.id)

    def latest(self, game: Game | None) -> Record:
        """The last round that they finished."""
        for record in reversed(self.player.history.finished()):
            if game in (None, record.setup.game):
                return record
        raise GameError(f"You haven't finished a round{f' of {game.title()}' if game else ''} yet")

    # Moves

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Within their quota, and onto the leaderboards."""
        thinks = needs_solver(seat) and (isinstance(move, Guess) or seat.view.awaits_computer)
        with self.quotas.solver.spending() if thinks else nullcontext():
            events = seat.submit(move)
        if not events:
            return events
        self.sign_in()
        if seat.view.over:
            self.chat_games.end_about(self.caller.id, seat.id)
        if not self.may_have_seen(seat):
            self.leaderboards.enter(self.caller.id, replace(seat.view.record, id=seat.id))
        return events

    def may_have_seen(self, seat: Seat) -> bool:
        """Whether somebody saw this daily and was forgotten, before their own first round."""
        return seat.id in (self.recall(_SPOILED) or ())

    def hint(self, seat: Seat) -> BoardMessage | Advice:
        """The next step. One that the quota refuses doesn't count as help."""
        _, hints = self._opened(seat.id)
        with self.quotas.solver.spending(PER_HINT) as stop:
            return until_stopped(hints.climb(), stop)[-1]

    def sign_in(self) -> None:
        id, name, server = self.caller
        visit = self.caller, self.player.today
        if server is not None and visit != self._signed:
            self.leaderboards.sign_in(server, id, name)
            self._signed = visit

    # What is kept of them

    def recall(self, name: str) -> Any:
        return self._memos.get(name)

    def remember(self, name: str, value: Any) -> None:
        if value != self.recall(name):
            self._memos[name] = value
            self.player.history.save_value("settings", name, value)

    def export(self, *, csv: bool = False, held_games: str = "") -> ExportFile:
        """Export all but the secrets that they have yet to find. Raises `StorageError` too.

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
        """All but their quota, which this mustn't renew. Raises `StorageError`."""
        self.analysis.end()
        self.leaderboards.spoil(self.player.history.dailies())
        self.chat_games.end(self.caller.id)
        self.roster.remove_member(self.caller.id)
        self._start_afresh(self.player.clock)


def needs_solver(seat: Seat) -> bool:
    """Whether a guess makes the other side think."""
    view = seat.view
    return view.under_way and (view.setup.adversary or view.setup.opponent in OPPONENTS)
