"""The table of games, with each one's rules, options, usual tries and way of drawing secrets."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import BadSetup
from core.games.bulls_and_cows import DigitMastermind
from core.games.duel import LEVELS, Opponent
from core.games.jotto import Jotto
from core.games.mastermind import (
    COLOR_COUNTS,
    PEG_COUNTS,
    USUAL_COLORS,
    USUAL_PEGS,
    Mastermind,
    generate_code,
)
from core.games.rules import Mode, Rules
from core.games.wordle import Wordle
from core.words.lexicon import LENGTHS, Difficulty, Lexicon

if TYPE_CHECKING:
    from core.games.setup import Setup

MAX_TRIES = 30

Choices = dict[str, tuple[object, ...]]
"""A game's options by name, each with the values that it may take."""


class Words(StrEnum):
    """The built-in lists from which a secret may come."""

    COMMON = "common"
    SCRABBLE = "scrabble"
    ALL = "all"


class Game(StrEnum):
    """A game's name. Each has an entry in `GAMES`. Challenge codes depend on their order."""

    WORDLE = "wordle"
    MASTERMIND = "mastermind"
    JOTTO = "jotto"


DEFAULT_GAME = Game.WORDLE
"""The game that is meant where a player names none."""


def _random_words(setup: "Setup", rules: Rules, rng: Random) -> tuple[str, ...]:
    """Return a different random secret for each board, or raise `BadSetup` if there are too few.

    Solo games draw uniformly. An opponent favours common words, and draws just one, since a game
    with an opponent has one board. The solver has a better choice for the expert.
    """
    words = rules.lexicon.drawable(setup.difficulty)
    if len(words) < setup.boards:
        raise BadSetup(f"This game needs {setup.boards} usable answers; the list has {len(words)}")
    if setup.opponent is None:
        return tuple(rng.sample(words, setup.boards))
    # `frequency` is a base-10 logarithm, so each weight is the square root of the word's usage.
    # With the usage itself, most draws would be among the hundred commonest words.
    weights = [10 ** (rules.lexicon.frequency.get(word, 0) / 2) for word in words]
    return tuple(rng.choices(words, weights))


def _random_code(setup: "Setup", rules: Rules, rng: Random) -> tuple[str, ...]:
    """Return a random Mastermind code, as a tuple with the secret of the game's only board.

    It is drawn in colours and then written as the rules write it, so that a seed gives the same
    code in colours and in digits.
    """
    colors = generate_code(Mastermind(setup.pegs, setup.colors, setup.repeats), rng)
    return (rules.normalize("".join(colors)),)


def _mastermind_rules(setup: "Setup", _words: Lexicon) -> Rules:
    rules_class = DigitMastermind if setup.digits else Mastermind
    return rules_class(setup.pegs, setup.colors, setup.repeats)


def _wordle_tries(setup: "Setup") -> int:
    """Return Wordle's default tries: one for each board plus five, or plus nine on hard words."""
    spare = 9 if setup.difficulty is Difficulty.HARD else 5
    return setup.boards + spare


def _mastermind_tries(setup: "Setup") -> int:
    """Return the default tries: 8, plus 2 for each extra peg and 1 for each extra colour."""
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
    """The fields of `Setup` that the player may choose, each with its allowed values.

    If they include `games`, play against an opponent is a match. Otherwise it is a duel.
    """
    first_opponent: Opponent | None = None
    """The default opponent, until the player chooses another."""


_NO_OR_YES = (False, True)
_TRIES = (None, *range(1, MAX_TRIES + 1))

GAMES = {
    Game.WORDLE: GameEntry(
        make_rules=lambda setup, words: Wordle(words, setup.mode),
        usual_tries=_wordle_tries,
        draw_secrets=_random_words,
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
        make_rules=_mastermind_rules,
        usual_tries=_mastermind_tries,
        draw_secrets=_random_code,
        options={
            "pegs": tuple(PEG_COUNTS),
            "colors": tuple(COLOR_COUNTS),
            "repeats": _NO_OR_YES,
            "adversary": _NO_OR_YES,
            "tries": _TRIES,
            "opponent": (None, *LEVELS),
            "games": (1, 2, 3, 4, 5),
            "digits": _NO_OR_YES,
        },
    ),
    Game.JOTTO: GameEntry(
        make_rules=lambda setup, words: Jotto(words, setup.repeats, setup.anagram_wins),
        usual_tries=lambda setup: 20,
        draw_secrets=_random_words,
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
"""Each game's options and their allowed values. Challenge codes store indices into these."""
