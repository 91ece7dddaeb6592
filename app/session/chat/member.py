"""A Discord user, who comes and goes between requests and names their rounds by ids."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from app.session.accounts.account import COMPUTER_OPPONENTS, Account
from app.session.accounts.player_pool import PlayerPool
from app.session.accounts.quotas import SECONDS_PER_HINT, results_until_stopped
from app.session.chat.chat_games import ChatGames
from app.session.coach.hints import Hints
from app.session.play.dealer import Dealer
from app.session.play.moves import Choose, SeatMove
from app.session.play.seat import Seat
from app.session.player import Player
from app.text.remark import BoardMessage
from core import Advice, Game, GameError, Record, Setup, daily_number
from core.games.listing import games_with_duels, titles

_CURRENT_ROUND_KEY = "round in hand"


class Caller(NamedTuple):
    """Who makes a request, and from where."""

    id: int
    name: str
    server: int | None
    """The id of the Discord server, or None in a direct message."""


class _OpenRound(NamedTuple):
    """A round that stays in memory between requests, so that its hints go on where they were."""

    seat: Seat
    hints: Hints


class Member:
    """An account as the bot uses it, one request at a time.

    What can't be done raises `GameError`.
    """

    def __init__(self, account: Account, caller: Caller, chat_games: ChatGames) -> None:
        self.account = account
        self.caller = caller
        self.chat_games = chat_games
        self._last_opened: _OpenRound | None = None

    @property
    def player(self) -> Player:
        return self.account.player

    # Their rounds

    def deal(self, setup: Setup, *, daily: bool = False, secret: str | None = None) -> Seat:
        """Return a seat at their unfinished round of this set-up, or else at a new one.

        The `secret` is their own, for a duel.
        """
        _require_playable_in_chat(setup, secret)
        dealer = Dealer(self.player)
        seat = dealer.daily(setup.game, setup) if daily else dealer.resume(setup.game, setup)
        seat.paced = True  # the computer's first guess waits for the solver's quota
        if seat.view.choosing:
            seat.submit(Choose(secret))
        return self.begin(seat)

    def begin(self, seat: Seat) -> Seat:
        """Store a round before any guess, so that its id finds it, and make it the current one."""
        is_first_round = self.account.recall(_CURRENT_ROUND_KEY) is None
        if is_first_round:
            self.account.note_first_round(seat.view.record.started.date())
        seat.store()
        self.make_current(seat)
        self._join_leaderboards()
        return self.seat_at(seat.id)

    def seat_at(self, round_id: str) -> Seat:
        """Return their seat at the round with this id."""
        return self._open(round_id).seat

    def _open(self, round_id: str) -> _OpenRound:
        """Load a round from their history, unless it is the one that was opened last."""
        if self._last_opened and self._last_opened.seat.id == round_id:
            return self._last_opened
        record = self.player.history.get(round_id)
        if record is None:
            raise GameError("That round is no longer in your history")
        seat = Seat.at(self.player, record)
        self._last_opened = _OpenRound(seat, Hints(seat))
        return self._last_opened

    def current_seat(self) -> Seat | None:
        """Return the seat for a guess that names no round.

        It is at the round that they saw last or, if that is over, the last that they left open.
        An earlier day's daily is passed over.
        """
        with suppress(GameError):
            seat = self.seat_at(self.account.recall(_CURRENT_ROUND_KEY) or "")
            if seat.view.under_way:
                return seat
        todays_daily = daily_number(self.player.today)
        for record in reversed(self.player.history.unfinished()):
            if record.daily in (None, todays_daily):
                return self.seat_at(record.id)
        return None

    def make_current(self, seat: Seat) -> None:
        """Have their next guess go to this round, if it is under way."""
        if seat.view.under_way:
            self.account.remember(_CURRENT_ROUND_KEY, seat.id)

    def last_finished_round(self, game: Game | None) -> Record:
        """Return the last round that they finished, of one game or of any."""
        for record in reversed(self.player.history.finished()):
            if game in (None, record.setup.game):
                return record
        if game:
            raise GameError(f"You haven't finished a round of {game.title()} yet")
        raise GameError("You haven't finished a round yet")

    # What they do

    def submit(self, seat: Seat, move: SeatMove) -> None:
        """Make a move. If it ends a round that they played by chatting, end the chat game too."""
        events = self.account.submit(seat, move)
        if not events:
            return
        self._join_leaderboards()
        if seat.view.over:
            self.chat_games.end_if_about(self.caller.id, seat.id)

    def next_hint(self, seat: Seat) -> BoardMessage | Advice:
        """Return a round's next hint. One that the quota refuses doesn't count as help."""
        hints = self._open(seat.id).hints
        with self.account.quotas.solver.spending(SECONDS_PER_HINT) as stop:
            return results_until_stopped(hints.next_hint(), stop)[-1]

    def forget(self) -> None:
        """Delete all that is stored about them. It raises `StorageError`."""
        self.chat_games.end(self.caller.id)
        self.account.forget()
        self._last_opened = None

    def _join_leaderboards(self) -> None:
        """List them on the leaderboards of the server that they are calling from, if any."""
        if self.caller.server is not None:
            self.account.join_leaderboards(self.caller.server, self.caller.name)


def _require_playable_in_chat(setup: Setup, secret: str | None) -> None:
    """Raise a `GameError` for a game that needs a terminal, or a secret that has no use."""
    if setup.opponent and setup.opponent not in COMPUTER_OPPONENTS:
        raise GameError("A duel with a friend needs one keyboard for the two of you")
    duel_games = titles(games_with_duels(), "or")
    if setup.is_match:
        game = setup.game.title()
        raise GameError(
            f"{game}'s matches are for the terminal. Here, only {duel_games} has a duel"
        )
    if secret and not setup.opponent:
        raise GameError(f"A secret of your own is for a {duel_games} duel: choose an opponent too")


class Members:
    """The bot's members. Each is in memory for as long as their account is."""

    def __init__(self, pool: PlayerPool) -> None:
        self.pool = pool
        self.chat_games = ChatGames(pool.roster, pool.utc_now)
        self._members: dict[int, Member] = {}

    def member_for(self, caller: Caller) -> Member:
        """Return the member who is making a request, with its name and server as theirs."""
        account = self.pool.account(caller.id)
        if caller.id not in self._members:
            self._members[caller.id] = Member(account, caller, self.chat_games)
        member = self._members[caller.id]
        member.caller = caller
        return member

    def unload(self, member_id: int, last_seen: datetime) -> None:
        """Take an idle member out of memory, if the pool lets their account go."""
        self.pool.unload(member_id, last_seen)
        if not self.pool.is_loaded(member_id):
            self._members.pop(member_id, None)
