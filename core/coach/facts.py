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
    rows: tuple[int, ...] = ()
    """The rows that prove it, counted from zero. None of them could be left out."""
    plain: bool = False
    """Whether those rows say it outright."""

    def holds(self, secret: str) -> bool:
        """Whether the fact is true of a secret."""
        if self.place is None:
            is_there = self.symbol in secret
        else:
            is_there = secret[self.place] == self.symbol
        return is_there == self.present

    def explain(self, rules: Rules) -> str:
        """Return the fact as a sentence, with the rows that show it."""
        rows = listed(row + 1 for row in self.rows)
        source = f"rows {rows} show" if len(self.rows) > 1 else f"row {rows} shows"
        # Unlike codes, not every string of letters is possible, and the proof may rest on that.
        if rules.has_words and not self.plain:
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
    """Mark the symbols that every candidate has as misplaced, and those that none has as misses."""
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
    """Return the most useful fact about a symbol already played, or None if there is none.

    A fact that takes some deduction comes before any that the board shows outright.
    """
    facts = list(_facts(board))
    if not facts:
        return None
    shown = board.marks
    hidden_facts = [fact for fact in facts if not _is_plain(fact, board, shown)]
    fact = hidden_facts[0] if hidden_facts else facts[0]
    return fact._replace(rows=_rows_that_prove(fact, board), plain=not hidden_facts)


def proves_more_than_it_shows(board: Board) -> bool:
    """Whether the clues prove any fact that they don't say outright."""
    shown = board.marks
    return not all(_is_plain(fact, board, shown) for fact in _facts(board))


def _rows_that_prove(fact: Fact, board: Board) -> tuple[int, ...]:
    """Return rows that prove a fact, by dropping each row that the proof can do without."""
    rows = list(range(len(board.clues)))
    # Rows without the symbol go first, and later rows before earlier, for the most direct reason.
    dropping_order = sorted(rows, key=lambda row: (fact.symbol in board.guesses[row], -row))
    for dropped in dropping_order:
        kept = [row for row in rows if row != dropped]
        smaller_board = Board(board.rules, tuple(board.clues[row] for row in kept))
        if kept and all(map(fact.holds, smaller_board.candidates)):
            rows = kept
    return tuple(rows)


def _is_plain(fact: Fact, board: Board, shown: Mapping[str, Mark]) -> bool:
    """Whether a board says a fact outright. `shown` is the board's marks."""
    if fact.place is None:
        return fact.symbol in shown
    if not board.rules.marks_each_place:
        return False
    return any(
        guess[fact.place] == fact.symbol or reply[fact.place] == Mark.EXACT
        for guess, reply in board.clues
    )


def _facts(board: Board) -> Iterator[Fact]:
    """Yield what is proved of the symbols that have been played, the more useful kinds first."""
    proved = proved_marks(board)
    played = list(dict.fromkeys("".join(board.guesses)))
    inside = [symbol for symbol in played if proved.get(symbol) is Mark.MISPLACED]
    outside = [symbol for symbol in played if proved.get(symbol) is Mark.MISS]
    undecided = [symbol for symbol in played if symbol not in proved]
    possible_by_place = _possible_by_place(board)

    for symbol in inside:
        yield Fact(symbol, present=True)
    for place, possible in enumerate(possible_by_place):
        for symbol in inside:
            if possible == {symbol}:
                yield Fact(symbol, present=True, place=place)
    for symbol in outside:
        yield Fact(symbol, present=False)

    shown = board.marks
    for symbol in inside + undecided:
        if shown.get(symbol) is Mark.EXACT:
            continue  # it would help nobody to hear where else a placed letter can't be
        for place, possible in enumerate(possible_by_place):
            if len(possible) > 1 and symbol not in possible:
                yield Fact(symbol, present=False, place=place)


def _possible_by_place(board: Board) -> list[set[str]]:
    """Return the symbols that the candidates have in each place.

    It is empty where the clues say nothing of places, since a fact about one would be no deduction.
    """
    if not board.clues or not board.rules.positional:
        return []
    return [set(column) for column in zip(*board.candidates, strict=True)]
