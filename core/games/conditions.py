"""Which options go together. A set-up is checked against this, and a form offers by it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from core.words.language import ENGLISH

Chosen = Mapping[str, Any]
"""The options of one game. `secret` may say where the secret comes from, if it isn't drawn."""


class Condition(NamedTuple):
    options: str
    """Those that are ruled out, with spaces between."""
    when: Callable[[Chosen], object]
    why: str


def _match(chosen: Chosen) -> bool:
    return bool(chosen.get("opponent")) and "games" in chosen


def _duel(chosen: Chosen) -> bool:
    return bool(chosen.get("opponent")) and "games" not in chosen


def _secret(*sources: str) -> Callable[[Chosen], bool]:
    return lambda chosen: chosen.get("secret") in sources


_SHAPE = "length pegs colors repeats anagram_wins tries words own_words"
_DEALING = "opponent games last_reply adversary difficulty"
CONDITIONS = (
    Condition(
        f"{_SHAPE} {_DEALING}",
        _secret("daily"),
        "The daily is the same for everybody: choose only its mode, boards or language",
    ),
    Condition(_DEALING, _secret("elsewhere"), "That game's secret wasn't dealt here"),
    Condition("difficulty boards", _secret("friend"), "A friend chooses one secret"),
    Condition(
        "mode",
        lambda chosen: chosen.get("boards", 1) > 1,
        "One guess can't obey {boards} boards, so they have no {mode} mode",
    ),
    Condition("boards", lambda chosen: chosen.get("adversary"), "The adversary plays on one board"),
    Condition(
        "difficulty",
        lambda chosen: chosen.get("adversary"),
        "The adversary has no secret, so no difficulty",
    ),
    Condition(
        "tries",
        lambda chosen: chosen.get("adversary"),
        "Against the adversary there is no limit on tries",
    ),
    Condition("tries", _duel, "A duel has no limit on tries"),
    Condition("words", _duel, "A duel is played with the whole dictionary"),
    Condition(
        "last_reply",
        lambda chosen: not _duel(chosen),
        "A last reply is for a duel, so it needs an opponent",
    ),
    Condition(
        "games",
        lambda chosen: not _match(chosen),
        "A number of games is for a match, so it needs an opponent",
    ),
    Condition("adversary", _match, "The adversary plays no matches"),
    Condition("own_words language", lambda chosen: "words" not in chosen, "{game} has no words"),
    Condition(
        "length",
        lambda chosen: chosen["language"] != ENGLISH,
        "Only English has words of other lengths than five",
    ),
    Condition(
        "own_words",
        lambda chosen: chosen["language"] != ENGLISH,
        "Your own words replace a built-in language",
    ),
    Condition(
        "words", lambda chosen: chosen["own_words"], "Your own words replace the built-in lists"
    ),
    Condition(
        "difficulty",
        lambda chosen: chosen["own_words"],
        "Your own words have no frequencies, so no difficulty",
    ),
)


def objection(option: str, chosen: Chosen) -> str:
    """Why this option must keep its usual value, given the others. Empty if it needn't."""
    for options, when, why in CONDITIONS:
        if option in options.split() and when(chosen):
            return why.format_map({**chosen, "game": chosen["game"].title()})
    return ""
