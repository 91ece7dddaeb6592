"""The player's preferences. Each is stored by itself, so two copies don't undo each other's."""

from contextlib import suppress
from random import choice, randrange
from typing import Any

from app.storage.history import History
from assets import languages
from core import BadSetup, Game, GameError, Opponent, Refusal, Setup, Strategy, Vocabulary
from core.history.rivalry import tidy_name

CHOICES: dict[str, tuple[Any, ...]] = {
    "theme": ("dark", "light", "high-contrast", "terminal"),
    "language": tuple(languages()),
    "marks": (False, True),
    "animations": (True, False),
    "count": ("rows", "panel", "off"),
    "clue-warning": (False, True),
    "trap-warning": (False, True),
    "vocabulary": tuple(Vocabulary),
    "strategy": tuple(Strategy),
}
"""The values of each setting, the default first."""
_NAMES_KEPT = 20
_ANIMALS = "Ant", "Bee", "Cat", "Elk", "Emu", "Fox", "Jay", "Koi", "Owl", "Yak"


class Settings:
    """A stored value that makes no sense reads as the default, and stays stored."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._values = history.values("settings")

    def __getitem__(self, name: str) -> Any:
        choices, value = CHOICES[name], self._values.get(name)
        if name == "theme" and isinstance(value, str):  # a front end may have more of its own
            return value
        return choices[choices.index(value) if value in choices else 0]

    def __setitem__(self, name: str, value: Any) -> None:
        self._values[name] = value
        self._history.save_value("settings", name, value)

    @property
    def high_contrast(self) -> bool:
        return bool(self["theme"] == "high-contrast")

    @property
    def name(self) -> str:
        """What friends see. Until they choose one it is made up: their login's may be private."""
        with suppress(GameError, TypeError):
            return tidy_name(self._values.get("name", ""))
        self.rename(name := f"{choice(_ANIMALS)} {randrange(10, 100)}")
        return name

    def rename(self, text: str) -> None:
        """Raises a `Refusal`."""
        if (name := tidy_name(text)).casefold() == "you":
            raise Refusal("That name would confuse your friends")
        if self._values.get("name") not in (None, name):
            self["former names"] = self.names[-_NAMES_KEPT:]
        self["name"] = name

    @property
    def names(self) -> list[object]:
        """Those under which they may have shared a game."""
        former = self._values.get("former names")
        return [*(former if isinstance(former, list) else ()), self._values.get("name")]

    def step(self, name: str) -> None:
        """On to the setting's next value."""
        choices = CHOICES[name]
        self[name] = choices[(choices.index(self[name]) + 1) % len(choices)]

    def standard(self, game: Game) -> Setup:
        """The game without any options, in the player's language."""
        return Setup(game).in_language(self["language"])

    def setup(self, game: Game) -> Setup:
        """The set-up last chosen for a game, in the language last chosen for any."""
        last = Setup(game, opponent=Opponent.CASUAL if game is Game.JOTTO else None)
        with suppress(BadSetup, KeyError, TypeError):
            last = Setup.from_dict({**self._values[game], "game": game})
        return last if last.own_words else last.in_language(self["language"])

    def elsewhere(self, game: Game) -> Setup:
        """The standard game, in the mode in which one from elsewhere was last reviewed."""
        with suppress(BadSetup, KeyError):
            return self.standard(game).changed(mode=self._values[f"{game} mode elsewhere"])
        return self.standard(game)

    def remember_elsewhere(self, setup: Setup) -> None:
        if setup.boards == 1 and setup.mode != self.elsewhere(setup.game).mode:
            self[f"{setup.game} mode elsewhere"] = setup.mode

    def translated(self, setup: Setup) -> Setup:
        """In the player's language, unless it has an option that only English has."""
        with suppress(BadSetup):
            return setup.changed(language=self["language"])
        return setup

    def remember(self, setup: Setup) -> None:
        self[setup.game] = setup.to_dict()
        self.remember_language(setup)

    def remember_language(self, setup: Setup) -> None:
        if setup.has_words and not setup.own_words and setup.language != self["language"]:
            self["language"] = setup.language

    def clues(self, setup: Setup) -> Any:
        """The assistant's rows as they were left for this set-up: guesses and feedback."""
        return self._values.get(_clues_name(setup), [])

    def keep_clues(self, setup: Setup, rows: list[list[str]]) -> None:
        if rows != self.clues(setup):
            self[_clues_name(setup)] = rows


def _clues_name(setup: Setup) -> str:
    return f"{setup.key} assistant"
