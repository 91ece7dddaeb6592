"""The choices made before a round. None of them can change in mid-round."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from random import Random
from typing import Any, Self
from zlib import crc32

from core.errors import BadSetup
from core.games.bulls_and_cows import BULLS_AND_COWS, digit_range
from core.games.catalog import GAMES, OPTIONS, Game, Words
from core.games.conditions import objection
from core.games.duel import Duel, MatchGame, Opponent
from core.games.mastermind import (
    USUAL_COLORS,
    USUAL_PEGS,
    require_enough_colors,
)
from core.games.rules import Mode, Rules
from core.phrases import counted
from core.round import Round
from core.words.language import ENGLISH
from core.words.lexicon import Difficulty, Lexicon

_USUAL_GAMES_IN_A_MATCH = 3
_USUAL_LENGTH = 5
_MOST_NUMBERS_LISTED = 3  # a message gives a longer run of numbers as a range
_NO_WORDS = Lexicon(secrets=(), guesses=())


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
    """A house rule for duels: the side that goes second gets an equalizing turn, and may draw."""
    games: int = _USUAL_GAMES_IN_A_MATCH
    """The number of games in a match."""
    digits: bool = False
    """Whether a code's pegs are digits, in place of colours."""

    def __post_init__(self) -> None:
        """Validate the options, and fill in the default length and tries."""
        self._convert_to_allowed_value("game", tuple(Game))
        if self.length == 0:  # no length was chosen
            self._set("length", self._usual_length)
        self._convert_options()
        self._check_word_list_names()
        self._check_values()
        self.require_fitting()  # raises if two options conflict, as hard mode and four boards do
        if self.tries is None:
            self._set("tries", self._usual_tries)

    def _set(self, name: str, value: object) -> None:
        """Assign a field during initialization, although the dataclass is frozen."""
        object.__setattr__(self, name, value)

    def _convert_options(self) -> None:
        """Replace each option's value with its canonical one, such as "hard" with `Mode.HARD`.

        Raise `BadSetup` if a value isn't allowed, or if an option that this game lacks has been
        changed from its default. The game and the word list's names are checked elsewhere.
        """
        for option in fields(self):
            name = option.name
            if name in ("game", "own_words", "language"):
                continue
            if name in OPTIONS[self.game]:
                self._convert_to_allowed_value(name, self._choices_for(name))
            elif getattr(self, name) != option.default:
                raise BadSetup(f"{self.game.title()} has no choice of {_option_label(name)}")
            else:
                # The value equals the default, but its type may differ: "normal" for `Mode.NORMAL`.
                self._set(name, option.default)

    def _choices_for(self, name: str) -> tuple[object, ...]:
        """Return the values that one of this game's options may take."""
        choices = OPTIONS[self.game][name]
        # A friend is a valid opponent even where `OPTIONS` doesn't list one, as in a match. It is
        # added only once chosen, so that an error message doesn't offer it.
        if name == "opponent" and self.opponent == Opponent.FRIEND:
            return (*choices, Opponent.FRIEND)
        return choices

    def _convert_to_allowed_value(self, name: str, choices: tuple[object, ...]) -> None:
        """Replace an option's value with the equal one among `choices`, or raise `BadSetup`.

        For example, the text "hard" equals `Mode.HARD`, and is replaced by it.
        """
        value = getattr(self, name)
        for choice in choices:
            # The types are compared so that True or 1.0 doesn't pass for 1.
            if choice == value and isinstance(choice, type(value)):
                self._set(name, choice)
                return
        label = _option_label(name).capitalize()
        raise BadSetup(f"{label} must be {_describe_choices(choices)}, not {value!r}")

    def _check_word_list_names(self) -> None:
        """Raise `BadSetup` unless `own_words` is printable and `language` looks like a code."""
        if not isinstance(self.own_words, str) or not self.own_words.isprintable():
            raise BadSetup(f"{self.own_words!r} can't name a list of words")
        if not isinstance(self.language, str) or not re.fullmatch("[a-z-]{2,8}", self.language):
            raise BadSetup(f"{self.language!r} isn't the code of a language")

    def _check_values(self) -> None:
        """Raise `BadSetup` if values that are each allowed make an impossible game together."""
        if not self.repeats:
            require_enough_colors(self.pegs, self.colors, digits=self.digits)
        if self.tries is not None and self.tries < self.boards:
            raise BadSetup(f"{self.boards} boards take at least {self.boards} tries")
        if self.language != ENGLISH and self.words is Words.SCRABBLE:
            raise BadSetup("Only English has a Scrabble list")

    @property
    def unusual(self) -> dict[str, Any]:
        """The options whose values differ from their defaults for this game, by name."""
        usual_values = {option.name: option.default for option in fields(self)}
        usual_values.update(game=self.game, length=self._usual_length, tries=self._usual_tries)
        unusual = {}
        for name, usual in usual_values.items():
            value = getattr(self, name)
            # While a set-up is being initialized, `tries` may still be None, for the default.
            if value is not None and value != usual:
                unusual[name] = value
        return unusual

    def objections(self, **others: Any) -> dict[str, str]:
        """Return the options of this set-up that would be invalid if `others` were chosen too.

        The result maps each one's name to a reason for the player. For example, with `boards=4` a
        hard-mode set-up has an entry for "mode". An option at its default is never invalid.
        """
        left_out_by_to_dict = {"own_words": "", "language": ENGLISH}
        all_options = {**left_out_by_to_dict, **self.to_dict(), **others}
        reasons = {}
        for name in self.unusual:  # the options that aren't at their defaults
            reason = objection(name, all_options)
            if reason:  # it is "" if the other options allow this one
                reasons[name] = reason
        return reasons

    def require_fitting(self, secret: str = "") -> None:
        """Raise `BadSetup` if the options conflict with each other, or with the kind of secret.

        `secret` is that kind: "daily", "friend", "elsewhere", or "" for a random one. For example,
        a daily can't have an opponent. The error gives only the first conflict.
        """
        reasons = list(self.objections(secret=secret).values())
        if reasons:
            raise BadSetup(reasons[0])

    def making_room(self, secret: str = "", **options: Any) -> Self:
        """Return a set-up with these options changed, and any that conflict with them reset.

        For example, choosing four boards turns hard mode off.

        `secret` is the kind of secret: "daily", "friend", "elsewhere", or "" for a random one.
        Options that conflict with it are reset too.
        """
        ruled_out = self.objections(secret=secret, **options)
        kept = {name: value for name, value in self.unusual.items() if name not in ruled_out}
        kept.update(options)
        return type(self)(self.game, **kept)

    @property
    def key(self) -> str:
        """A short, stable key for storage: the game's name and a checksum of its options."""
        options = " ".join(f"{name}={value}" for name, value in sorted(self.unusual.items()))
        return f"{self.game}-{crc32(options.encode()):08x}"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash, cached because grouping a long history hashes each round's set-up."""
        return hash(tuple(self.to_dict().values()))

    @property
    def _usual_length(self) -> int:
        """The default word length: five if the game offers it, or else its shortest.

        It is 0 for a game that has no `length` option.
        """
        lengths = OPTIONS[self.game].get("length")
        if not lengths:
            return 0
        return _USUAL_LENGTH if _USUAL_LENGTH in lengths else int(lengths[0])

    @property
    def _usual_tries(self) -> int | None:
        """The default number of tries, or None (no limit) in a duel or against the adversary."""
        if self.adversary or self.is_duel:
            return None
        return GAMES[self.game].usual_tries(self)

    @property
    def has_words(self) -> bool:
        """Whether its secrets come from a list, rather than being any row of pegs."""
        return "words" in OPTIONS[self.game]

    @property
    def is_bulls_and_cows(self) -> bool:
        """Whether the code is four different digits from 0 to 9, as in the classic game."""
        return all(getattr(self, name) == value for name, value in BULLS_AND_COWS.items())

    @property
    def is_match(self) -> bool:
        """Whether there is an opponent, and each side plays a whole round in turn."""
        # Only a game that is played in matches has an option for the number of games.
        return self.opponent is not None and "games" in OPTIONS[self.game]

    @property
    def is_duel(self) -> bool:
        """Whether there is an opponent, and the two sides make one guess each in turn."""
        return self.opponent is not None and not self.is_match

    @property
    def solo(self) -> Self:
        """This set-up with no opponent, and with the options that need an opponent reset."""
        return self.changed(opponent=None, last_reply=False, games=_USUAL_GAMES_IN_A_MATCH)

    @property
    def among_friends(self) -> Self:
        """The set-up that a room of friends starts with, though they may race at any game.

        If the game has opponents, the opponent becomes a friend. Otherwise the set-up is unchanged,
        and the friends race to solve the same secret.
        """
        if "opponent" in OPTIONS[self.game]:
            return self.changed(opponent=Opponent.FRIEND)
        return self

    def in_language(self, language: str) -> Self:
        """Return this set-up in another language, given by its code.

        The word length, the Scrabble list and the player's own list are reset to their defaults,
        since other languages don't offer them. A game without words is returned unchanged.
        """
        if not self.has_words or language == self.language:
            return self
        words = Words.COMMON if self.words is Words.SCRABBLE else self.words
        # A length of 0 asks for the game's usual length.
        return self.changed(language=language, length=0, words=words, own_words="")

    def changed(self, **options: Any) -> Self:
        """Return a copy of this set-up with some options changed.

        If the number of tries was the default, it becomes the default for the new options.
        """
        if self.tries == self._usual_tries:
            options.setdefault("tries", None)
        return replace(self, **options)

    @property
    def traits(self) -> list[str]:
        """Phrases for how this differs from the standard game, such as "hard mode"."""
        return self.traits_in(None)

    def traits_in(self, language: str | None, *, with_opponent: bool = True) -> list[str]:
        """Return phrases for how this differs from the standard game, such as "hard mode".

        `language` is the name to show for the set-up's language, such as "Spanish". With None, its
        code is shown, as in "language es". English is never mentioned.
        """
        traits = []
        if self.language != ENGLISH:
            traits.append(language or f"language {self.language}")
        if self.opponent and with_opponent:
            traits.append(_name_contest(self, self.opponent))
        return traits + _contest_traits(self) + self._shape_traits() + self._difficulty_traits()

    def _shape_traits(self) -> list[str]:
        """Return phrases for any non-default boards, length, pegs, repeats or anagram rule."""
        if self.is_bulls_and_cows:
            return ["Bulls and Cows"]
        traits = []
        if self.boards > 1:
            traits.append(f"{self.boards} boards")
        if self.length != self._usual_length:
            traits.append(f"{self.length} letters")
        if self.digits:
            traits.append(f"{self.pegs} digits from {digit_range(self.colors)}")
        elif self.pegs != USUAL_PEGS or self.colors != USUAL_COLORS:
            traits.append(f"{self.pegs} pegs of {self.colors} colours")
        if not self.repeats:
            traits.append("no repeats")
        if self.anagram_wins:
            traits.append("anagrams win")
        return traits

    def _difficulty_traits(self) -> list[str]:
        """Return phrases for any non-default mode, difficulty, word list or number of tries."""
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
            name, _, _digest = self.own_words.rpartition("@")  # such as "birds@" and a checksum
            traits.append(f"list {name}")
        if self.tries and self.tries != self._usual_tries:
            traits.append(counted(self.tries, "try"))
        return traits

    def rules(self, words: Lexicon | None = None) -> Rules:
        """Return the rules for this set-up. A game with words must be given its lexicon."""
        if words is None and self.has_words:
            raise TypeError(f"{self.game.title()} needs a lexicon")
        return GAMES[self.game].make_rules(self, words or _NO_WORDS)

    def draw(self, rules: Rules, rng: Random) -> tuple[str, ...]:
        """Draw a random secret for each board."""
        return GAMES[self.game].draw_secrets(self, rules, rng)

    def pair(self, player: Round, rival: Round, rival_opens: bool) -> Duel:
        """Combine the two sides' rounds into a `MatchGame` for a match, or else into a `Duel`."""
        contest_class = MatchGame if self.is_match else Duel
        return contest_class(player, rival, rival_opens=rival_opens, last_reply=self.last_reply)

    def to_dict(self) -> dict[str, Any]:
        """Return the game and its options by name, in the form that `from_dict` reads."""
        options = {name: getattr(self, name) for name in ("game", *OPTIONS[self.game])}
        # These two aren't in `OPTIONS`, and are written only if they differ from their defaults.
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
    """Return a phrase for each unusual rule of a contest: "5 games", "last reply", "adversary"."""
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
    if len(numbers) > _MOST_NUMBERS_LISTED:
        are_consecutive = numbers == list(range(numbers[0], numbers[-1] + 1))
        if are_consecutive:
            return f"{numbers[0]} to {numbers[-1]}"
    names = [str(choice).lower() for choice in choices if choice is not None]
    return f"one of {', '.join(names)}"
