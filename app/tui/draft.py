"""The row being typed."""

from collections.abc import Callable
from typing import NamedTuple

from core import Refusal, Rules, WrongLength, WrongSymbol

BLANK = " "
_MASK = "●"


def with_accent(rules: Rules, letter: str, character: str) -> str:
    """Combine a letter with an accent typed after it, and return the accented letter.

    `character` is an accent, or whatever the game's language accepts in place of one. The result is
    "" if the two don't combine into a single letter of the game's alphabet.
    """
    if not letter or not character.strip():
        return ""
    combined = rules.normalize(letter + character)
    if len(combined) == 1 and combined in rules.alphabet:
        return combined
    return ""


class TypedRow(NamedTuple):
    """A snapshot of the row being typed, for drawing.

    `text` has a space for each empty place, and `cursor` is the index of a place. `held` has the
    places whose symbols are kept for the next rows.
    """

    text: str = ""
    cursor: int = 0
    held: frozenset[int] = frozenset()


class Draft:
    """A guess or a secret that is being typed: a fixed number of places, with a cursor.

    Each place is blank or has a symbol, which is a letter, a digit or a peg's colour. A place can
    be held, so that its symbol is kept for the next rows. `on_change` is called after each edit.

    Invalid text raises a `Refusal`. A `masked` draft is a secret: it is shown as dots, and its
    refusals never quote what was typed.
    """

    def __init__(
        self, rules: Rules, on_change: Callable[[], None] = lambda: None, *, masked: bool = False
    ) -> None:
        """Begin an empty row. `on_change` is called after each edit, and `masked` hides it."""
        self.rules = rules
        self.masked = masked
        self._on_change = on_change
        self._symbols = [BLANK] * rules.length
        self._cursor = 0
        """The index of the place to type in. It is past the end once typing fills the row."""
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
        """Type a character if it is a letter, a digit or an accent. Return False for any other.

        A letter or a digit that isn't in the game's alphabet raises `WrongSymbol`.
        """
        if self._add_accent(character):
            return True
        symbols = self.rules.normalize(character)  # one character may become several symbols
        if not symbols.isalnum():
            return False
        self._require_in_alphabet(symbols)
        self._type(symbols)
        return True

    def paste(self, text: str) -> None:
        """Type the first non-blank line of pasted text, ignoring its whitespace.

        Nothing is typed if the line is too long or has a wrong symbol, and a `Refusal` is raised.
        If there are further lines, the first is typed and then a `Refusal` reports the rest.
        """
        lines = [line for line in text.splitlines() if line.strip()]
        first_line = lines[0] if lines else ""
        symbols = self.rules.normalize("".join(first_line.split()))
        row_is_empty = not self.guess
        if row_is_empty:  # move the cursor back if the paste would run past the end
            last_start_that_fits = max(self.rules.length - len(symbols), 0)
            self._cursor = min(self._cursor, last_start_that_fits)
        if len(symbols) > self._symbols.count(BLANK):
            raise WrongLength("That paste is too long for the row")
        self._require_in_alphabet(symbols)
        self._type(symbols)
        if len(lines) > 1:
            raise Refusal("Only the first line of that paste was taken")

    def erase(self) -> None:
        """Erase the symbol under the cursor or, on a blank, the nearest unheld one to its left."""
        if self._is_filled(self._cursor):
            self._clear_place(self._cursor)
            return
        for place in reversed(range(self._cursor)):
            if self._is_filled(place) and place not in self._held:
                self._clear_place(place)
                return

    def replace(self, guess: str) -> None:
        """Replace the whole row with a guess, and release any held places."""
        self._held.clear()
        self._symbols = [BLANK] * self.rules.length
        self._cursor = 0
        self._type(guess)

    def clear(self) -> None:
        """Empty the row, including any held places."""
        self.replace("")

    def start_next_row(self) -> None:
        """Empty the row, and put the cursor on the first blank.

        A place that the player has chosen to hold keeps its symbol.
        """
        for place in range(self.rules.length):
            if place not in self._held:
                self._symbols[place] = BLANK
        self._cursor = self._first_blank
        self._last_typed = None

    # The cursor

    def go_to(self, place: int) -> None:
        """Put the cursor on the place with this index, clamped to the row."""
        last_place = self.rules.length - 1
        self._put_cursor(max(0, min(place, last_place)))

    def move(self, places: int) -> None:
        """Move the cursor to the right by some places, or to the left if they are negative."""
        self.go_to(self._cursor + places)

    # Holding a symbol for the next rows

    def toggle_hold_at_cursor(self, last_guess: str) -> None:
        """Hold the place under the cursor, or release and empty it if it is already held.

        A held place keeps its symbol for the next rows. If the place is blank, it is first filled
        with the symbol that `last_guess` had there.
        """
        last_place = self.rules.length - 1
        place = min(self._cursor, last_place)  # in a full row, the cursor is past the end
        if place in self._held:
            self._clear_place(place)
            return
        if not self._is_filled(place):
            self._copy_symbol(last_guess, place)
        self._held.add(place)
        self._put_cursor(self._next_place(place))

    def toggle_hold_from_guess(self, last_guess: str, place: int) -> None:
        """Copy one symbol of `last_guess` into its place and hold it there for the next rows.

        If the place is already held, it is released and emptied instead.
        """
        if place in self._held:
            self._clear_place(place)
            return
        self._copy_symbol(last_guess, place)
        self._held.add(place)
        self._put_cursor(self._first_blank)

    def _copy_symbol(self, last_guess: str, place: int) -> None:
        """Fill a place with the symbol that the last guess had there, so that it can be held.

        Before the first guess, `last_guess` is "" and has nothing to copy, so `Refusal` is raised.
        """
        if not last_guess:
            noun = self.rules.symbol_name
            raise Refusal(f"Place a {noun} first: holding keeps it for the next rows")
        self._symbols[place] = last_guess[place]

    # Shared steps

    def _add_accent(self, character: str) -> bool:
        """Try a character as an accent on the letter just typed, and return whether it applied."""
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
        """Write symbols from the cursor on. Any excess is dropped.

        The cursor skips held places, whose symbols are kept from row to row. But if it was put on
        one, typing overwrites and releases it.
        """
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
        """Return where the cursor goes after this place.

        It skips held places, whose symbols are kept from row to row. At the end of the row, it goes
        back to the first blank.
        """
        for later_place in range(place + 1, self.rules.length):
            if later_place not in self._held:
                return later_place
        return self._first_blank

    @property
    def _first_blank(self) -> int:
        """The index of the first empty place, or the row's length if the row is full."""
        if BLANK in self._symbols:
            return self._symbols.index(BLANK)
        return self.rules.length

    def _require_in_alphabet(self, symbols: str) -> None:
        """Raise `WrongSymbol` if any symbol isn't in the game's alphabet.

        The error names the symbol, unless this draft is a masked secret.
        """
        for symbol in symbols:
            if symbol in self.rules.alphabet:
                continue
            if self.masked:
                raise WrongSymbol(f"That key isn't a {self.rules.symbol_name} here")
            raise WrongSymbol(self.rules.unknown(symbol))
