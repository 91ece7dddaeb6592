"""The set-up form, where every variant of a game is chosen."""

from typing import Any

from app.screens.forms import FormDialog
from app.screens.page import key
from app.screens.prompts import SecretPrompt
from app.widgets.form import Field
from core import MAX_TRIES, Difficulty, Mode, Setup, Words

_OPTIONS: dict[str, dict[Any, str]] = {
    "secret": {
        "random": "A new secret, drawn at random.",
        "daily": "Today's puzzle, the same for everybody. It isn't the New York Times's word.",
        "friend": "A friend types the secret, masked, for you to guess.",
    },
    "mode": {
        Mode.NORMAL: "Any word may be guessed.",
        Mode.HARD: "Exact letters stay in place, and revealed letters must be used again.",
        Mode.STRICT: "Every guess must fit every clue so far.",
    },
    "difficulty": {
        Difficulty.RANDOM: "Any word on the list.",
        Difficulty.EASY: "The commonest third of the list.",
        Difficulty.MEDIUM: "The middle third of the list.",
        Difficulty.HARD: "The rarest third of the list.",
    },
    "words": {
        Words.COMMON: "The secret is a word that people know.",
        Words.SCRABBLE: "The secret is any five-letter Scrabble word, however obscure.",
    },
    "tries": dict.fromkeys(range(1, MAX_TRIES + 1), "How many guesses you get."),
}
_IDLE = {"daily": ("difficulty", "words", "tries"), "friend": ("difficulty",)}


class SetupForm(FormDialog):
    BINDINGS = [key("enter", "start", "Start")]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.game = setup.game
        self.heading = f"New {self.game.title()} round"
        self._setup = setup.changed(words=Words.COMMON) if setup.words is Words.ALL else setup
        self._secret = "random"

    def fields(self) -> list[Field]:
        values = {"secret": self._secret, **self._setup.to_dict()}
        return [
            Field(name, name.title(), list(choices), values[name], choices[values[name]])
            for name, choices in _OPTIONS.items()
            if name in values and name not in _IDLE.get(self._secret, ())
        ]

    def choose(self, name: str, value: Any) -> None:
        if name == "secret":
            self._secret = value
        else:
            self._setup = self._setup.changed(**{name: value})

    async def action_start(self) -> None:
        games, setup = self.games, self._setup
        games.settings.remember(setup)
        match self._secret:
            case "daily":
                await games.open_daily(setup)
            case "friend":
                await self.app.push_screen(SecretPrompt(setup.changed(difficulty="random")))
            case _:
                await games.open(games.dealer.draw(setup))
