"""The row being typed."""

from collections.abc import Callable
from typing import NamedTuple

from core import Refusal, Rules, WrongLength, WrongSymbol

BLANK = " "
_MASK = "●"


def with_accent(rules: Rules, letter: str, character: str) -> str:
    """Return the accented letter that a letter and the character after it make, or else "".

    The character may be an accent, or whatever the language takes for one.
    """
    if not letter or not character.strip():
        return ""
    combined = rules.normalize(letter + character)
    if len(combined) == 1 and combined in rules.alphabet:
        return combined
    return ""


class TypedRow(NamedTuple):
    """A draft as it is shown: its symbols and blanks, its cursor, and its held places."""

    text: str = ""
    cursor: int = 0
    held: frozenset[int] = frozenset()


class Draft:
    """A guess or a secret that is being typed, with a cursor.

    Text that doesn't belong in it raises a `Refusal`, which never quotes a masked draft.
    """

    def __init__(
        self, rules: Rules, on_change: Callable[[], None] = lambda: None, *, masked: bool = False
    ) -> None:
        self.rules = rules
        self.masked = masked
        self._on_change = on_change
        self._symbols = [BLANK] * rules.length
        self._cursor = 0
        """It rests past the last place when typing has filled the row."""
        self._held: set[int] = set()
        """The places that keep their symbols from row to row. Typing skips them."""
        self._last_typed: int | None = None
        """The place that was just typed in, which may yet get an accent."""

    @property
    def guess(self) -> str:
        """The symbols in the row, without its blanks."""
        return "".join(self._symbols).replace(BLANK, "")

    @property
    def row(self) -> TypedRow:
        """The row as it is to be shown, with dots for its symbols if it is masked."""
        symbols = self._symbols
        if self.masked:
            symbols = [BLANK if symbol == BLANK else _MASK for symbol in symbols]
        return TypedRow("".join(symbols), self._cursor, frozenset(self._held))

    # Typing

    def take(self, character: str) -> bool:
        """Type a character if it is a letter, a digit or an accent, and return whether it was."""
        if self._add_accent(character):
            return True
        symbols = self.rules.normalize(character)
        if not symbols.isalnum():
            return False
        self._require_in_alphabet(symbols)
        self._type(symbols)
        return True

    def paste(self, text: str) -> None:
        """Type the first line of a paste, provided that the row has room for it."""
        lines = [line for line in text.splitlines() if line.strip()]
        first_line = lines[0] if lines else ""
        symbols = self.rules.normalize("".join(first_line.split()))
        if not self.guess:
            last_start_that_fits = max(self.rules.length - len(symbols), 0)
            self._cursor = min(self._cursor, last_start_that_fits)
        if len(symbols) > self._symbols.count(BLANK):
            raise WrongLength("That paste is too long for the row")
        self._require_in_alphabet(symbols)
        self._type(symbols)
        if len(lines) > 1:
            raise Refusal("Only the first line of that paste was taken")

    def erase(self) -> None:
        """Erase the symbol under the cursor, or else the nearest before it that isn't held."""
        if self._is_filled(self._cursor):
            self._clear_place(self._cursor)
            return
        for place in reversed(range(self._cursor)):
            if self._is_filled(place) and place not in self._held:
                self._clear_place(place)
                return

    def replace(self, guess: str) -> None:
        """Put a guess in the row, in place of whatever was typed or held."""
        self._held.clear()
        self._symbols = [BLANK] * self.rules.length
        self._cursor = 0
        self._type(guess)

    def clear(self) -> None:
        """Empty the row, even of what is held."""
        self.replace("")

    def start_next_row(self) -> None:
        """Empty the row of all but what is held, and put the cursor on the first blank."""
        for place in range(self.rules.length):
            if place not in self._held:
                self._symbols[place] = BLANK
        self._cursor = self._first_blank
        self._last_typed = None

    # The cursor

    def go_to(self, place: int) -> None:
        """Put the cursor on a place, or on the nearest one that the row has."""
        last_place = self.rules.length - 1
        self._put_cursor(max(0, min(place, last_place)))

    def move(self, places: int) -> None:
        """Move the cursor to the right by some places, or to the left if they are negative."""
        self.go_to(self._cursor + places)

    # Holding a symbol for the next rows

    def toggle_hold_at_cursor(self, last_guess: str) -> None:
        """Hold or release the place under the cursor. A blank takes the last guess's symbol."""
        place = min(self._cursor, self.rules.length - 1)
        if place in self._held:
            self._clear_place(place)
            return
        if not self._is_filled(place):
            self._copy_symbol(last_guess, place)
        self._held.add(place)
        self._put_cursor(self._next_place(place))

    def toggle_hold_from_guess(self, last_guess: str, place: int) -> None:
        """Hold the symbol that the last guess had in a place, or release that place."""
        if place in self._held:
            self._clear_place(place)
            return
        self._copy_symbol(last_guess, place)
        self._held.add(place)
        self._put_cursor(self._first_blank)

    def _copy_symbol(self, last_guess: str, place: int) -> None:
        """Fill a place with the symbol that the last guess had there."""
        if not last_guess:
            raise Refusal("Place a peg first: holding keeps it for the next rows")
        self._symbols[place] = last_guess[place]

    # The steps that those share

    def _add_accent(self, character: str) -> bool:
        """Put an accent on the letter just typed, and return whether the character was one."""
        place = self._last_typed
        if place is None:
            return False
        accented = with_accent(self.rules, self._symbols[place], character)
        if not accented:
            return False
        self._symbols[place] = accented
        self._on_change()
        return True

    def _type(self, symbols: str) -> None:
        """Write symbols from the cursor on, and drop those that the row has no room for."""
        self._last_typed = None
        for symbol in symbols:
            place = self._cursor
            if place >= self.rules.length:
                break
            self._symbols[place] = symbol
            self._held.discard(place)
            self._cursor = self._next_place(place)
            self._last_typed = place
        self._on_change()

    def _clear_place(self, place: int) -> None:
        """Empty and release a place, and put the cursor on it."""
        self._symbols[place] = BLANK
        self._held.discard(place)
        self._put_cursor(place)

    def _put_cursor(self, place: int) -> None:
        self._cursor = place
        self._last_typed = None
        self._on_change()

    def _is_filled(self, place: int) -> bool:
        return place < self.rules.length and self._symbols[place] != BLANK

    def _next_place(self, place: int) -> int:
        """Return the next place that isn't held or, if there is none, the first blank."""
        for later_place in range(place + 1, self.rules.length):
            if later_place not in self._held:
                return later_place
        return self._first_blank

    @property
    def _first_blank(self) -> int:
        """The first empty place or, in a full row, the one past its end."""
        if BLANK in self._symbols:
            return self._symbols.index(BLANK)
        return self.rules.length

    def _require_in_alphabet(self, symbols: str) -> None:
        """Raise `WrongSymbol` for a symbol that the game lacks, without naming a masked one."""
        for symbol in symbols:
            if symbol in self.rules.alphabet:
                continue
            if self.masked:
                raise WrongSymbol(f"That key isn't a {self.rules.symbol_name} here")
            raise WrongSymbol(self.rules.unknown(symbol))
