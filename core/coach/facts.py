"""What the clues prove: whatever is true of every candidate, and the rows that it takes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.board import Board
from core.games.rules import Mark, Rules
from core.phrases import listed, ordinal


class Fact(NamedTuple):
    """A statement that a symbol is, or isn't, in the secret or in one place of it."""

    symbol: str
    present: bool
    place: int | None = None
    """The position that the statement is about, or None if it is about the whole secret."""
    rows: tuple[int, ...] = ()
    """The rows that prove it, counted from zero. None of them could be left out."""
    plain: bool = False
    """Whether the replies in those rows show it directly, so that it takes no deduction."""
    copies: int = 1
    """In a statement about the whole secret, 2 makes it about a second copy of the symbol."""

    def holds(self, secret: str) -> bool:
        """Whether the fact is true of a secret."""
        if self.place is None:
            is_there = secret.count(self.symbol) >= self.copies
        else:
            is_there = secret[self.place] == self.symbol
        return is_there == self.present

    @property
    def denial(self) -> "Fact":
        return self._replace(present=not self.present)

    @property
    def rules_out_symbol(self) -> bool:
        """Whether it says that the symbol is nowhere in the secret."""
        return not self.present and self.place is None and self.copies == 1

    def implies(self, other: "Fact") -> bool:
        """Whether another fact is true of every secret that this one is true of."""
        if self.symbol != other.symbol:
            fills_the_place = self.present and self.place is not None and self.place == other.place
            return fills_the_place and not other.present
        if self.present != other.present:
            return False
        if self.present and other.place is None:
            return other.copies <= self.copies
        if not self.present and self.place is None:
            return other.copies >= self.copies
        return self.place == other.place

    def explain(self, rules: Rules) -> str:
        """Return the fact as a sentence, such as "Row 1 shows that blue cannot be first"."""
        rows = listed(row + 1 for row in self.rows)
        source = f"rows {rows} show" if len(self.rows) > 1 else f"row {rows} shows"
        # A fact that the replies don't show directly may be true only because of which words exist.
        is_shown_directly = self.plain
        if rules.has_words and not is_shown_directly:
            source = f"with the word list, {source}"
        return f"{source.capitalize()} that {rules.name(self.symbol)} {self._claim(rules)}."

    def _claim(self, rules: Rules) -> str:
        """Return what is said of the symbol, such as "is in the word" or "cannot be first"."""
        if self.place is None:
            verb = "is" if self.present else "is not"
            return f"{verb} in the {rules.secret_name}"
        verb = "must be" if self.present else "cannot be"
        return f"{verb} {ordinal(self.place)}"


def proved_marks(board: Board) -> dict[str, Mark]:
    """Return a mark for each symbol that is in every candidate, or in none.

    A symbol in every candidate is marked `MISPLACED`, which here means only that it is present. A
    symbol in none is marked `MISS`. The result is empty if there are no clues or no candidates.
    """
    if not board.clues or not board.candidates:
        return {}
    in_some: set[str] = set()
    in_all = set(board.rules.alphabet)
    for candidate in board.candidates:
        in_some.update(candidate)
        in_all.intersection_update(candidate)
    in_none = [symbol for symbol in board.rules.alphabet if symbol not in in_some]
    return dict.fromkeys(in_none, Mark.MISS) | dict.fromkeys(sorted(in_all), Mark.MISPLACED)


def deduce(board: Board) -> Fact | None:
    """Return the most useful fact that the clues prove about a guessed symbol, or None.

    A fact that takes some deduction is preferred. Failing that, the result is one that the replies
    show directly, and is marked as `plain`. Its `rows` are the rows that prove it.
    """
    facts = list(_proved_facts(board))
    if not facts:
        return None
    shown_marks = board.marks
    deduced_facts = [fact for fact in facts if not _is_shown_directly(fact, board, shown_marks)]
    all_are_shown_directly = not deduced_facts
    fact = facts[0] if all_are_shown_directly else deduced_facts[0]
    return fact._replace(rows=_rows_that_prove(fact, board), plain=all_are_shown_directly)


def proves_more_than_it_shows(board: Board) -> bool:
    """Whether the clues prove any fact that the replies don't show directly."""
    shown_marks = board.marks
    return any(not _is_shown_directly(fact, board, shown_marks) for fact in _proved_facts(board))


def _rows_that_prove(fact: Fact, board: Board) -> tuple[int, ...]:
    """Return a minimal set of rows whose clues are enough to prove a fact.

    Starting from all the rows, each is dropped in turn if the fact still holds for every secret
    that the remaining rows allow.
    """
    rows = list(range(len(board.clues)))
    # Drop rows without the symbol first, and late rows before early ones, so that the rows which
    # remain give the most direct explanation.
    dropping_order = sorted(rows, key=lambda row: (fact.symbol in board.guesses[row], -row))
    for dropped in dropping_order:
        kept = [row for row in rows if row != dropped]
        smaller_board = Board(board.rules, tuple(board.clues[row] for row in kept))
        # At least one row must stay, so that the explanation has a row to point to.
        if kept and all(map(fact.holds, smaller_board.candidates)):
            rows = kept
    return tuple(rows)


def _is_shown_directly(fact: Fact, board: Board, shown_marks: Mapping[str, Mark]) -> bool:
    """Whether the replies show a fact directly, so that it takes no deduction.

    A fact about the whole secret is shown if its symbol has a mark in `shown_marks`. A fact about
    one position is shown if the symbol was guessed there, or if that position is already green.
    """
    if fact.place is None:
        return fact.symbol in shown_marks
    if not board.rules.marks_each_place:
        return False
    return any(
        guess[fact.place] == fact.symbol or reply[fact.place] == Mark.EXACT
        for guess, reply in board.clues
    )


def _proved_facts(board: Board) -> Iterator[Fact]:
    """Yield the facts that the clues prove about the guessed symbols, the most useful first.

    The order is: symbols that are present, their known positions, symbols that are absent, and last
    the positions that a symbol can't have.
    """
    proved = proved_marks(board)
    guessed_symbols = list(dict.fromkeys("".join(board.guesses)))
    # `proved_marks` gives MISPLACED to every symbol that is proved present, wherever it stands.
    present_symbols = [symbol for symbol in guessed_symbols if proved.get(symbol) is Mark.MISPLACED]
    absent_symbols = [symbol for symbol in guessed_symbols if proved.get(symbol) is Mark.MISS]
    undecided = [symbol for symbol in guessed_symbols if symbol not in proved]
    possible_by_place = _symbols_by_place(board)

    for symbol in present_symbols:
        yield Fact(symbol, present=True)
    for place, possible in enumerate(possible_by_place):
        for symbol in present_symbols:
            if possible == {symbol}:
                yield Fact(symbol, present=True, place=place)
    for symbol in absent_symbols:
        yield Fact(symbol, present=False)

    yield from _excluded_places(board, present_symbols + undecided, possible_by_place)


def _excluded_places(
    board: Board, symbols: list[str], possible_by_place: list[set[str]]
) -> Iterator[Fact]:
    """Yield a fact for each place where the clues prove that one of these symbols can't stand.

    `possible_by_place` has the symbols that each place may still hold. Two kinds of fact would help
    nobody, and are left out: those about a symbol that is already shown in its right place, and
    those about a place whose symbol is already known.
    """
    for symbol in symbols:
        is_already_placed = board.marks.get(symbol) is Mark.EXACT
        if is_already_placed:
            continue
        for place, possible in enumerate(possible_by_place):
            is_open_place = len(possible) > 1
            if is_open_place and symbol not in possible:
                yield Fact(symbol, present=False, place=place)


def _symbols_by_place(board: Board) -> list[set[str]]:
    """Return, for each position, the set of symbols that some candidate has there.

    The list is empty if there are no clues, or if the game's replies ignore positions, as in Jotto.
    A fact about a position would then come from the word list, and not from the clues.
    """
    if not board.clues or not board.rules.positional:
        return []
    return [set(column) for column in zip(*board.candidates, strict=True)]
