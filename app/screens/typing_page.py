"""A page on which a row of letters or pegs is typed."""

from unicodedata import combining

from app.screens.page import Page
from app.styles import stylesheet
from app.widgets.board import BoardView
from app.widgets.caption import MessageLine, TitleBar
from core import Rules


class TypingPage(Page):
    DEFAULT_CSS = stylesheet("game")
    SCOPED_CSS = False
    board: BoardView

    def __init__(self) -> None:
        super().__init__()
        self.draft = ""
        self.title_bar, self.message = TitleBar(), MessageLine()

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    @property
    def room(self) -> int | None:
        """How many symbols the draft takes, or None if nothing is to be typed."""
        raise NotImplementedError

    def edit(self, draft: str) -> None:
        raise NotImplementedError

    def action_enter(self) -> None:
        raise NotImplementedError

    def say(self, text: str = "", ink: str = "muted") -> None:
        self.message.show(text, ink)

    def refuse(self, reason: str) -> None:
        self.say(reason, "alert")
        if self.games.animated:
            self.board.shake()

    def type(self, character: str) -> bool:
        symbol = self.rules.normalize(character)
        if self.room is None:
            return False
        if combining(character) and self.draft:  # an accent, typed after its letter
            symbol = self.rules.normalize(self.draft[-1] + character)
            if len(symbol) == 1 and symbol in self.rules.alphabet:
                self.edit(self.draft[:-1] + symbol)
            return True
        if not symbol.isalnum():
            return False
        if symbol not in self.rules.alphabet:
            self.refuse(self.rules.unknown(symbol))
        elif len(self.draft) < self.room:
            self.edit(self.draft + symbol)
        return True

    def paste(self, text: str) -> None:
        """Each line is typed, and entered if a line break ends it, until one is refused."""
        for line in text.splitlines(keepends=True):
            guess = self.rules.normalize("".join(line.split()))
            if self.room is None or not guess:
                continue
            if len(self.draft + guess) > self.room:
                self.refuse("That paste is too long for the row")
                return
            for symbol in guess:
                if symbol not in self.rules.alphabet:
                    self.refuse(self.rules.unknown(symbol))
                    return
            self.edit(self.draft + guess)
            if line.endswith(("\r", "\n")):
                self.action_enter()
                if self.draft:
                    return

    def action_erase(self) -> None:
        self.edit(self.draft[:-1])
