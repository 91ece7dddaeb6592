"""The short arguments by which a player can get facts from replies that are only counts.

`facts.py` finds whatever is true of every candidate. This finds the facts that follow from a
few rows and from earlier such facts, with no word list, so that a review can show the working.

A count is a tally of claims. If GEESE scores 2, then two of these hold: the secret has a G, an E,
a second E, an S, a third E. Mastermind's pegs in the right place are a second tally.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from core.board import Board
from core.coach.facts import Fact
from core.games.rules import Mark, Rules

_MOST_ROWS_ADDED = 3
"""The most rows that account for the whole secret. More would be slow to search in a long round."""


class Tally(NamedTuple):
    """A row's claims about the secret, and how many of them its reply says are true."""

    row: int
    claims: tuple[Fact, ...]
    true_count: int

    @property
    def is_of_places(self) -> bool:
        return self.claims[0].place is not None


class Argument(Enum):
    """The way in which a deduction is made."""

    ONE_ROW = auto()
    """A row's count can be made up in only one way."""
    DIFFERENCE = auto()
    """Two rows have claims in common, so the others explain the difference in their counts."""
    WHOLE_SECRET = auto()
    """Rows with nothing in common account for the whole secret, so it has no other symbol."""


class Deduction(NamedTuple):
    """One step of reasoning."""

    argument: Argument
    tallies: tuple[Tally, ...]
    given: tuple[Fact, ...]
    """The facts of earlier steps that it needs."""
    facts: tuple[Fact, ...]
    """What follows. Each fact's `rows` include those behind the given facts."""


def symbol_claims(guess: str) -> tuple[Fact, ...]:
    """Return a claim for each place of a guess: that the secret has so many of its symbol."""
    return tuple(
        Fact(symbol, present=True, copies=guess[: place + 1].count(symbol))
        for place, symbol in enumerate(guess)
    )


def place_claims(guess: str) -> tuple[Fact, ...]:
    """Return a claim for each place of a guess: that the secret has the same symbol there."""
    return tuple(Fact(symbol, present=True, place=place) for place, symbol in enumerate(guess))


def settling_fact(claim: Fact, known: Sequence[Fact]) -> Fact | None:
    """Return the first of the known facts that proves or disproves a claim, if any does."""
    denial = claim.denial
    return next((fact for fact in known if fact.implies(claim) or fact.implies(denial)), None)


def facts_of(steps: Sequence[Deduction]) -> list[Fact]:
    return [fact for step in steps for fact in step.facts]


@lru_cache(maxsize=256)
def deductions(board: Board) -> tuple[Deduction, ...]:
    """Return a board's deductions, in the order in which its rows made them possible."""
    if not board.clues:
        return ()
    steps = list(deductions(board.rewound(len(board.clues) - 1)))
    tallies = list(_tallies(board))
    while step := _next_step(board.rules, tallies, facts_of(steps)):
        steps.append(step)
    return tuple(steps)


def latest_deductions(board: Board) -> tuple[Deduction, ...]:
    """Return the deductions that the board's last row made possible."""
    earlier = deductions(board.rewound(len(board.clues) - 1))
    return deductions(board)[len(earlier) :]


def _tallies(board: Board) -> Iterator[Tally]:
    for row, (guess, reply) in enumerate(board.clues):
        squares = board.rules.squares(reply)
        yield Tally(row, symbol_claims(guess), len(squares) - squares.count(Mark.MISS))
        if board.rules.positional:
            yield Tally(row, place_claims(guess), squares.count(Mark.EXACT))


def _next_step(rules: Rules, tallies: Sequence[Tally], known: Sequence[Fact]) -> Deduction | None:
    """Return the first deduction that adds to the known facts, trying the simplest first."""
    for argument, used in _arguments(rules, tallies, known):
        conclusions = _conclusions(rules, argument, used, known)
        new_facts = [fact for fact in conclusions if not settling_fact(fact, known)]
        if not new_facts:
            continue
        given = _needed_facts(rules, argument, used, known, new_facts)
        rows = {tally.row for tally in used}.union(*(fact.rows for fact in given))
        facts = [fact._replace(rows=tuple(sorted(rows))) for fact in _strongest(new_facts)]
        return Deduction(argument, used, tuple(given), tuple(facts))
    return None


def _arguments(
    rules: Rules, tallies: Sequence[Tally], known: Sequence[Fact]
) -> Iterator[tuple[Argument, tuple[Tally, ...]]]:
    """Yield each argument that is worth trying, with the tallies to try it on."""
    unsettled = [tally for tally in tallies if _remainder(tally.claims, known).open_claims]
    for tally in unsettled:
        yield Argument.ONE_ROW, (tally,)
    for first, second in combinations(unsettled, 2):
        if not set(first.claims).isdisjoint(second.claims):
            yield Argument.DIFFERENCE, (first, second)

    scoring = [tally for tally in tallies if tally.true_count and not tally.is_of_places]
    for row_count in range(1, _MOST_ROWS_ADDED + 1):
        for added in combinations(scoring, row_count):
            adds_up = sum(tally.true_count for tally in added) == rules.length
            if adds_up and _have_nothing_in_common(added):
                yield Argument.WHOLE_SECRET, added


def _have_nothing_in_common(tallies: Sequence[Tally]) -> bool:
    claims = [claim for tally in tallies for claim in tally.claims]
    return len(set(claims)) == len(claims)


def _conclusions(
    rules: Rules, argument: Argument, tallies: Sequence[Tally], known: Sequence[Fact]
) -> list[Fact]:
    """Return what an argument proves, which may be known already."""
    match argument:
        case Argument.ONE_ROW:
            return _from_one_row(tallies[0], known)
        case Argument.DIFFERENCE:
            first, second = tallies
            return _from_excess(first, second, known) or _from_excess(second, first, known)
        case Argument.WHOLE_SECRET:
            guessed = {claim.symbol for tally in tallies for claim in tally.claims}
            return [Fact(symbol, False) for symbol in rules.alphabet if symbol not in guessed]


class _Remainder(NamedTuple):
    """What the known facts make of some claims."""

    open_claims: list[Fact]
    proved_count: int


def _remainder(claims: Sequence[Fact], known: Sequence[Fact]) -> _Remainder:
    open_claims = []
    proved_count = 0
    for claim in claims:
        fact = settling_fact(claim, known)
        if fact is None:
            open_claims.append(claim)
        elif fact.implies(claim):
            proved_count += 1
    return _Remainder(open_claims, proved_count)


def _from_one_row(tally: Tally, known: Sequence[Fact]) -> list[Fact]:
    """Return the claims that a row's count can't do without, and deny those it has no room for."""
    open_claims, proved_count = _remainder(tally.claims, known)
    still_needed = tally.true_count - proved_count
    facts = []
    for claim in open_claims:
        # A second E can't be there without the first, so such claims stand or fall together.
        true_with_it = [other for other in open_claims if claim.implies(other)]
        possible_without_it = [other for other in open_claims if not other.implies(claim)]
        if len(true_with_it) > still_needed:
            facts.append(claim.denial)
        elif len(possible_without_it) < still_needed:
            facts.append(claim)
    return facts


def _from_excess(higher: Tally, lower: Tally, known: Sequence[Fact]) -> list[Fact]:
    """Return what follows if one row is as far ahead of another as its own claims could put it.

    All of those claims are then true, and all that only the other row makes are false.
    """
    gained = _remainder([claim for claim in higher.claims if claim not in lower.claims], known)
    lost = _remainder([claim for claim in lower.claims if claim not in higher.claims], known)
    greatest_lead = gained.proved_count + len(gained.open_claims) - lost.proved_count
    if higher.true_count - lower.true_count < greatest_lead:
        return []
    return gained.open_claims + [claim.denial for claim in lost.open_claims]


def _needed_facts(
    rules: Rules,
    argument: Argument,
    tallies: Sequence[Tally],
    known: Sequence[Fact],
    conclusions: Sequence[Fact],
) -> list[Fact]:
    """Return as few of the known facts as an argument needs to reach its conclusions."""
    needed = list(known)
    for dropped in reversed(known):
        kept = [fact for fact in needed if fact != dropped]
        if set(conclusions) <= set(_conclusions(rules, argument, tallies, kept)):
            needed = kept
    return needed


def _strongest(facts: Sequence[Fact]) -> list[Fact]:
    """Return the facts that don't follow from another of them."""
    return [
        fact for fact in facts if not any(other.implies(fact) for other in facts if other != fact)
    ]
