"""The choices made before a round. None of them can change in mid-round."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, Self

from core.errors import BadSetup
from core.jotto import Jotto
from core.lexicon import Difficulty, Lexicon
from core.mastermind import Mastermind, generate_code
from core.rules import Rules
from core.wordle import Mode, Wordle

MAX_TRIES = 30
WORD_LENGTH = 5


class Game(StrEnum):
    WORDLE = "wordle"
    MASTERMIND = "mastermind"
    JOTTO = "jotto"


class Words(StrEnum):
    """Which built-in words may be the secret."""

    COMMON = "common"
    SCRABBLE = "scrabble"
    ALL = "all"


_TRIES = {Game.WORDLE: 6, Game.MASTERMIND: 8, Game.JOTTO: 20}
_TRIES_FOR_HARD_WORDS = 10
_OPTIONS = {
    Game.WORDLE: ("mode", "difficulty", "words", "tries"),
    Game.MASTERMIND: ("tries",),
    Game.JOTTO: ("words", "tries"),
}
_CHOICES = {"game": Game, "mode": Mode, "difficulty": Difficulty, "words": Words}
_MASTERMIND = Mastermind()


@dataclass(frozen=True)
class Setup:
    """Choices may be given as strings. Without `tries`, the game's usual number is filled in."""

    game: Game
    mode: Mode = Mode.NORMAL
    difficulty: Difficulty = Difficulty.RANDOM
    words: Words = Words.COMMON
    tries: int = 0

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value not in list(choices):
                raise BadSetup(f"{name.title()} is one of {', '.join(choices)}, not {value!r}")
            object.__setattr__(self, name, choices(value))
        for option in fields(self)[1:]:
            if option.name not in self.options and getattr(self, option.name) != option.default:
                raise BadSetup(f"{self.game.title()} has no choice of {option.name}")
        if type(self.tries) is not int or not 0 <= self.tries <= MAX_TRIES:
            raise BadSetup(f"A round has 1 to {MAX_TRIES} tries, not {self.tries!r}")
        object.__setattr__(self, "tries", self.tries or self._usual_tries)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, because grouping a long history hashes one set-up for every round."""
        return hash(tuple(self.to_dict().values()))

    @property
    def options(self) -> tuple[str, ...]:
        """The fields that this game lets a player choose."""
        return _OPTIONS[self.game]

    @property
    def _usual_tries(self) -> int:
        return _TRIES_FOR_HARD_WORDS if self.difficulty is Difficulty.HARD else _TRIES[self.game]

    def changed(self, **options: Any) -> Self:
        """This set-up with other options. Tries that the player left alone follow the rest."""
        tries = 0 if self.tries == self._usual_tries else self.tries
        return replace(self, **{"tries": tries, **options})

    @property
    def traits(self) -> list[str]:
        """How this differs from the standard game, in a player's words."""
        traits = {
            f"{self.mode} mode": self.mode is not Mode.NORMAL,
            f"{self.difficulty} words": self.difficulty is not Difficulty.RANDOM,
            "Scrabble list": self.words is Words.SCRABBLE,
            "any word": self.words is Words.ALL,
            "1 try" if self.tries == 1 else f"{self.tries} tries": self.tries != self._usual_tries,
        }
        return [trait for trait, applies in traits.items() if applies]

    def rules(self, words: Lexicon) -> Rules:
        """The rules, given the lexicon that `self.words` names. Mastermind makes its own."""
        match self.game:
            case Game.WORDLE:
                return Wordle(words, self.mode)
            case Game.JOTTO:
                return Jotto(words)
            case Game.MASTERMIND:
                return _MASTERMIND

    def draw(self, rules: Rules, rng: Random) -> str:
        """A random secret."""
        if isinstance(rules, Mastermind):
            return "".join(generate_code(rules, rng))
        return rng.choice(rules.lexicon.drawable(self.difficulty))

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("game", *self.options)}

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`; missing options take their defaults. Raises `BadSetup`."""
        if unknown := options.keys() - {option.name for option in fields(cls)}:
            raise BadSetup(f"There is no option {min(unknown)!r}")
        if "game" not in options:
            raise BadSetup("The game is missing")
        return cls(**options)
