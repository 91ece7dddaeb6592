"""The row being typed."""

from collections.abc import Callable
from typing import NamedTuple

from core import Refusal, Rules, WrongLength, WrongSymbol

BLANK = " "


def accented(rules: Rules, letter: str, character: str) -> str:
    """What a letter becomes if this follows it: an accent, or what its language takes for one."""
    both = rules.normalize(letter + character)
    return (
        both if letter and character.strip() and len(both) == 1 and both in rules.alphabet else ""
    )


class TypedRow(NamedTuple):
    """A draft as it is shown."""

    text: str = ""
    cursor: int = 0
    held: frozenset[int] = frozenset()


class Draft:
    """What isn't taken raises a `Refusal`, which doesn't show a masked draft."""

    def __init__(self, rules: Rules, changed: Callable[[], None], *, masked: bool = False) -> None:
        self.rules, self.masked, self._changed = rules, masked, changed
        self._places = [BLANK] * rules.length
        self._cursor = 0
        """It rests past the last place when typing has filled the row."""
        self._held: set[int] = set()
        """Places that keep their symbols from row to row. Typing skips them."""
        self._latest: int | None = None
        """The place just typed in, which may yet get an accent."""

    @property
    def guess(self) -> str:
        return "".join(self._places).replace(BLANK, "")

    @property
    def row(self) -> TypedRow:
        shown = ("●" if self.masked and symbol != BLANK else symbol for symbol in self._places)
        return TypedRow("".join(shown), self._cursor, frozenset(self._held))

    # Typing

    def take(self, character: str) -> bool:
        """Returns whether the key was meant for the row."""
        place = self._latest
        if place is not None and (letter := accented(self.rules, self._places[place], character)):
            self._places[place] = letter
            self._changed()
            return True

        if meant := (symbols := self.rules.normalize(character)).isalnum():
            self._type(self._checked(symbols))
        return meant

    def paste(self, text: str) -> None:
        """It fills the row at most, and never plays it."""
        first, *others = [line for line in text.splitlines() if line.strip()] or [""]
        symbols = self.rules.normalize("".join(first.split()))
        if not self.guess:
            self._cursor = min(self._cursor, max(self.rules.length - len(symbols), 0))
        if len(symbols) > self._places.count(BLANK):
            raise WrongLength("That paste is too long for the row")
        self._type(self._checked(symbols))
        if others:
            raise Refusal("Only the first line of that paste was taken")

    def erase(self) -> None:
        """What is under the cursor, or else the last thing typed before it."""
        filled = [n for n, symbol in enumerate(self._places) if symbol != BLANK]
        before = [n for n in filled if n < self._cursor and n not in self._held]
        if self._cursor in filled or before:
            place = self._cursor if self._cursor in filled else before[-1]
            self._places[place] = BLANK
            self._held.discard(place)
            self.go_to(place)

    def put(self, guess: str) -> None:
        """In place of whatever was typed or held."""
        self._held.clear()
        self._places, self._cursor = [BLANK] * self.rules.length, 0
        self._type(guess)

    def next_row(self) -> None:
        """Only what is held stays."""
        self._places = [s if n in self._held else BLANK for n, s in enumerate(self._places)]
        self._cursor, self._latest = self._first_blank, None

    # The cursor

    def go_to(self, place: int) -> None:
        self._cursor, self._latest = max(0, min(place, self.rules.length - 1)), None
        self._changed()

    def move(self, places: int) -> None:
        self.go_to(self._cursor + places)

    def hold(self, last_guess: str, place: int | None = None) -> None:
        """Or lets go. A place that is named, or blank, takes the symbol of the last guess."""
        named = place is not None
        place = min(self._cursor, self.rules.length - 1) if place is None else place
        if place in self._held:
            self._held.remove(place)
            self._places[place] = BLANK
            self.go_to(place)
            return

        if named or self._places[place] == BLANK:
            if not last_guess:
                raise Refusal("Place a peg first: holding keeps it for the next rows")
            self._places[place] = last_guess[place]
        self._held.add(place)
        self._cursor, self._latest = self._first_blank if named else self._after(place), None
        self._changed()

    def _type(self, symbols: str) -> None:
        self._latest = None
        for symbol in symbols:
            if (place := self._cursor) < self.rules.length:
                self._places[place] = symbol
                self._held.discard(place)
                self._cursor, self._latest = self._after(place), place
        self._changed()

    def _after(self, place: int) -> int:
        """The next place that isn't held or, from the end, one that was left blank."""
        onward = (n for n in range(place + 1, self.rules.length) if n not in self._held)
        return next(onward, self._first_blank)

    @property
    def _first_blank(self) -> int:
        return [*self._places, BLANK].index(BLANK)

    def _checked(self, symbols: str) -> str:
        for symbol in symbols:
            if symbol not in self.rules.alphabet:
                discreet = f"That key isn't a {self.rules.symbol_name} here"
                raise WrongSymbol(discreet if self.masked else self.rules.unknown(symbol))
        return symbols
