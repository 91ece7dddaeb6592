"""One of a pool's players, who comes and goes between requests and names rounds by their ids."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from app.session.coach.hints import Hints
from app.session.history.exports import Export
from app.session.hosting.chat_games import ChatGames
from app.session.hosting.leaderboard import Leaderboards
from app.session.hosting.solver_quota import PER_HINT, SolverQuota, until_stopped
from app.session.play.dealer import Dealer
from app.session.play.duel import DuelPlay
from app.session.play.sitting import Play
from app.session.player import Clock, Player
from app.storage.roster import Roster
from core import Advice, Game, GameError, Opponent, Record, Setup, daily_number

OPPONENTS = tuple(opponent for opponent in Opponent if opponent is not Opponent.FRIEND)
"""A duel with a friend takes two people at one keyboard."""
_IN_HAND, _SPOILED = "round in hand", "spoiled dailies"


class Caller(NamedTuple):
    """Who makes a request, and from where."""

    id: int
    name: str
    server: int | None


class Member:
    """Their requests must come one at a time. What can't be done raises `GameError`."""

    def __init__(
        self,
        caller: Caller,
        roster: Roster,
        clock: Clock,
        chat_games: ChatGames,
        quota: SolverQuota,
    ) -> None:
        self.caller, self.roster, self.chat_games, self.quota = caller, roster, chat_games, quota
        self.leaderboards = Leaderboards(roster, clock)
        self._start_afresh(clock)

    def _start_afresh(self, clock: Clock) -> None:
        self.player = Player(self.roster.history(self.caller.id), clock=clock)
        self._open: tuple[Play, Hints] | None = None
        self._signed: object = None
        self._memos = self.player.history.values("settings")

    # Their rounds

    def deal(self, setup: Setup, *, daily: bool = False, secret: str | None = None) -> Play:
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
        play = dealer.daily(setup.game, setup) if daily else dealer.resume(setup.game, setup)
        if isinstance(play, DuelPlay) and play.choosing is not None:
            play.choose(secret)
        return self.take_up(play)

    def take_up(self, play: Play) -> Play:
        """Stored before any guess, so that its id finds it again."""
        if self.recall(_IN_HAND) is None:
            # This is their first round, so they may be somebody who has just been forgotten.
            self.remember(_SPOILED, self.leaderboards.spoiled(play.record.started.date()) or None)
        self.player.save(play.record)
        self.hold(play)
        self._sign_in()
        return self.round(play.record.id)

    def round(self, id: str) -> Play:
        return self._opened(id)[0]

    def _opened(self, id: str) -> tuple[Play, Hints]:
        """The last one is kept, for how far its hints have got."""
        if self._open is None or self._open[0].record.id != id:
            if (record := self.player.history.get(id)) is None:
                raise GameError("That round is no longer in your history")
            play = DuelPlay(self.player, record) if record.rival else Play(self.player, record)
            self._open = play, Hints(play)
        return self._open

    @property
    def in_hand(self) -> Play | None:
        """The round for a guess that names none: the last shown, or else the last left open."""
        with suppress(GameError):
            if (play := self.round(self.recall(_IN_HAND) or "")).under_way:
                return play
        today = daily_number(self.player.today)
        for record in reversed(self.player.history.unfinished()):
            if record.daily in (None, today):
                return self.round(record.id)
        return None

    def hold(self, play: Play) -> None:
        if play.under_way:
            self.remember(_IN_HAND, play.record.id)

    def latest(self, game: Game | None) -> Record:
        """The last round that they finished."""
        for record in reversed(self.player.history.finished()):
            if game in (None, record.setup.game):
                return record
        raise GameError(f"You haven't finished a round{f' of {game.title()}' if game else ''} yet")

    # Moves

    def guess(self, play: Play, text: str) -> None:
        self._move(play, lambda: play.guess(text))

    def give_up(self, play: Play) -> None:
        play.give_up()
        self._moved(play.record)

    def catch_up(self, play: Play) -> None:
        """The computer may be due to guess: it opens every other duel."""
        if isinstance(play, DuelPlay) and play.computer_to_play:
            self._move(play, lambda: None)

    def _move(self, play: Play, move: Callable[[], object]) -> None:
        if needs_solver(play):
            with self.quota.spending():
                move()
                if isinstance(play, DuelPlay):
                    play.let_computer_play()
        else:
            move()
        self._sign_in()
        self._moved(play.record)

    def _moved(self, record: Record) -> None:
        if record.over:
            self.chat_games.end_about(self.caller.id, record.id)
        if not self.may_have_seen(record):
            self.leaderboards.enter(self.caller.id, record)

    def may_have_seen(self, record: Record) -> bool:
        """Whether somebody saw this daily and was forgotten, before their own first round."""
        return record.id in (self.recall(_SPOILED) or ())

    def hint(self, play: Play) -> str | Advice:
        """The next step. One that the quota refuses doesn't count as help."""
        _, hints = self._opened(play.record.id)
        with self.quota.spending(PER_HINT) as stop:
            return until_stopped(hints.climb(), stop)[-1]

    def _sign_in(self) -> None:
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

    def export(self) -> Export:
        """Without the rounds under way, since the file would give their secrets away."""
        export = Export(self.player)
        export.records = [record for record in export.records if record.over]
        if not export.records:
            raise GameError("You haven't finished a round yet, so there is nothing to export")
        return export

    def forget(self) -> None:
        """All but their quota, which this mustn't renew. Raises `StorageError`."""
        self.leaderboards.spoil(self.player.history.dailies())
        self.chat_games.end(self.caller.id)
        self.roster.remove_member(self.caller.id)
        self._start_afresh(self.player.clock)


def needs_solver(play: Play) -> bool:
    """Whether a move makes the other side think."""
    setup = play.record.setup
    return play.under_way and (setup.adversary or setup.opponent is not None)
