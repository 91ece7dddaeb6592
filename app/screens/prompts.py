"""Dialogs that ask for a few characters: a friend's secret, or a challenge code."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.play import Play
from app.screens.dialog import Dialog
from app.screens.page import key
from app.widgets.board import draft_tiles
from app.widgets.caption import MessageLine
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, Span, middle
from app.widgets.looks import LOOKS
from app.widgets.tiles import DENSE, SQUARE, TINY, fitting, tile_row
from core import Challenge, Game, GameError, NotAWord, Repeat, Setup

_LONGEST_CODE = 80  # four boards of eleven letters take 62


class Prompt(Dialog):
    BINDINGS = [key("enter", "enter", "Start"), key("backspace,ctrl+h,delete", "erase")]
    request = ""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._field, self.message = Sketch(self.draw), MessageLine()

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def deal(self) -> Play:
        """The round that the text asks for. Raises `GameError`."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Static(self.request, markup=False)
        yield self._field
        yield self.message

    def edit(self, text: str) -> None:
        self.text = text
        self._field.redraw()
        self.message.show("")

    def paste(self, text: str) -> None:
        for character in text[:200].strip():
            self.type(character)

    def action_erase(self) -> None:
        self.edit(self.text[:-1])

    async def action_enter(self) -> None:
        try:
            play = self.deal()
        except GameError as error:
            self.message.show(str(error), "alert")
        else:
            await self.games.open(play)


class SecretPrompt(Prompt):
    """Nothing here, not even a refusal, shows what was typed."""

    BINDINGS = [key("tab", "code", "Get a code")]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self._rules = setup, self.games.dealer.library.rules(setup)
        name = self._rules.secret_name
        pegs = f" ({' '.join(self._rules.alphabet)})" if setup.game is Game.MASTERMIND else ""
        self.heading = "A friend's secret"
        self.request = f"Guesser, look away. Friend, type the secret {name}{pegs}."

    def type(self, character: str) -> bool:
        symbol = self._rules.normalize(character)
        if symbol and symbol in self._rules.alphabet:
            self.edit((self.text + symbol)[: self._rules.length])
        elif symbol.isalnum():
            self.message.show(f"That key isn't a {self._rules.symbol_name} here", "alert")
        return symbol.isalnum()

    def draw(self, width: int, height: int) -> list[Line]:
        tiles = draft_tiles("●" * len(self.text), self._rules.length, LOOKS[self._setup.game])
        shape = fitting(len(tiles), width, (SQUARE, DENSE, TINY))
        return middle(tile_row(tiles, shape, self.games.inks), width, height)

    def deal(self) -> Play:
        setup, secrets = self._challenge()
        return self.games.dealer.chosen(setup, *secrets)

    async def action_code(self) -> None:
        from app.screens.share import Share

        try:
            code = self._challenge().code
        except GameError as error:
            self.message.show(str(error), "alert")
        else:
            await self.app.switch_screen(Share("Challenge code", code))

    def _challenge(self) -> Challenge:
        try:
            return self.games.dealer.library.challenge(self._setup, self.text)
        except (NotAWord, Repeat) as refusal:
            why = "it has a repeat" if isinstance(refusal, Repeat) else "it isn't in the list"
            raise GameError(f"That can't be the secret {self._rules.secret_name}: {why}") from None


class ChallengePrompt(Prompt):
    heading = "Challenge"
    request = "Type or paste the code that a friend sent you."

    def type(self, character: str) -> bool:
        self.edit((self.text + character.upper())[:_LONGEST_CODE])
        return True

    def paste(self, text: str) -> None:
        """A whole share text will do: the code is its only word with hyphens."""
        words = text.split()
        code = next((word for word in words if "-" in word), "".join(words))
        self.edit("".join(filter(str.isprintable, code)).upper()[:_LONGEST_CODE])

    def draw(self, width: int, height: int) -> list[Line]:
        line = [Span(self.text[1 - width :], "strong"), Span("_", "accent")]
        return middle([line], width, height)

    def deal(self) -> Play:
        return self.games.dealer.challenge(self.text)
