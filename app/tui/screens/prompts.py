"""Dialogs that ask for a few characters: a friend's secret, or a code."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.session.history.friends import Friends
from app.tui.draft import Draft
from app.tui.screens.dialog import Dialog, TextPrompt
from app.tui.screens.page import cycled, key
from app.tui.screens.share import ShareDialog
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.rows import draft_tiles
from app.tui.widgets.board.tiles import DENSE, SQUARE, TINY, first_fitting_shape, tile_row
from app.tui.widgets.canvas.caption import MessageLine
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, centred_block
from core import Game, GameError, Setup
from core.games.challenge import find_code

# A paste of more characters than this is treated as a whole code or message, and not a fragment.
_LONGEST_PART_OF_CODE = 10


class SecretPrompt(Dialog):
    """A dialog in which a friend types a secret, which is masked even in error messages."""

    BINDINGS = [
        key("enter", "start", "Start"),
        key("tab", "invite", "Get a code"),
        key("backspace,delete", "erase"),
    ]
    heading = "A friend's secret"
    masked = True

    def __init__(self, setup: Setup) -> None:
        """Make a dialog with one row of tiles, in which to type a secret for this set-up."""
        super().__init__()
        self._setup = setup
        rules = self.player.library.rules(setup)
        self._draft = Draft(rules, self._redraw, masked=self.masked)
        self._row = Sketch(self._draw_row)
        self._message = MessageLine()

    def body(self) -> ComposeResult:
        """Yield the dialog's widgets: the request for a secret, its tiles and a message line.

        In Mastermind, the request also lists the colours or digits that may be typed.
        """
        rules = self._draft.rules
        description = f"secret {rules.secret_name}"
        if not self._setup.has_words:
            symbols = " ".join(rules.alphabet)
            description += f" ({symbols})"
        yield Static(self._request(description))
        yield self._row
        yield self._message

    def _request(self, description: str) -> str:
        """Return the prompt, given a description of the secret such as "secret word"."""
        return f"Guesser, look away. Friend, type the {description}."

    @property
    def typing(self) -> Draft:
        return self._draft

    def action_erase(self) -> None:
        self._draft.erase()

    def refuse(self, error: GameError) -> None:
        self._redraw(problem=str(error))

    def _redraw(self, problem: str = "") -> None:
        """Redraw the row, and show any error message under it."""
        self._row.redraw()
        self._message.show(problem, "alert")

    def _draw_row(self, width: int, height: int) -> list[Line]:
        """Draw what has been typed, in the largest tiles that fit."""
        look = look_for(self._setup.game, self._draft.rules)
        tiles = draft_tiles(self._draft.row, self._draft.rules.length, look)
        shape = first_fitting_shape(len(tiles), width, (SQUARE, DENSE, TINY))
        return centred_block(tile_row(tiles, shape, self.inks), width, height)

    async def action_start(self) -> None:
        """Start a round here, with the typed secret."""
        seat = self.dealer.from_friend(self._setup, self._draft.guess)
        await self.navigator.play(seat)

    async def action_invite(self) -> None:
        """Show a message with a challenge code for the typed secret, to send to a friend."""
        challenge = self.dealer.read_masked_secret(self._setup, self._draft.guess)
        invitation = Friends(self.player).invitation(challenge)
        await self.app.switch_screen(ShareDialog("Send this to a friend", invitation))


class MakeChallenge(SecretPrompt, inherit_bindings=False):
    """A dialog for typing a secret to send to a friend. The guesser is away, so it is unmasked."""

    BINDINGS = [
        key("enter", "invite", "Get the message"),
        key("tab", "next_game", "Another game"),
        key("backspace,delete", "erase"),
        key("escape", "close", "Back"),
    ]
    heading = "Make a challenge"
    masked = False

    def _request(self, description: str) -> str:
        return f"{self._setup.game.title()}: type a {description} for a friend to find."

    async def action_next_game(self) -> None:
        """Replace this dialog with an empty one for the next game."""
        game = cycled(list(Game), self._setup.game)
        setup = self.dealer.series(game).setup
        await self.app.switch_screen(MakeChallenge(setup))


class ChallengePrompt(TextPrompt):
    """A dialog that takes a friend's code: either a challenge, or a game that they have played."""

    BINDINGS = [key("enter", "open_code", "Go on"), key("tab", "make_challenge", "Make one")]
    heading = "Challenge, or compare"

    def __init__(self, game: Game, pasted: str = "") -> None:
        """Make a dialog that asks for a friend's challenge code or shared result.

        `game` is the one in which the player would make a challenge of their own. `pasted` is any
        text that was pasted to open the dialog.
        """
        super().__init__()
        self.game = game
        self._pasted = pasted
        self._friends = Friends(self.player)

    def body(self) -> ComposeResult:
        """Yield the dialog's widgets: instructions, the code's field, a message line and a hint."""
        yield Static("Paste a friend's challenge or result, or type its code.")
        yield self._field
        yield self._message
        yield Static("Or press [b]Tab[/] to make a challenge of your own.", classes="hint")

    def on_mount(self) -> None:
        if self._pasted:
            self.app.call_later(self.paste, self._pasted)

    def paste(self, text: str) -> None:
        """Find the code in pasted text, and put it in the field.

        A whole code or message replaces the field's text, and a short fragment is added to it. If
        the code is a friend's finished game, that game is also saved, and the friend is named.
        """
        saved_game = self._friends.receive(text)  # None unless the text has a finished game
        is_whole = len(text.split()) > 1 or len(text) > _LONGEST_PART_OF_CODE
        if is_whole:
            self._field.clear()
        if saved_game:
            super().paste(saved_game.code)
            self._message.show(f"{saved_game.name}'s game", "accent")
        else:
            super().paste(find_code(text))

    async def action_open_code(self) -> None:
        """Open the code in the field.

        A challenge is played. A friend's game is compared with the player's, unless the player
        doesn't know its secret yet, in which case they play that puzzle first.
        """
        text = self._field.value
        if not text.strip():
            return
        friends_game = self._friends.receive(text)
        if friends_game is None:  # so the code should be a challenge
            await self.navigator.play(self.dealer.challenge(text))
        elif self._friends.may_see(friends_game):
            await self.action_close()
            await self.navigator.compare(friends_game)
        else:
            message = f"Finish it to see {friends_game.name}'s game beside yours"
            await self.navigator.play(self._friends.deal(friends_game), message)

    async def action_make_challenge(self) -> None:
        """Replace this dialog with the one for making a challenge."""
        setup = self.dealer.series(self.game).setup
        await self.app.switch_screen(MakeChallenge(setup))
