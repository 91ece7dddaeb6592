"""The bot's view of a Discord user. Each request stands alone, and names its round by id."""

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
    """The Discord user who is making a request, and the server that they are making it in."""

    id: int
    name: str
    server: int | None
    """The id of the Discord server, or None in a direct message."""


class _OpenRound(NamedTuple):
    """A round that is cached between requests, so that each hint follows on from the last."""

    seat: Seat
    hints: Hints


class Member:
    """A Discord user's account, with the operations that the bot performs on their rounds.

    It handles one request at a time. A request that can't be carried out raises `GameError`.
    """

    def __init__(self, account: Account, caller: Caller, chat_games: ChatGames) -> None:
        """Represent one Discord user, whose rounds and settings are kept in `account`."""
        self.account = account
        self.caller = caller
        """Who made the latest request, and in which Discord server."""
        self.chat_games = chat_games
        """The games that are being played by chat messages. All members share this."""
        self._last_opened: _OpenRound | None = None
        """The round that was last asked for, kept so that its hints follow on from each other."""

    @property
    def player(self) -> Player:
        return self.account.player

    # Their rounds

    def deal(self, setup: Setup, *, daily: bool = False, secret: str | None = None) -> Seat:
        """Resume the member's unfinished round of this set-up, or start one, and return its seat.

        With `daily`, the round is today's puzzle. `secret` is the member's own word for a duel, and
        a random one is drawn if it is None.
        """
        _require_playable_in_chat(setup, secret)
        dealer = Dealer(self.player)
        seat = dealer.daily(setup.game, setup) if daily else dealer.resume(setup.game, setup)
        seat.paced = True  # so the computer moves only when asked, within the solver's quota
        if seat.view.choosing:  # a new duel waits for the word that the computer is to find
            seat.submit(Choose(secret))
        return self.begin(seat)

    def begin(self, seat: Seat) -> Seat:
        """Save a newly opened round, make it the member's current one, and return its seat.

        It is saved even without a guess, so that later requests can find it by its id. The member
        is also listed on the leaderboards of the server that they are calling from.
        """
        is_first_round = self.account.stored_value(_CURRENT_ROUND_KEY) is None
        if is_first_round:
            # Somebody could see today's answers, delete their account, and come back as new. So
            # any daily that a deleted account saw today is "spoiled": this one isn't ranked on it.
            self.account.store_spoiled_dailies(seat.view.record.started.date())
        seat.store()
        self.make_current(seat)
        self._join_leaderboards()
        return self.seat_at(seat.id)  # the cached seat, which later requests will get too

    def seat_at(self, round_id: str) -> Seat:
        """Return the member's seat at the round with this id, or raise `GameError`."""
        return self._open_round(round_id).seat

    def _open_round(self, round_id: str) -> _OpenRound:
        """Return the round with this id, from the one-round cache or else from the history."""
        if self._last_opened and self._last_opened.seat.id == round_id:
            return self._last_opened
        record = self.player.history.get(round_id)
        if record is None:
            raise GameError("That round is no longer in your history")
        seat = Seat.at(self.player, record)
        self._last_opened = _OpenRound(seat, Hints(seat))
        return self._last_opened

    def current_seat(self) -> Seat | None:
        """Return the seat of the round that a guess should go to by default, or None.

        This is the round that the member saw last, if it is still under way. Otherwise it is their
        latest unfinished round, ignoring the dailies of earlier days.
        """
        current_round_id = self.account.stored_value(_CURRENT_ROUND_KEY)
        if current_round_id:
            with suppress(GameError):  # the round may no longer be in the history
                seat = self.seat_at(current_round_id)
                if seat.view.under_way:
                    return seat
        todays_daily = daily_number(self.player.today)
        for record in reversed(self.player.history.unfinished()):
            if record.daily is None or record.daily == todays_daily:
                return self.seat_at(record.id)
        return None

    def make_current(self, seat: Seat) -> None:
        """Make the seat's round the default for the member's next guess, if it is under way."""
        if seat.view.under_way:
            self.account.store_value(_CURRENT_ROUND_KEY, seat.id)

    def last_finished_round(self, game: Game | None) -> Record:
        """Return the member's latest finished round of a game, or of any game if that is None.

        This raises `GameError` if there is no such round.
        """
        for record in reversed(self.player.history.finished()):
            if game in (None, record.setup.game):
                return record
        if game:
            raise GameError(f"You haven't finished a round of {game.title()} yet")
        raise GameError("You haven't finished a round yet")

    # What they do

    def submit(self, seat: Seat, move: SeatMove) -> None:
        """Make a move at a seat, and keep the member listed on the server's leaderboards.

        If the move ends a round that is being played in chat messages, that chat game ends too.
        """
        events = self.account.submit(seat, move)
        if not events:  # the game hasn't moved on, as when the player only made a note
            return
        self._join_leaderboards()
        if seat.view.over:
            self.chat_games.end_if_about(self.caller.id, seat.id)

    def next_hint(self, seat: Seat) -> BoardMessage | Advice:
        """Return the next hint for the seat's round, charging the member's solver quota.

        If the quota is used up, this raises `TooBusy`, and the round isn't marked as helped.
        """
        hints = self._open_round(seat.id).hints
        with self.account.quotas.solver.spending(SECONDS_PER_HINT) as stop:
            hint_job = hints.next_hint()  # asking for the job marks the round as helped
            # The job yields better versions of the hint, until it ends or the quota stops it.
            versions = results_until_stopped(hint_job, stop)
            return versions[-1]

    def forget(self) -> None:
        """End the member's chat game and delete all their data. This may raise `StorageError`."""
        self.chat_games.end(self.caller.id)
        self.account.forget()
        self._last_opened = None

    def _join_leaderboards(self) -> None:
        """List the member on the leaderboards of the Discord server that they are in, if any."""
        if self.caller.server is not None:
            self.account.join_leaderboards(self.caller.server, self.caller.name)


def _require_playable_in_chat(setup: Setup, secret: str | None) -> None:
    """Raise `GameError` if the bot can't host a game of this set-up.

    The only contest that it hosts is a duel with the computer, where the two guess in turn. It
    can't host a friend as the opponent, or a match, where each side plays whole rounds. Only in a
    duel may the player give a `secret` of their own.
    """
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
    """A cache of the bot's members, each kept for as long as the pool keeps their account."""

    def __init__(self, pool: PlayerPool) -> None:
        """Start an empty cache of the Discord users who play with the bot."""
        self.pool = pool
        """The accounts, which the pool loads on demand."""
        self.chat_games = ChatGames(pool.roster, pool.utc_now)
        """The games that are being played by chat messages."""
        self._members: dict[int, Member] = {}
        """The members in memory, by Discord user id."""

    def member_for(self, caller: Caller) -> Member:
        """Return the member for a caller, updated with the caller's current name and server."""
        account = self.pool.account(caller.id)
        if caller.id not in self._members:
            self._members[caller.id] = Member(account, caller, self.chat_games)
        member = self._members[caller.id]
        member.caller = caller
        return member

    def unload(self, member_id: int, last_seen: datetime) -> None:
        """Remove an idle member from memory, unless the pool declines to unload their account."""
        self.pool.unload(member_id, last_seen)
        if not self.pool.is_loaded(member_id):
            self._members.pop(member_id, None)
