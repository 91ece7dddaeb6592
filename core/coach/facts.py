"""What the clues prove: whatever is true of every candidate, and the rows that it takes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from core.board import Board
from core.games.rules import Mark, Rules, WordRules
from core.games.wordle import Wordle
from core.phrases import listed, ordinal


class Fact(NamedTuple):
    """That a symbol is, or isn't, in the secret or in one place of it."""

    symbol: str
    present: bool
    place: int | None = None
    rows: tuple[int, ...] = ()
    """Clues that prove it, counted from zero. None of them could be left out."""
    plain: bool = False
    """Whether those rows say it outright."""

    def holds(self, secret: str) -> bool:
        found = self.symbol in secret if self.place is None else secret[self.place] == self.symbol
        return found == self.present

    def explain(self, rules: Rules) -> str:
        several = len(self.rows) > 1
        rows = listed(row + 1 for row in self.rows)
        if self.place is None:
            claim = f"{'is' if self.present else 'is not'} in the {rules.secret_name}"
        else:
            claim = f"{'must be' if self.present else 'cannot be'} {ordinal(self.place)}"
        source = f"rows {rows} show" if several else f"row {rows} shows"
        # Unlike codes, not every string of letters is possible, and the proof may rest on that.
        if isinstance(rules, WordRules) and not self.plain:
            source = f"with the word list, {source}"
        return f"{source.capitalize()} that {rules.name(self.symbol)} {claim}."


def proved_marks(board: Board) -> dict[str, Mark]:
    """The symbols that every candidate has, as misplaced, and those that none has, as misses."""
    if not board.clues or not board.candidates:
        return {}
    somewhere, everywhere = set[str](), set(board.rules.alphabet)
    for candidate in board.candidates:
        somewhere.update(candidate)
        everywhere.intersection_update(candidate)
    nowhere = [symbol for symbol in board.rules.alphabet if symbol not in somewhere]
    return dict.fromkeys(nowhere, Mark.MISS) | dict.fromkeys(sorted(everywhere), Mark.MISPLACED)


def deduce(board: Board) -> Fact | None:
    """The most useful fact about a symbol already played; if possible, one that isn't plain."""
    rules, plain = board.rules, partial(_is_plain, board, board.marks)
    fact = min(_facts(board), key=plain, default=None)
    if fact is None:
        return None
    rows = list(range(len(board.clues)))
    # Rows without the symbol go first, so that the reason is as direct as it can be.
    for row in sorted(rows, key=lambda row: (fact.symbol in board.guesses[row], -row)):
        fewer = [other for other in rows if other != row]
        without = Board(rules, tuple(board.clues[other] for other in fewer))
        if fewer and all(map(fact.holds, without.candidates)):
            rows = fewer
    return fact._replace(rows=tuple(rows), plain=plain(fact))


def proves_more_than_it_shows(board: Board) -> bool:
    return not all(map(partial(_is_plain, board, board.marks), _facts(board)))


def _is_plain(board: Board, shown: dict[str, Mark], fact: Fact) -> bool:
    if fact.place is None:
        return fact.symbol in shown
    if not isinstance(board.rules, Wordle):
        return False
    here = [(guess[fact.place], reply[fact.place]) for guess, reply in board.clues]
    return any(symbol == fact.symbol or mark == Mark.EXACT for symbol, mark in here)


def _facts(board: Board) -> Iterator[Fact]:
    """The more useful kinds first."""
    marks = proved_marks(board)
    played = dict.fromkeys("".join(board.guesses))
    inside = [symbol for symbol in played if marks.get(symbol) is Mark.MISPLACED]
    # Jotto's clues say nothing of places, so a fact about one would be no deduction.
    placed = bool(board.clues) and board.rules.positional
    places = [set(column) for column in zip(*board.candidates, strict=True)] if placed else []
    yield from (Fact(symbol, True) for symbol in inside)
    yield from (Fact(s, True, n) for n, found in enumerate(places) for s in inside if found == {s})
    yield from (Fact(symbol, False) for symbol in played if marks.get(symbol) is Mark.MISS)
    # Where else a letter that is already in its place can't be would help nobody.
    astray = [symbol for symbol in played if board.marks.get(symbol) is not Mark.EXACT]
    for symbol in sorted(astray, key=lambda symbol: symbol not in inside):
        for place, found in enumerate(places):
            possible = marks.get(symbol) is not Mark.MISS and len(found) > 1
            if possible and symbol not in found:
                yield Fact(symbol, False, place)
