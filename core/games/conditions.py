"""Which options can be combined. Validation and the set-up form both use this table."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from core.words.language import ENGLISH

Chosen = Mapping[str, Any]
"""A game's options by name. The key `secret` gives the secret's source, unless it is random."""


class Condition(NamedTuple):
    """A rule that the options in `rules_out` must keep their defaults if `when` returns true."""

    rules_out: tuple[str, ...]
    when: Callable[[Chosen], bool]
    why: str
    """The message for the player, in which `{name}` stands for an option's value."""


def _is_match(chosen: Chosen) -> bool:
    """Whether there is an opponent, in a game that is played as a match of several games."""
    return bool(chosen.get("opponent")) and "games" in chosen


def _is_duel(chosen: Chosen) -> bool:
    """Whether there is an opponent, in a game where the two sides guess in turn."""
    return bool(chosen.get("opponent")) and "games" not in chosen


def _has_adversary(chosen: Chosen) -> bool:
    return bool(chosen.get("adversary"))


def _has_own_words(chosen: Chosen) -> bool:
    return bool(chosen["own_words"])


def _is_not_english(chosen: Chosen) -> bool:
    return bool(chosen["language"] != ENGLISH)


_PUZZLE_OPTIONS = (
    "length",
    "pegs",
    "colors",
    "digits",
    "repeats",
    "anagram_wins",
    "tries",
    "words",
    "own_words",
)
_OPPONENT_AND_DRAW_OPTIONS = ("opponent", "games", "last_reply", "adversary", "difficulty")

CONDITIONS = (
    Condition(
        rules_out=_PUZZLE_OPTIONS + _OPPONENT_AND_DRAW_OPTIONS,
        when=lambda chosen: chosen.get("secret") == "daily",
        why="The daily is the same for everybody: choose only its mode, boards or language",
    ),
    Condition(
        rules_out=_OPPONENT_AND_DRAW_OPTIONS,
        when=lambda chosen: chosen.get("secret") == "elsewhere",
        why="That game's secret wasn't dealt here",
    ),
    Condition(
        rules_out=("difficulty", "boards"),
        when=lambda chosen: chosen.get("secret") == "friend",
        why="A friend chooses one secret",
    ),
    Condition(
        rules_out=("mode",),
        when=lambda chosen: chosen.get("boards", 1) > 1,
        why="One guess can't obey {boards} boards, so they have no {mode} mode",
    ),
    Condition(
        rules_out=("boards",),
        when=_has_adversary,
        why="The adversary plays on one board",
    ),
    Condition(
        rules_out=("difficulty",),
        when=_has_adversary,
        why="The adversary has no secret, so no difficulty",
    ),
    Condition(
        rules_out=("tries",),
        when=_has_adversary,
        why="Against the adversary there is no limit on tries",
    ),
    Condition(
        rules_out=("tries",),
        when=_is_duel,
        why="A duel has no limit on tries",
    ),
    Condition(
        rules_out=("words",),
        when=_is_duel,
        why="A duel is played with the whole dictionary",
    ),
    Condition(
        rules_out=("last_reply",),
        when=lambda chosen: not _is_duel(chosen),
        why="A last reply is for a duel, so it needs an opponent",
    ),
    Condition(
        rules_out=("games",),
        when=lambda chosen: not _is_match(chosen),
        why="A number of games is for a match, so it needs an opponent",
    ),
    Condition(
        rules_out=("adversary",),
        when=_is_match,
        why="The adversary plays no matches",
    ),
    Condition(
        rules_out=("own_words", "language"),
        when=lambda chosen: "words" not in chosen,
        why="{game} has no words",
    ),
    Condition(
        rules_out=("length",),
        when=_is_not_english,
        why="Only English has words of other lengths than five",
    ),
    Condition(
        rules_out=("own_words",),
        when=_is_not_english,
        why="Your own words replace a built-in language",
    ),
    Condition(
        rules_out=("words",),
        when=_has_own_words,
        why="Your own words replace the built-in lists",
    ),
    Condition(
        rules_out=("difficulty",),
        when=_has_own_words,
        why="Your own words have no frequencies, so no difficulty",
    ),
)


def objection(option: str, chosen: Chosen) -> str:
    """Return the reason why the `chosen` options forbid changing `option` from its default.

    The reason is a message for the player. It is an empty string if the option may be changed.
    """
    for condition in CONDITIONS:
        if option in condition.rules_out and condition.when(chosen):
            # The message may have placeholders for the options' values, such as `{game}`.
            values = {**chosen, "game": chosen["game"].title()}
            return condition.why.format_map(values)
    return ""
