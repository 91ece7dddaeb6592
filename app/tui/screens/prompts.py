"""Dialogs that ask for a few characters: a friend's secret, or a code."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.session.history.friends import Friends
from app.tui.draft import Draft
from app.tui.screens.dialog import Dialog, TextPrompt
from app.tui.screens.page import key
from app.tui.screens.share import ShareDialog
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.tiles import DENSE, SQUARE, TINY, fitting, tile_row
from app.tui.widgets.board.view import draft_tiles
from app.tui.widgets.canvas.caption import MessageLine
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, middle
from core import Game, GameError, Setup
from core.games.challenge import find_code


class SecretPrompt(Dialog):
    """Nothing here, not even a refusal, shows what was typed."""

    BINDINGS = [
        key("enter", "start", "Start"),
        key("tab", "code", "Get a code"),
        key("backspace,delete", "erase"),
    ]
    heading = "A friend's secret"

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self._draft = (
            setup,
            Draft(self.player.library.rules(setup), self._show, masked=True),
        )
        self._row, self._message = Sketch(self._draw), MessageLine()

    def body(self) -> ComposeResult:
        rules = self._draft.rules
        pegs = "" if self._setup.has_words else f" ({' '.join(rules.alphabet)})"
        yield Static(self._request(f"secret {rules.secret_name}{pegs}"))
        yield from (self._row, self._message)

    def _request(self, secret: str) -> str:
        return f"Guesser, look away. Friend, type the {secret}."

    @property
    def typing(self) -> Draft:
        return self._draft

    def action_erase(self) -> None:
        self._draft.erase()

    def refuse(self, error: GameError) -> None:
        self._show(str(error))

    def _show(self, problem: str = "") -> None:
        self._row.redraw()
        self._message.show(problem, "alert")

    def _draw(self, width: int, height: int) -> list[Line]:
        tiles = draft_tiles(self._draft.row, self._draft.rules.length, LOOKS[self._setup.game])
        shape = fitting(len(tiles), width, (SQUARE, DENSE, TINY))
        return middle(tile_row(tiles, shape, self.inks), width, height)

    async def action_start(self) -> None:
        await self.host.play(self.dealer.from_friend(self._setup, self._draft.guess))

    async def action_code(self) -> None:
        challenge = self.dealer.hidden(self._setup, self._draft.guess)
        message = Friends(self.player).invitation(challenge)
        await self.app.switch_screen(ShareDialog("Send this to a friend", message))


class MakeChallenge(SecretPrompt, inherit_bindings=False):
    """Nobody here is to guess it, so it isn't masked."""

    BINDINGS = [
        key("enter", "code", "Get the message"),
        key("tab", "game", "Another game"),
        key("backspace,delete", "erase"),
        key("escape", "close", "Back"),
    ]
    heading = "Make a challenge"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._draft.masked = False

    def _request(self, secret: str) -> str:
        return f"{self._setup.game.title()}: type a {secret} for a friend to find."

    async def action_game(self) -> None:
        games = list(Game)
        game = games[(games.index(self._setup.game) + 1) % len(games)]
        await self.app.switch_screen(MakeChallenge(self.dealer.series(game).setup))


class ChallengePrompt(TextPrompt):
    BINDINGS = [key("enter", "start", "Go on"), key("tab", "make", "Make one")]
    heading = "Challenge, or compare"

    def __init__(self, game: Game, pasted: str = "") -> None:
        super().__init__()
        self.game, self._pasted, self._friends = game, pasted, Friends(self.player)

    def body(self) -> ComposeResult:
        yield Static("Paste a friend's challenge or result, or type its code.")
        yield from (self._field, self._message)
        yield Static("Or press [b]Tab[/] to make a challenge of your own.", classes="hint")

    def on_mount(self) -> None:
        if self._pasted:
            self.app.call_later(self.paste, self._pasted)

    def paste(self, text: str) -> None:
        reply = self._friends.receive(text)
        if len(text.split()) > 1 or len(text) > 10:  # a whole code or message, and not a part
            self._field.clear()
        super().paste(reply.code if reply else find_code(text))
        if reply:
            self._message.show(f"{reply.name}'s game", "accent")

    async def action_start(self) -> None:
        friends, text = self._friends, self._field.value
        if not text.strip():
            return
        if not (reply := friends.receive(text)):
            await self.host.play(self.dealer.challenge(text))
        elif friends.may_see(reply):
            await self.action_close()
            await self.host.compare(reply)
        else:
            news = f"Finish it to see {reply.name}'s game beside yours"
            await self.host.play(friends.deal(reply), news)

    async def action_make(self) -> None:
        await self.app.switch_screen(MakeChallenge(self.dealer.series(self.game).setup))
