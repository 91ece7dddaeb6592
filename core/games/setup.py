"""The choices made before a round. None of them can change in mid-round."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Self
from zlib import crc32

from core.errors import BadSetup
from core.games.conditions import objection
from core.games.duel import LEVELS, Duel, MatchGame, Opponent
from core.games.jotto import Jotto
from core.games.mastermind import (
    COLOR_COUNTS,
    PEG_COUNTS,
    USUAL_COLORS,
    USUAL_PEGS,
    Mastermind,
    generate_code,
    require_enough_colors,
)
from core.games.rules import Mode, Rules
from core.games.wordle import Wordle
from core.phrases import counted
from core.round import Round
from core.words.language import ENGLISH
from core.words.lexicon import LENGTHS, Difficulty, Lexicon

MAX_TRIES = 30
_USUAL_GAMES_IN_A_MATCH = 3
_USUAL_LENGTH = 5
_MOST_NUMBERS_LISTED = 3  # a message gives a longer run of numbers as a range
_NO_WORDS = Lexicon(secrets=(), guesses=())

Choices = dict[str, tuple[object, ...]]
"""A game's options by name, each with the values that it may take."""


class Words(StrEnum):
    """The built-in lists from which a secret may come."""

    COMMON = "common"
    SCRABBLE = "scrabble"
    ALL = "all"


class Game(StrEnum):
    """A game's name. Each has an entry in `GAMES`, and challenge codes count on their order."""

    WORDLE = "wordle"
    MASTERMIND = "mastermind"
    JOTTO = "jotto"


DEFAULT_GAME = Game.WORDLE
"""The game that is meant where a player names none."""


def _draw_words(setup: "Setup", rules: Rules, rng: Random) -> tuple[str, ...]:
    """Draw a different word for each board. Opponents below the expert prefer common words."""
    words = rules.lexicon.drawable(setup.difficulty)
    if len(words) < setup.boards:
        raise BadSetup(f"This game needs {setup.boards} usable answers; the list has {len(words)}")
    if setup.opponent in (None, Opponent.EXPERT):
        return tuple(rng.sample(words, setup.boards))
    # By the square root of frequency, or the hundred commonest words would be most draws.
    weights = [10 ** (rules.lexicon.frequency.get(word, 0) / 2) for word in words]
    return tuple(rng.choices(words, weights))


def _draw_code(setup: "Setup", rules: Rules, rng: Random) -> tuple[str, ...]:
    """Draw one Mastermind code."""
    code = generate_code(Mastermind(setup.pegs, setup.colors, setup.repeats), rng)
    return ("".join(code),)


def _wordle_tries(setup: "Setup") -> int:
    """Return a try for each board, and five to spare, or nine with the hard words."""
    spare = 9 if setup.difficulty is Difficulty.HARD else 5
    return setup.boards + spare


def _mastermind_tries(setup: "Setup") -> int:
    """Return eight tries, with two more for each extra peg and one for each extra colour."""
    extra_pegs = max(setup.pegs - USUAL_PEGS, 0)
    extra_colors = max(setup.colors - USUAL_COLORS, 0)
    return 8 + 2 * extra_pegs + extra_colors


class GameEntry(NamedTuple):
    """All that a set-up needs to know about one game."""

    make_rules: Callable[["Setup", Lexicon], Rules]
    """Makes the rules. The lexicon is empty for a game without a `words` option."""
    usual_tries: Callable[["Setup"], int]
    draw_secrets: Callable[["Setup", Rules, Random], tuple[str, ...]]
    options: Choices
    """The fields of `Setup` that the player may choose. With `games`, an opponent plays a match."""
    first_opponent: Opponent | None = None
    """Whom a player meets until they choose otherwise."""


_NO_OR_YES = (False, True)
_TRIES = (None, *range(1, MAX_TRIES + 1))

GAMES = {
    Game.WORDLE: GameEntry(
        make_rules=lambda setup, words: Wordle(words, setup.mode),
        usual_tries=_wordle_tries,
        draw_secrets=_draw_words,
        options={
            "mode": tuple(Mode),
            "difficulty": tuple(Difficulty),
            "length": tuple(LENGTHS),
            "boards": (1, 2, 4, 8),
            "adversary": _NO_OR_YES,
            "words": tuple(Words),
            "tries": _TRIES,
        },
    ),
    Game.MASTERMIND: GameEntry(
        make_rules=lambda setup, _: Mastermind(setup.pegs, setup.colors, setup.repeats),
        usual_tries=_mastermind_tries,
        draw_secrets=_draw_code,
        options={
            "pegs": tuple(PEG_COUNTS),
            "colors": tuple(COLOR_COUNTS),
            "repeats": _NO_OR_YES,
            "adversary": _NO_OR_YES,
            "tries": _TRIES,
            "opponent": (None, *LEVELS),
            "games": (1, 2, 3, 4, 5),
        },
    ),
    Game.JOTTO: GameEntry(
        make_rules=lambda setup, words: Jotto(words, setup.repeats, setup.anagram_wins),
        usual_tries=lambda setup: 20,
        draw_secrets=_draw_words,
        options={
            "opponent": (None, *Opponent),
            "length": (4, 5, 6),
            "repeats": _NO_OR_YES,
            "anagram_wins": _NO_OR_YES,
            "words": tuple(Words),
            "tries": _TRIES,
            "last_reply": _NO_OR_YES,
        },
        first_opponent=Opponent.CASUAL,
    ),
}
OPTIONS: dict[Game, dict[str, tuple[Any, ...]]] = {
    game: entry.options for game, entry in GAMES.items()
}
"""What each game lets a player choose. Challenge codes are spelled from these lists."""


@dataclass(frozen=True)
class Setup:
    """A game and the player's options for it.

    Choices may be given as strings. Options that don't make a game raise `BadSetup`.
    """

    game: Game
    mode: Mode = Mode.NORMAL
    difficulty: Difficulty = Difficulty.RANDOM
    words: Words = Words.COMMON
    tries: int | None = None
    """If left out, this becomes the usual number. A duel and the adversary keep None, no limit."""
    length: int = 0
    """The length of a word. If left at zero, it becomes the game's usual length."""
    boards: int = 1
    adversary: bool = False
    pegs: int = USUAL_PEGS
    colors: int = USUAL_COLORS
    repeats: bool = True
    anagram_wins: bool = False
    opponent: Opponent | None = None
    own_words: str = ""
    """A list of the player's own in place of `words`, as its name, `@`, and a digest."""
    language: str = ENGLISH
    """The code of the built-in words' language."""
    last_reply: bool = False
    """A house rule for duels: if whoever opened finds the word, the other may still draw."""
    games: int = _USUAL_GAMES_IN_A_MATCH
    """The number of games in a match."""

    def __post_init__(self) -> None:
        self._convert_to_choice("game", tuple(Game))
        if self.length == 0:
            self._set("length", self._usual_length)
        self._convert_options()
        self._check_word_list_names()
        self._check_values()
        self.require_fitting()
        if self.tries is None:
            self._set("tries", self._usual_tries)

    def _set(self, name: str, value: object) -> None:
        """Set a field while the set-up is being made, although it is frozen."""
        object.__setattr__(self, name, value)

    def _convert_options(self) -> None:
        """Turn each option into one of the game's own values, or raise `BadSetup`."""
        for option in fields(self):
            name = option.name
            if name in ("game", "own_words", "language"):
                continue
            if name in OPTIONS[self.game]:
                self._convert_to_choice(name, self._choices_for(name))
            elif getattr(self, name) == option.default:
                self._set(name, option.default)  # it may be a string that only equals the default
            else:
                raise BadSetup(f"{self.game.title()} has no choice of {_option_label(name)}")

    def _choices_for(self, name: str) -> tuple[object, ...]:
        """Return the values that one of this game's options may take."""
        choices = OPTIONS[self.game][name]
        # A match between two people has no challenge code, and so no place in `OPTIONS`.
        if name == "opponent" and self.opponent == Opponent.FRIEND:
            return (*choices, Opponent.FRIEND)
        return choices

    def _convert_to_choice(self, name: str, choices: tuple[object, ...]) -> None:
        """Replace an option's value with the choice that equals it, or raise `BadSetup`."""
        value = getattr(self, name)
        for choice in choices:
            # The types are compared so that True or 1.0 doesn't pass for 1.
            if choice == value and isinstance(choice, type(value)):
                self._set(name, choice)
                return
        label = _option_label(name).capitalize()
        raise BadSetup(f"{label} must be {_describe_choices(choices)}, not {value!r}")

    def _check_word_list_names(self) -> None:
        """Raise `BadSetup` unless `own_words` and `language` have the form of a name and a code."""
        if not isinstance(self.own_words, str) or not self.own_words.isprintable():
            raise BadSetup(f"{self.own_words!r} can't name a list of words")
        if not isinstance(self.language, str) or not re.fullmatch("[a-z-]{2,8}", self.language):
            raise BadSetup(f"{self.language!r} isn't the code of a language")

    def _check_values(self) -> None:
        """Raise `BadSetup` if values that are each allowed make an impossible game together."""
        if not self.repeats:
            require_enough_colors(self.pegs, self.colors)
        if self.tries is not None and self.tries < self.boards:
            raise BadSetup(f"{self.boards} boards take at least {self.boards} tries")
        if self.language != ENGLISH and self.words is Words.SCRABBLE:
            raise BadSetup("Only English has a Scrabble list")

    @property
    def unusual(self) -> dict[str, Any]:
        """The options that differ from the standard game's, with their values."""
        usual_values = {option.name: option.default for option in fields(self)}
        usual_values.update(game=self.game, length=self._usual_length, tries=self._usual_tries)
        unusual = {}
        for name, usual in usual_values.items():
            value = getattr(self, name)
            if value is not None and value != usual:
                unusual[name] = value
        return unusual

    def objections(self, **others: Any) -> dict[str, str]:
        """Return each option that couldn't stay if these others were chosen too, and why."""
        chosen = {"own_words": "", "language": ENGLISH, **self.to_dict(), **others}
        reasons = {name: objection(name, chosen) for name in self.unusual}
        return {name: reason for name, reason in reasons.items() if reason}

    def require_fitting(self, secret: str = "") -> None:
        """Raise `BadSetup` unless the options go together, and with the source of the secret.

        `secret` is "daily", "friend" or "elsewhere", or is left out for a secret that is drawn.
        """
        reasons = list(self.objections(secret=secret).values())
        if reasons:
            raise BadSetup(reasons[0])

    def making_room(self, secret: str = "", **options: Any) -> Self:
        """Return this set-up with new options, and without any old ones that they rule out.

        `secret` may name the source of the secret, such as "daily", which rules options out too.
        """
        ruled_out = self.objections(secret=secret, **options)
        kept = {name: value for name, value in self.unusual.items() if name not in ruled_out}
        kept.update(options)
        return type(self)(self.game, **kept)

    @property
    def key(self) -> str:
        """A short name for this set-up in storage, which no rewording changes."""
        options = " ".join(f"{name}={value}" for name, value in sorted(self.unusual.items()))
        return f"{self.game}-{crc32(options.encode()):08x}"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash, which is kept because grouping a long history asks for it for every round."""
        return hash(tuple(self.to_dict().values()))

    @property
    def _usual_length(self) -> int:
        """The length if none is chosen: five or else the shortest, or 0 without that option."""
        lengths = OPTIONS[self.game].get("length")
        if not lengths:
            return 0
        return _USUAL_LENGTH if _USUAL_LENGTH in lengths else int(lengths[0])

    @property
    def _usual_tries(self) -> int | None:
        if self.adversary or self.is_duel:
            return None
        return GAMES[self.game].usual_tries(self)

    @property
    def has_words(self) -> bool:
        """Whether its secrets come from a list, rather than being any row of pegs."""
        return "words" in OPTIONS[self.game]

    @property
    def is_match(self) -> bool:
        """Whether there is an opponent, and each side breaks a whole code in its turn."""
        return self.opponent is not None and "games" in OPTIONS[self.game]

    @property
    def is_duel(self) -> bool:
        """Whether there is an opponent, and the two sides make one guess each in turn."""
        return self.opponent is not None and not self.is_match

    @property
    def solo(self) -> Self:
        """This set-up without an opponent, or the options that need one."""
        return self.changed(opponent=None, last_reply=False, games=_USUAL_GAMES_IN_A_MATCH)

    @property
    def among_friends(self) -> Self:
        """This set-up for people who play live: for two if the game has opponents, else a race."""
        if "opponent" in OPTIONS[self.game]:
            return self.changed(opponent=Opponent.FRIEND)
        return self

    def in_language(self, language: str) -> Self:
        """Return this set-up in another language, without the options that only English has.

        A game without words stays as it is.
        """
        if not self.has_words or language == self.language:
            return self
        words = Words.COMMON if self.words is Words.SCRABBLE else self.words
        return self.changed(language=language, length=0, words=words, own_words="")

    def changed(self, **options: Any) -> Self:
        """Return this set-up with other options. If its tries were the usual ones, they stay so."""
        if self.tries == self._usual_tries:
            options.setdefault("tries", None)
        return replace(self, **options)

    @property
    def traits(self) -> list[str]:
        """How this differs from the standard game, in a player's words."""
        return self.traits_in(None)

    def traits_in(self, language: str | None, *, with_opponent: bool = True) -> list[str]:
        """Return how this differs from the standard game, in a player's words.

        `language` is the name to give its language, which only the word list knows.
        """
        traits = []
        if self.language != ENGLISH:
            traits.append(language or f"language {self.language}")
        if self.opponent and with_opponent:
            traits.append(_name_contest(self, self.opponent))
        return traits + _contest_traits(self) + self._shape_traits() + self._difficulty_traits()

    def _shape_traits(self) -> list[str]:
        """Return the phrases for an unusual board or secret."""
        traits = []
        if self.boards > 1:
            traits.append(f"{self.boards} boards")
        if self.length != self._usual_length:
            traits.append(f"{self.length} letters")
        if self.pegs != USUAL_PEGS or self.colors != USUAL_COLORS:
            traits.append(f"{self.pegs} pegs of {self.colors} colours")
        if not self.repeats:
            traits.append("no repeats")
        if self.anagram_wins:
            traits.append("anagrams win")
        return traits

    def _difficulty_traits(self) -> list[str]:
        """Return the phrases for an unusual mode, word list or number of tries."""
        traits = []
        if self.mode is not Mode.NORMAL:
            traits.append(f"{self.mode} mode")
        if self.difficulty is not Difficulty.RANDOM:
            traits.append(f"{self.difficulty} words")
        if self.words is Words.SCRABBLE:
            traits.append("Scrabble list")
        if self.words is Words.ALL:
            traits.append("any word")
        if self.own_words:
            name, _, _digest = self.own_words.rpartition("@")
            traits.append(f"list {name}")
        if self.tries and self.tries != self._usual_tries:
            traits.append(counted(self.tries, "try"))
        return traits

    def rules(self, words: Lexicon | None = None) -> Rules:
        """Return the rules, given the lexicon that this set-up names if the game has words."""
        if words is None and self.has_words:
            raise TypeError(f"{self.game.title()} needs a lexicon")
        return GAMES[self.game].make_rules(self, words or _NO_WORDS)

    def draw(self, rules: Rules, rng: Random) -> tuple[str, ...]:
        """Draw a random secret for each board."""
        return GAMES[self.game].draw_secrets(self, rules, rng)

    def pair(self, player: Round, rival: Round, rival_opens: bool) -> Duel:
        """Join two sides' rounds into a duel or a game of a match, whichever this set-up is."""
        contest = MatchGame if self.is_match else Duel
        return contest(player, rival, rival_opens=rival_opens, last_reply=self.last_reply)

    def to_dict(self) -> dict[str, Any]:
        """Return the game and the options that it has, by name."""
        options = {name: getattr(self, name) for name in ("game", *OPTIONS[self.game])}
        if self.own_words:
            options["own_words"] = self.own_words
        if self.language != ENGLISH:
            options["language"] = self.language
        return options

    @classmethod
    def from_dict(cls, options: Mapping[str, Any]) -> Self:
        """Read what `to_dict` returns, or raise `BadSetup`. Missing options take their defaults."""
        unknown = options.keys() - {option.name for option in fields(cls)}
        if unknown:
            raise BadSetup(f"There is no option {min(unknown)!r}")
        if "game" not in options:
            raise BadSetup("The game is missing")
        return cls(**options)


def _name_contest(setup: Setup, opponent: Opponent) -> str:
    """Return the phrase for who a game is played against, such as "duel with a friend"."""
    contest = "match" if setup.is_match else "duel"
    rival = "a friend" if opponent is Opponent.FRIEND else opponent.title()
    return f"{contest} with {rival}"


def _contest_traits(setup: Setup) -> list[str]:
    """Return the phrases for an unusual match or duel, or an adversary."""
    traits = []
    if setup.games != _USUAL_GAMES_IN_A_MATCH:
        traits.append(counted(setup.games, "game"))
    if setup.last_reply:
        traits.append("last reply")
    if setup.adversary:
        traits.append("adversary")
    return traits


def _option_label(option: str) -> str:
    """Return an option's name as a message writes it."""
    return option.replace("_", " ").replace("colors", "colours")


def _describe_choices(choices: Sequence[object]) -> str:
    """Return an option's choices for a message: "3 to 6", or "one of normal, hard, strict"."""
    numbers = [choice for choice in choices if isinstance(choice, int)]
    if len(numbers) > _MOST_NUMBERS_LISTED and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]} to {numbers[-1]}"
    names = [str(choice).lower() for choice in choices if choice is not None]
    return f"one of {', '.join(names)}"
