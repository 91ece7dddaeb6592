"""A round outside a server's rooms: the computer's turns, and the ways on to the next round."""

from app.session.accounts.quotas import TooBusy
from app.session.play.any_seat import AnySeat
from app.session.play.moves import Event, Guess, SeatMove, Wait
from app.session.play.seat import Seat
from app.text.rounds import greeting
from app.tui.screens.play import PlayScreen, area_type_for
from app.tui.screens.play_keys import local_actions
from core import GameError, Opponent
from core.history.reply_code import ReplyCode
from core.phrases import counted, listed

_COMPUTER_PAUSE_SECONDS = 0.7  # between the computer's guesses, when it makes several
_RETRY_SECONDS = 10  # before the computer's turn is tried again, if the server was too busy
_COUNTDOWN_SECONDS = 20  # between updates of the time until the next daily
_LONG_MESSAGE_SECONDS = 20  # for a pop-up with a message too long for the message line


class LocalPlayScreen(PlayScreen):
    """A round played alone, against the computer, or with a friend at the same keyboard."""

    def __init__(self, seat: Seat, message: str = "") -> None:
        super().__init__(seat, area_type_for(seat.view))
        self._opening_message = message

    @property
    def seat(self) -> Seat:
        seat = super().seat
        assert isinstance(seat, Seat), "only a room's round is in another process"
        return seat

    def open_seat(self, seat: AnySeat) -> None:
        super().open_seat(seat)
        assert isinstance(seat, Seat), "only a room's round is in another process"
        seat.paced = True  # the computer moves only when this screen asks it to

    def send(self, move: SeatMove) -> list[Event]:
        """Make a move through the app, which on a server charges it to the visitor's quota."""
        return self.navigator.submit(self.seat, move)

    def on_mount(self) -> None:
        self._countdown = self.set_interval(_COUNTDOWN_SECONDS, self.redraw, pause=True)
        self._begin_round(self._opening_message)

    def _begin_round(self, message: str = "") -> None:
        """Draw a newly opened round, let the computer move, and show `message` or else a greeting.

        A `message` that is too wide for the screen is also shown as a pop-up.
        """
        self.redraw()
        if self.view.record.setup.opponent is Opponent.EXPERT:
            self.start_work("secret", self.seat.secret_preparation, lambda _result: None)
        self._start_computers_turn()
        self.say(message or self._default_message())
        if len(message) > self.app.size.width:
            self.notify(message, severity="warning", timeout=_LONG_MESSAGE_SECONDS, markup=False)

    def _default_message(self) -> str:
        """Return the round's greeting, or else a count of other unfinished rounds, or else ""."""
        first_seat = self.seat.seats_at_keyboard[0]
        text = greeting(first_seat.view.record, self.player.today)
        if text:
            return text
        others = [other for other in self.dealer.unfinished(self.game) if other.id != self.seat.id]
        if others:
            return f"{counted(len(others), 'unfinished round')} kept for later"
        return ""

    # What it adds to any round's screen

    def actions_on_offer(self) -> set[str]:
        return super().actions_on_offer() | local_actions(self.view)

    def redraw(self) -> None:
        """Redraw the round and, once it is over, start analysing it in the background.

        A finished daily is also redrawn on a timer, to update its countdown to the next daily.
        """
        super().redraw()
        if self.navigator.analysing:  # an option of the app, which allows background analysis
            # This works out the round's par, cost and luck. It does nothing until the round ends.
            self.area.side.start_ledger(self.start_work)
        if self.view.over and self.view.record.daily is not None:
            self._countdown.resume()
        else:
            self._countdown.pause()

    def say(self, text: str = "", ink: str = "muted", rows: frozenset[int] = frozenset()) -> None:
        """Show text on the message line.

        With no text, a finished round offers to compare with any friends who have sent their games.
        """
        if not text and self.view.over:
            names = [friends_game.name for friends_game in self._friends_games()]
            if names:
                text = f"Press c to compare with {listed(names)}"
                ink = "accent"
        super().say(text, ink, rows)

    def refuse(self, error: GameError) -> None:
        """Show why a move was rejected, and restart the computer's turn if it is due.

        If the server was too busy, the turn is retried after a delay.
        """
        super().refuse(error)
        if isinstance(error, TooBusy):
            self.set_timer(_RETRY_SECONDS, self._start_computers_turn)
        else:
            self._start_computers_turn()

    # The computer's turns

    def play_guess(self, guess: Guess) -> None:
        super().play_guess(guess)
        self._start_computers_turn()

    def action_choose_secret(self) -> None:
        super().action_choose_secret()
        self._start_computers_turn()

    def action_draw_secret(self) -> None:
        super().action_draw_secret()
        self._start_computers_turn()

    def _start_computers_turn(self) -> None:
        """If it is the computer's turn, have it work out its guess and then play it."""
        if self.view.awaits_computer:
            work_out_guess = self.seat.move_preparation
            self.start_work("rival", work_out_guess, lambda _ready: self._play_computers_guess())

    def _play_computers_guess(self) -> None:
        """Play the guess that the computer has worked out, and start on its next if it has one."""
        self.submit(Wait(guesses=1))  # the player's move is to wait while the computer guesses once
        view = self.view
        if view.awaits_computer and self.navigator.animated:
            self.set_timer(_COMPUTER_PAUSE_SECONDS, self._start_computers_turn)
        else:
            self._start_computers_turn()
        # The status panel has the computer's remark, so it is repeated only if that is hidden.
        if view.remark and view.under_way and not self.area.side.shows_status:
            self.say(f"“{view.remark}”")

    # After the round

    def action_play_again(self) -> None:
        """Deal the round that follows this one, on the same screen."""
        self.open_seat(self.dealer.again(self.seat))
        self._begin_round()

    action_next_game = action_play_again  # in a match, the same key has another label

    async def action_set_up(self) -> None:
        """Open the form for a new round, filled in with the set-up that playing again would use."""
        await self.navigator.set_up(self.seat.next_setup)

    async def action_compare(self) -> None:
        """Show a friend's game of this puzzle or, if none has been received, ask for its code."""
        friends_games = self._friends_games()
        if friends_games:
            await self.navigator.compare(friends_games[0])
        else:
            await self.navigator.action_challenge()  # the prompt for a friend's code

    def _friends_games(self) -> list[ReplyCode]:
        """Return friends' games of this round's puzzle. A `ReplyCode` is one such shared game."""
        from app.session.history.friends import Friends  # imported late, for a quicker start

        return Friends(self.player).games_of_same_puzzle(self.view.record)
