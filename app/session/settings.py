"""The player's preferences.

Each is stored separately, so that two running copies of the program don't overwrite each other's
changes.
"""

import random
from contextlib import suppress
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar, overload

from app.storage.history import History
from assets import languages
from core import BadSetup, Game, GameError, Refusal, Setup, Strategy, Vocabulary
from core.games.catalog import GAMES
from core.history.rivalry import tidy_name

T = TypeVar("T")

_FORMER_NAMES_KEPT = 20
_ANIMALS = ("Ant", "Bee", "Cat", "Elk", "Emu", "Fox", "Jay", "Koi", "Owl", "Yak")
_TWO_DIGITS = range(10, 100)


class CountDisplay(StrEnum):
    """Where the number of remaining candidates is shown: by each row, in the panel or nowhere."""

    ROWS = "rows"
    PANEL = "panel"
    OFF = "off"


class Setting(Generic[T]):
    """A descriptor for one preference, which is read and assigned as an attribute of `Settings`.

    The first of its `choices` is the default. A stored value that isn't one of the choices reads as
    the default.
    """

    def __init__(self, name: str, *choices: T) -> None:
        """Define a setting that is stored under `name`. Its first choice is the default."""
        self.name = name
        self.choices = choices
        self.default = choices[0]

    def read(self, settings: "Settings") -> T:
        """Return the choice that is stored in these settings, or else the default."""
        stored = settings.stored(self.name)
        for choice in self.choices:
            if choice == stored:
                return choice
        return self.default

    def write(self, settings: "Settings", value: T) -> None:
        """Store a choice in these settings."""
        settings.store(self.name, value)

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: "Settings", owner: type) -> T: ...
    def __get__(self, settings: "Settings | None", owner: type) -> Self | T:
        """Return the value when accessed on an instance, or the descriptor on the class."""
        return self if settings is None else self.read(settings)

    def __set__(self, settings: "Settings", value: T) -> None:
        self.write(settings, value)


class _ThemeSetting(Setting[str]):
    """The theme's setting. It accepts any name, because a front end may add themes of its own."""

    def read(self, settings: "Settings") -> str:
        """Return whatever name is stored, or else the default."""
        stored = settings.stored(self.name)
        return stored if isinstance(stored, str) else self.default


class Settings:
    """A player's preferences, their name, and the set-ups that they chose last."""

    theme = _ThemeSetting("theme", "dark", "light", "high-contrast", "terminal")
    language = Setting("language", *languages())
    marks = Setting("marks", False, True)
    animations = Setting("animations", True, False)
    count = Setting[CountDisplay]("count", *CountDisplay)
    clue_warning = Setting("clue-warning", False, True)
    trap_warning = Setting("trap-warning", False, True)
    vocabulary = Setting[Vocabulary]("vocabulary", *Vocabulary)
    strategy = Setting[Strategy]("strategy", *Strategy)

    def __init__(self, history: History) -> None:
        self._history = history
        self._values = history.values("settings")

    @property
    def values(self) -> dict[str, object]:
        """A copy of all that is stored, by name."""
        return dict(self._values)

    def follow(self, values: dict[str, object]) -> None:
        """Take the `values` of the same player's settings in another process, which stores them."""
        self._values = values

    def stored(self, name: str) -> object:
        """Return whatever is stored under this name, or None."""
        return self._values.get(name)

    def store(self, name: str, value: object) -> None:
        """Set the value under this name, both in memory and in the history's database."""
        self._values[name] = value
        self._history.save_value("settings", name, value)

    @property
    def high_contrast(self) -> bool:
        return self.theme == "high-contrast"

    def step(self, setting: Setting[T]) -> None:
        """Change a setting to its next choice, wrapping round from the last to the first."""
        current_index = setting.choices.index(setting.read(self))
        next_index = (current_index + 1) % len(setting.choices)
        setting.write(self, setting.choices[next_index])

    # The player's name

    @property
    def name(self) -> str:
        """The player's name, as their friends see it.

        If no valid name is stored, a random one such as "Fox 42" is made up and stored. The login
        name isn't used, because it may be private.
        """
        # `tidy_name` raises `GameError` for an empty or invalid name, and `TypeError` for non-text.
        with suppress(GameError, TypeError):
            return tidy_name(self._values.get("name", ""))
        made_up = f"{random.choice(_ANIMALS)} {random.choice(_TWO_DIGITS)}"
        self.rename(made_up)
        return made_up

    def rename(self, text: str) -> None:
        """Change the player's name, and add the old one to their former names.

        Raise a `Refusal` if the new name isn't allowed.
        """
        new_name = tidy_name(text)
        if new_name.casefold() == "you":
            raise Refusal("That name would confuse your friends")
        old_name = self.stored("name")
        if old_name is not None and old_name != new_name:
            names_so_far = self.names  # it ends with the old name
            self.store("former names", names_so_far[-_FORMER_NAMES_KEPT:])
        self.store("name", new_name)

    @property
    def names(self) -> list[object]:
        """The player's former names, the oldest first, and then the current one.

        They come straight from storage, so an item may be None or anything else that isn't text.
        """
        former_names = self.stored("former names")
        if not isinstance(former_names, list):
            former_names = []
        return [*former_names, self.stored("name")]

    # The set-ups that they chose last

    def standard(self, game: Game) -> Setup:
        """Return a game's set-up with the default options, in the player's language."""
        return Setup(game).in_language(self.language)

    def setup(self, game: Game) -> Setup:
        """Return the set-up that the player last chose for a game, or else its default set-up.

        It is changed to the player's current language, unless it uses a word list of their own.
        """
        try:
            setup = Setup.from_dict({**self._values[game], "game": game})
        except (BadSetup, KeyError, TypeError):  # none is stored, or it makes no sense
            default_opponent = GAMES[game].first_opponent
            setup = Setup(game, opponent=default_opponent)
        if setup.own_words:
            return setup
        return setup.in_language(self.language)

    def remember(self, setup: Setup) -> None:
        """Store a set-up as the last one chosen for its game, and adopt its language."""
        self.store(setup.game, setup.to_dict())
        self.remember_language(setup)

    def remember_language(self, setup: Setup) -> None:
        """Make a set-up's language the player's, if the set-up uses built-in words."""
        uses_built_in_words = setup.has_words and not setup.own_words
        if uses_built_in_words and setup.language != self.language:
            self.language = setup.language

    def translated(self, setup: Setup) -> Setup:
        """Return the set-up in the player's language, or unchanged if its options forbid that."""
        try:
            return setup.changed(language=self.language)
        except BadSetup:
            return setup

    # Games played elsewhere

    def outside_setup(self, game: Game) -> Setup:
        """Return the default set-up for entering a game that was played outside this program.

        It has the mode (such as hard mode) that `remember_outside_mode` last stored for the game.
        """
        standard = self.standard(game)
        try:
            return standard.changed(mode=self._values[_mode_elsewhere_key(game)])
        except (BadSetup, KeyError):  # the stored mode is invalid, or none is stored
            return standard

    def remember_outside_mode(self, setup: Setup) -> None:
        """Store the mode of a game played outside this program, as the default for the next one.

        A set-up with several boards is ignored, because it offers no choice of mode.
        """
        if setup.boards == 1 and setup.mode != self.outside_setup(setup.game).mode:
            self.store(_mode_elsewhere_key(setup.game), setup.mode)

    def clues(self, setup: Setup) -> Any:
        """Return the guesses and feedback that `keep_clues` stored for this set-up.

        The value comes straight from storage, so the caller must validate it.
        """
        return self._values.get(_clues_key(setup), [])

    def keep_clues(self, setup: Setup, rows: list[list[str]]) -> None:
        """Store the clues that were typed into the assistant, so that it can restore them later.

        Each row is a guess and its feedback, as text. Each set-up has rows of its own.
        """
        if rows != self.clues(setup):
            self.store(_clues_key(setup), rows)


SETTINGS: dict[str, Setting[Any]] = {
    setting.name: setting for setting in vars(Settings).values() if isinstance(setting, Setting)
}
"""Every setting by its name, for the forms and commands that list them."""


def _mode_elsewhere_key(game: Game) -> str:
    """Return the name under which the mode of a game played elsewhere is stored."""
    return f"{game} mode elsewhere"


def _clues_key(setup: Setup) -> str:
    """Return the name under which the assistant's rows for a set-up are stored."""
    return f"{setup.key} assistant"
