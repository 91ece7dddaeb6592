"""The player's preferences. Each is stored by itself, so two copies don't undo each other's."""

from contextlib import suppress
from enum import StrEnum
from random import choice, randrange
from typing import Any, Generic, Self, TypeVar, overload

from app.storage.history import History
from assets import languages
from core import BadSetup, Game, GameError, Opponent, Refusal, Setup, Strategy, Vocabulary
from core.history.rivalry import tidy_name

T = TypeVar("T")

_NAMES_KEPT = 20
_ANIMALS = "Ant", "Bee", "Cat", "Elk", "Emu", "Fox", "Jay", "Koi", "Owl", "Yak"


class CountDisplay(StrEnum):
    """Where the number of words left is shown."""

    ROWS = "rows"
    PANEL = "panel"
    OFF = "off"


class Setting(Generic[T]):
    """One preference, which is read and assigned as an attribute of `Settings`.

    Its first choice is the default. A stored value that makes no sense reads as the default.
    """

    def __init__(self, name: str, *choices: T) -> None:
        self.name = name
        self.choices = choices

    def read(self, settings: "Settings") -> T:
        stored = settings.stored(self.name)
        for each in self.choices:
            if each == stored:
                return each
        return self.choices[0]

    def write(self, settings: "Settings", value: T) -> None:
        settings.store(self.name, value)

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: "Settings", owner: type) -> T: ...
    def __get__(self, settings: "Settings | None", owner: type) -> Self | T:
        return self if settings is None else self.read(settings)

    def __set__(self, settings: "Settings", value: T) -> None:
        self.write(settings, value)


class _ThemeSetting(Setting[str]):
    """The theme may have any name, since a front end has themes of its own."""

    def read(self, settings: "Settings") -> str:
        stored = settings.stored(self.name)
        return stored if isinstance(stored, str) else self.choices[0]


class Settings:
    """A player's preferences, their name, and the set-ups that they chose last."""

    theme = _ThemeSetting("theme", "dark", "light", "high-contrast", "terminal")
    language = Setting("language", *languages())
    marks = Setting("marks", False, True)
    animations = Setting("animations", True, False)
    count = Setting("count", *CountDisplay)
    clue_warning = Setting("clue-warning", False, True)
    trap_warning = Setting("trap-warning", False, True)
    vocabulary = Setting("vocabulary", *Vocabulary)
    strategy = Setting("strategy", *Strategy)

    def __init__(self, history: History) -> None:
        self._history = history
        self._values = history.values("settings")

    def stored(self, name: str) -> object:
        """Return whatever is stored under this name, or None."""
        return self._values.get(name)

    def store(self, name: str, value: object) -> None:
        self._values[name] = value
        self._history.save_value("settings", name, value)

    @property
    def high_contrast(self) -> bool:
        return self.theme == "high-contrast"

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
            self.store("former names", self.names[-_NAMES_KEPT:])
        self.store("name", name)

    @property
    def names(self) -> list[object]:
        """Those under which they may have shared a game."""
        former = self._values.get("former names")
        return [*(former if isinstance(former, list) else ()), self._values.get("name")]

    def step(self, setting: Setting[T]) -> None:
        """Change a setting to its next choice, or from its last to its first."""
        current = setting.choices.index(setting.read(self))
        following = (current + 1) % len(setting.choices)
        setting.write(self, setting.choices[following])

    def standard(self, game: Game) -> Setup:
        """The game without any options, in the player's language."""
        return Setup(game).in_language(self.language)

    def setup(self, game: Game) -> Setup:
        """The set-up last chosen for a game, in the language last chosen for any."""
        last = Setup(game, opponent=Opponent.CASUAL if game is Game.JOTTO else None)
        with suppress(BadSetup, KeyError, TypeError):
            last = Setup.from_dict({**self._values[game], "game": game})
        return last if last.own_words else last.in_language(self.language)

    def elsewhere(self, game: Game) -> Setup:
        """The standard game, in the mode in which one from elsewhere was last reviewed."""
        with suppress(BadSetup, KeyError):
            return self.standard(game).changed(mode=self._values[f"{game} mode elsewhere"])
        return self.standard(game)

    def remember_elsewhere(self, setup: Setup) -> None:
        if setup.boards == 1 and setup.mode != self.elsewhere(setup.game).mode:
            self.store(f"{setup.game} mode elsewhere", setup.mode)

    def translated(self, setup: Setup) -> Setup:
        """In the player's language, unless it has an option that only English has."""
        with suppress(BadSetup):
            return setup.changed(language=self.language)
        return setup

    def remember(self, setup: Setup) -> None:
        self.store(setup.game, setup.to_dict())
        self.remember_language(setup)

    def remember_language(self, setup: Setup) -> None:
        if setup.has_words and not setup.own_words and setup.language != self.language:
            self.language = setup.language

    def clues(self, setup: Setup) -> Any:
        """The assistant's rows as they were left for this set-up: guesses and feedback."""
        return self._values.get(_clues_name(setup), [])

    def keep_clues(self, setup: Setup, rows: list[list[str]]) -> None:
        if rows != self.clues(setup):
            self.store(_clues_name(setup), rows)


SETTINGS: dict[str, Setting[Any]] = {
    setting.name: setting for setting in vars(Settings).values() if isinstance(setting, Setting)
}
"""Every setting by its name, for the forms and commands that list them."""


def _clues_name(setup: Setup) -> str:
    return f"{setup.key} assistant"
