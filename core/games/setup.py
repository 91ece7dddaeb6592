"""The choices made before a round. None of them can change in mid-round."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Self
from zlib import crc32

from core.errors import BadSetup
from core.games.conditions import objection
from core.games.duel import LEVELS, Opponent
from core.games.jotto import Jotto
from core.games.mastermind import Mastermind, generate_code
from core.games.rules import Rules
from core.games.wordle import Mode, Wordle
from core.words.language import ENGLISH
from core.words.lexicon import LENGTHS, Difficulty, Lexicon

MAX_TRIES = 30
_GAMES_IN_A_MATCH = 3


class Words(StrEnum):
    """Which built-in words may be the secret."""

    COMMON = "common"
    SCRABBLE = "scrabble"
    ALL = "all"


class Game(StrEnum):
    """Each has an entry in the table below. Challenge codes count on their order."""

    WORDLE = "wordle"
    MASTERMIND = "mastermind"
    JOTTO = "jotto"


class _Entry(NamedTuple):
    rules: Callable[["Setup", Any], Rules]
    """From a set-up and its lexicon, if it has words."""
    usual_tries: Callable[["Setup"], int]
    options: dict[str, tuple[Any, ...]]


_FLAG, _TRIES = (False, True), (None, *range(1, MAX_TRIES + 1))
_WORDS = {"words": tuple(Words), "tries": _TRIES}
_GAMES = {
    Game.WORDLE: _Entry(
        lambda setup, words: Wordle(words, setup.mode),
        lambda setup: setup.boards + (9 if setup.difficulty is Difficulty.HARD else 5),
        {
            "mode": tuple(Mode),
            "difficulty": tuple(Difficulty),
            "length": tuple(LENGTHS),
            "boards": (1, 2, 4, 8),
            "adversary": _FLAG,
            **_WORDS,
        },
    ),
    Game.MASTERMIND: _Entry(
        lambda setup, _: Mastermind(setup.pegs, setup.colors, setup.repeats),
        lambda setup: 8 + 2 * max(setup.pegs - 4, 0) + max(setup.colors - 6, 0),
        {
            "pegs": tuple(range(3, 7)),
            "colors": tuple(range(2, 11)),
            "repeats": _FLAG,
            "adversary": _FLAG,
            "tries": _TRIES,
            "opponent": (None, *LEVELS),
            "games": (1, 2, 3, 4, 5),
        },
    ),
    Game.JOTTO: _Entry(
        lambda setup, words: Jotto(words, setup.repeats, setup.anagram_wins),
        lambda setup: 20,
        {
            "opponent": (None, *Opponent),
            "length": (4, 5, 6),
            "repeats": _FLAG,
            "anagram_wins": _FLAG,
            **_WORDS,
            "last_reply": _FLAG,
        },
    ),
}
OPTIONS = {game: entry.options for game, entry in _GAMES.items()}
"""What each game lets a player choose. Challenge codes are spelled from these lists."""


@dataclass(frozen=True)
class Setup:
    """Choices may be given as strings. Without `tries`, the game's usual number is filled in.

    It stays None, for no limit, in a duel and against the adversary.
    """

    game: Game
    mode: Mode = Mode.NORMAL
    difficulty: Difficulty = Difficulty.RANDOM
    words: Words = Words.COMMON
    tries: int | None = None
    length: int = 0
    """Of a word. Left at zero, the game's usual length is filled in."""
    boards: int = 1
    adversary: bool = False
    pegs: int = 4
    colors: int = 6
    repeats: bool = True
    anagram_wins: bool = False
    opponent: Opponent | None = None
    own_words: str = ""
    """Stands for a list of the player's own in place of `words`: its name, `@`, and a digest."""
    language: str = ENGLISH
    """Of the built-in words, by its code."""
    last_reply: bool = False
    """A house rule for duels: if whoever opened finds the word, the other may still draw."""
    games: int = _GAMES_IN_A_MATCH
    """In a match."""

    def __post_init__(self) -> None:
        self._choose("game", tuple(Game))
        if self.length == 0:
            object.__setattr__(self, "length", self._usual_length)
        for option in fields(self):
            if option.name in ("game", "own_words", "language"):
                continue
            if option.name in OPTIONS[self.game]:
                # A match between two people has no challenge code, and so no place in `OPTIONS`.
                friend = (Opponent.FRIEND,) * (self.opponent == Opponent.FRIEND)
                choices = OPTIONS[self.game][option.name]
                self._choose(option.name, choices + friend * (option.name == "opponent"))
            elif getattr(self, option.name) != option.default:
                raise BadSetup(f"{self.game.title()} has no choice of {_spelled(option.name)}")
            else:  # it may be a string that is only equal to the default
                object.__setattr__(self, option.name, option.default)
        if not isinstance(self.own_words, str) or not self.own_words.isprintable():
            raise BadSetup(f"{self.own_words!r} can't name a list of words")
        if not isinstance(self.language, str) or not re.fullmatch("[a-z-]{2,8}", self.language):
            raise BadSetup(f"{self.language!r} isn't the code of a language")
        self._check_values()
        self.require_fitting()
        object.__setattr__(self, "tries", self.tries or self._usual_tries)

    def _choose(self, name: str, choices: tuple[Any, ...]) -> None:
        value = getattr(self, name)
        for choice in choices:
            if choice == value and isinstance(choice, type(value)):
                return object.__setattr__(self, name, choice)
        named = [str(choice).lower() for choice in choices if choice is not None]
        run = (
            len(named) > 3
            and named[0].isdigit()
            and named[-1] == str(int(named[0]) + len(named) - 1)
        )
        among = f"{named[0]} to {named[-1]}" if run else f"one of {', '.join(named)}"
        raise BadSetup(f"{_spelled(name).capitalize()} must be {among}, not {value!r}")

    def _check_values(self) -> None:
        if not self.has_words and not self.repeats and self.colors < self.pegs:
            raise BadSetup(f"{self.colors} colours can't fill {self.pegs} pegs without repeats")
        if (self.tries or MAX_TRIES) < self.boards:
            raise BadSetup(f"{self.boards} boards take at least {self.boards} tries")
        if self.language != ENGLISH and self.words is Words.SCRABBLE:
            raise BadSetup("Only English has a Scrabble list")

    @property
    def unusual(self) -> dict[str, Any]:
        """The options that differ from the standard game's."""
        usual = {option.name: option.default for option in fields(self)}
        usual |= {"game": self.game, "length": self._usual_length, "tries": self._usual_tries}
        chosen = {name: getattr(self, name) for name in usual}
        return {name: value for name, value in chosen.items() if value not in (usual[name], None)}

    def objections(self, **others: Any) -> dict[str, str]:
        """Each option that couldn't stay if these were chosen too, and why."""
        chosen = {"own_words": "", "language": ENGLISH, **self.to_dict(), **others}
        return {name: why for name in self.unusual if (why := objection(name, chosen))}

    def require_fitting(self, secret: str = "") -> None:
        """Raises `BadSetup` unless its options go together, and with a secret from there."""
        for why in self.objections(secret=secret).values():
            raise BadSetup(why)

    def making_room(self, secret: str = "", **options: Any) -> Self:
        """With these options, and without any that they rule out."""
        ruled_out = self.objections(secret=secret, **options)
        kept = {name: value for name, value in self.unusual.items() if name not in ruled_out}
        return type(self)(self.game, **kept | options)

    @property
    def key(self) -> str:
        """Names it in storage. It is short, and no rewording changes it."""
        options = " ".join(f"{name}={value}" for name, value in sorted(self.unusual.items()))
        return f"{self.game}-{crc32(options.encode()):08x}"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, because grouping a long history hashes one set-up for every round."""
        return hash(tuple(self.to_dict().values()))

    @property
    def _usual_length(self) -> int:
        lengths = OPTIONS[self.game].get("length", (0,))
        return 5 if 5 in lengths else int(lengths[0])

    @property
    def _usual_tries(self) -> int | None:
        return None if self.adversary or self.is_duel else _GAMES[self.game].usual_tries(self)

    @property
    def has_words(self) -> bool:
        """Whether its secrets come from a list, rather than being any row of pegs."""
        return "words" in OPTIONS[self.game]

    @property
    def is_match(self) -> bool:
        """Against an opponent, with each side breaking a whole code in its turn."""
        return self.opponent is not None and "games" in OPTIONS[self.game]

    @property
    def is_duel(self) -> bool:
        """Against an opponent, a guess each."""
        return self.opponent is not None and not self.is_match

    @property
    def solo(self) -> Self:
        return self.changed(opponent=None, last_reply=False, games=_GAMES_IN_A_MATCH)

    def in_language(self, language: str) -> Self:
        """Less any options that only English has. A game without words stays as it is."""
        if not self.has_words or language == self.language:
            return self
        words = Words.COMMON if self.words is Words.SCRABBLE else self.words
        return self.changed(language=language, length=0, words=words, own_words="")

    def changed(self, **options: Any) -> Self:
        """This set-up with other options. Tries that the player left alone follow the rest."""
        tries = None if self.tries == self._usual_tries else self.tries
        return replace(self, **{"tries": tries, **options})

    @property
    def traits(self) -> list[str]:
        """How this differs from the standard game, in a player's words."""
        return self.traits_in(None)

    def traits_in(self, language: str | None) -> list[str]:
        """With the language's name, which only its word list knows, in place of its code."""
        rival = "a friend" if self.opponent is Opponent.FRIEND else str(self.opponent).title()
        traits = {
            language or f"language {self.language}": self.language != ENGLISH,
            f"duel with {rival}": self.is_duel,
            f"match with {rival}": self.is_match,
            "1 game" if self.games == 1 else f"{self.games} games": self.games != _GAMES_IN_A_MATCH,
            "last reply": self.last_reply,
            "adversary": self.adversary,
            f"{self.boards} boards": self.boards > 1,
            f"{self.length} letters": self.length != self._usual_length,
            f"{self.pegs} pegs of {self.colors} colours": (self.pegs, self.colors) != (4, 6),
            "no repeats": not self.repeats,
            "anagrams win": self.anagram_wins,
            f"{self.mode} mode": self.mode is not Mode.NORMAL,
            f"{self.difficulty} words": self.difficulty is not Difficulty.RANDOM,
            "Scrabble list": self.words is Words.SCRABBLE,
            "any word": self.words is Words.ALL,
            f"list {self.own_words.rpartition('@')[0]}": bool(self.own_words),
            "1 try" if self.tries == 1 else f"{self.tries} tries": self.tries != self._usual_tries,
        }
        return [trait for trait, applies in traits.items() if applies]

    def rules(self, words: Lexicon | None = None) -> Rules:
        """The rules, given the lexicon that this set-up names. Mastermind makes its own."""
        if words is None and self.has_words:
            raise TypeError(f"{self.game.title()} needs a lexicon")
        return _GAMES[self.game].rules(self, words)

    def draw(self, rules: Rules, rng: Random) -> tuple[str, ...]:
        """A random secret for each board."""
        if isinstance(rules, Mastermind):
            return ("".join(generate_code(rules, rng)),)
        words = rules.lexicon.drawable(self.difficulty)
        if len(words) < self.boards:
            raise BadSetup(
                f"This game needs {self.boards} usable answers; the list has {len(words)}"
            )
        if self.opponent in (None, Opponent.EXPERT):
            return tuple(rng.sample(words, self.boards))
        # By the square root of frequency, or the hundred commonest words would be most draws.
        weights = [10 ** (rules.lexicon.frequency.get(word, 0) / 2) for word in words]
        return tuple(rng.choices(words, weights))

    def to_dict(self) -> dict[str, Any]:
        options = {name: getattr(self, name) for name in ("game", *OPTIONS[self.game])}
        if self.own_words:
            options["own_words"] = self.own_words
        if self.language != ENGLISH:
            options["language"] = self.language
        return options

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`; missing options take their defaults. Raises `BadSetup`."""
        if unknown := options.keys() - {option.name for option in fields(cls)}:
            raise BadSetup(f"There is no option {min(unknown)!r}")
        if "game" not in options:
            raise BadSetup("The game is missing")
        return cls(**options)


def _spelled(option: str) -> str:
    return option.replace("_", " ").replace("colors", "colours")
