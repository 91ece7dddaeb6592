"""The form for a game that was played elsewhere, to review it."""

from collections import defaultdict
from typing import Any

from app.session.history import elsewhere
from app.text.languages import language_names
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core import OPTIONS, Game, Series

_GAME = (
    Field(
        "guesses",
        "Guesses",
        about="Type the guesses that you played, in order, and press Enter. No colours are needed.",
        blank="adieu story clunk plumb",
    ),
    Field(
        "secret",
        "Secret",
        about="Only if you lost. For several boards, give each one's.",
        blank="the last guess",
    ),
    Field(
        "day",
        "Day",
        about="A date such as 2026-01-31, or the puzzle's number: for logging it afterwards.",
        blank="today",
    ),
)
_CHOICES = {"mode": "Mode", "boards": "Boards", "pegs": "Pegs", "colors": "Colours"}


class ReviewForm(FormDialog):
    BINDINGS = [key("enter", "start", "Review")]
    heading = "Review a game"

    def __init__(self, game: Game) -> None:
        super().__init__("-options")
        self._setup, self._typed = self.player.settings.elsewhere(game), defaultdict[str, str](str)
        typed = [field.name for field in _GAME]
        self.form = Form(self._fields, self._choose, (*typed, "game", "language", *_CHOICES), typed)

    def _fields(self) -> list[Field]:
        setup, offered = self._setup, OPTIONS[self._setup.game]
        guesses, *others = _GAME
        names = language_names()
        language = Field("language", "Language", list(names), setup.language, names=names)
        return [
            guesses if Series.of(setup) == Series(Game.WORDLE) else guesses._replace(blank=""),
            *others,
            Field("game", "Game", list(Game), setup.game),
            *([language] if setup.has_words else []),
            *(
                Field(name, label, list(offered[name]), getattr(setup, name))
                for name, label in _CHOICES.items()
                if name in offered
            ),
        ]

    def _choose(self, name: str, value: Any) -> None:
        if name == "game":
            self._setup = self.player.settings.elsewhere(value)
        elif name == "language":
            self._setup = self._setup.in_language(value)
        elif name in _CHOICES:
            self._setup = self._setup.making_room(**{name: value})
        else:
            self._typed[name] = value

    def paste(self, text: str) -> None:
        super().paste(" ".join(text.split()))

    async def action_start(self) -> None:
        player, typed = self.player, self._typed
        record = elsewhere.typed_game(
            player, self._setup, typed["guesses"], typed["secret"], typed["day"]
        )
        player.settings.remember_elsewhere(self._setup)
        await self.action_close()
        await self.host.review(record)
