"""Several people's games of one puzzle: who won, and who played best once luck is taken out."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category

from core.errors import Refusal
from core.history.record import Record
from core.ledger import GOOD
from core.words.letters import composed

LONGEST_NAME = 16
_NAME_PUNCTUATION = " -.'_"


def tidy_name(text: str) -> str:
    """Sanitize a player's name, so that it is safe to print on any terminal.

    Only letters, digits and a little punctuation are kept, spaces are collapsed, and the length is
    limited. Raise a `Refusal` if the result doesn't begin with a letter or a digit.
    """
    kept = "".join(filter(_is_allowed_in_name, composed(text)))
    single_spaced = " ".join(kept.split())
    name = single_spaced[:LONGEST_NAME].strip()
    if not name[:1].isalnum():
        raise Refusal("A name begins with a letter or a digit")
    return name


def _is_allowed_in_name(character: str) -> bool:
    is_letter_mark_or_number = category(character).startswith(("L", "M", "N"))
    return is_letter_mark_or_number or character in _NAME_PUNCTUATION


def caseless(name: str) -> str:
    """Return a form of a name that is the same however it is capitalised."""
    # Turkish has a dotted and a dotless i in each case, and all four count as one.
    return composed(name).replace("İ", "i").replace("ı", "i").casefold()


class NamedGame(NamedTuple):
    """One person's finished game."""

    name: str
    record: Record
    is_own: bool = False
    """Whether it is the game of the player to whom it is shown."""


def ranked(games: Sequence[NamedGame]) -> list[NamedGame]:
    """Sort games by result: unaided wins, wins with help, then losses. Fewer guesses come first."""
    return sorted(games, key=_result_rank)


def winners(games: Sequence[NamedGame]) -> list[NamedGame]:
    """Return the games that share the best result, or none if nobody won."""
    best = min(map(_result_rank, games), default=None)
    return [game for game in games if game.record.won and _result_rank(game) == best]


def best_played(games: Sequence[NamedGame]) -> list[NamedGame]:
    """Return the games that lost the fewest expected guesses to poor choices, the best first.

    Games that are very close to the best count as tied with it. Only games that were reviewed, not
    given up, and played without help are considered.
    """
    cheapest_first = sorted(contenders(games), key=lambda game: game.record.cost)
    if not cheapest_first:
        return []
    least_cost = cheapest_first[0].record.cost
    tie_margin = GOOD  # the cost below which a single guess counts as good
    return [game for game in cheapest_first if game.record.cost < least_cost + tie_margin]


def contenders(games: Sequence[NamedGame]) -> list[NamedGame]:
    """Return the games whose play can be judged: reviewed, not given up, and without help."""
    return [game for game in games if _can_be_judged(game)]


def _can_be_judged(game: NamedGame) -> bool:
    """Whether a game has a rating from its review, and was played without help."""
    return game.record.rated and not game.record.help


class _ResultRank(NamedTuple):
    """A sort key for results: wins without help, then wins with it, each by the fewest guesses."""

    lost: bool
    helped: bool = False
    turns: int = 0


def _result_rank(game: NamedGame) -> _ResultRank:
    """Return a sort key that puts the best result first. All losses are equal, and come last."""
    record = game.record
    if not record.won:
        return _ResultRank(lost=True)
    return _ResultRank(lost=False, helped=bool(record.help), turns=record.turns)
