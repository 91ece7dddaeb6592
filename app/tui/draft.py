"""The row being typed."""

from collections.abc import Callable
from unicodedata import combining

from core import Refusal, Rules, WrongLength, WrongSymbol


class Draft:
    """What isn't taken raises a `Refusal`, which doesn't show a masked draft."""

    def __init__(self, rules: Rules, changed: Callable[[], None], *, masked: bool = False) -> None:
        self.rules, self.masked, self._changed = rules, masked, changed
        self.typed = ""
        self._held: dict[int, str] = {}
        """Symbols that stay in their places from row to row. Typing fills the other places."""

    @property
    def text(self) -> str:
        """A space is a place still to fill."""
        typed = iter(self.typed)
        return "".join(self._held.get(n) or next(typed, " ") for n in range(self.rules.length))

    @property
    def guess(self) -> str:
        return self.text.replace(" ", "")

    @property
    def row(self) -> str:
        """As it is shown."""
        return "●" * len(self.typed) if self.masked else self.text

    @property
    def _free(self) -> int:
        return self.rules.length - len(self._held)

    def take(self, character: str) -> bool:
        """Returns whether the key was meant for the row."""
        if combining(character) and self.typed:  # an accent, typed after its letter
            symbol = self.rules.normalize(self.typed[-1] + character)
            if len(symbol) == 1 and symbol in self.rules.alphabet:
                self._set(self.typed[:-1] + symbol)
            return True
        if meant := (symbol := self.rules.normalize(character)).isalnum():
            self._set(self.typed + self._checked(symbol))
        return meant

    def paste(self, text: str) -> None:
        """It fills the row at most, and never plays it."""
        first, *others = [line for line in text.splitlines() if line.strip()] or [""]
        symbols = self.rules.normalize("".join(first.split()))
        if len(self.typed + symbols) > self._free:
            raise WrongLength("That paste is too long for the row")
        self._set(self.typed + self._checked(symbols))
        if others:
            raise Refusal("Only the first line of that paste was taken")

    def erase(self) -> None:
        self._set(self.typed[:-1])

    def put(self, guess: str) -> None:
        """In place of whatever was typed or held."""
        self._held = {}
        self._set(guess)

    def hold(self, place: int, symbol: str) -> None:
        """Or lets the place go, if it is held."""
        if not self._held.pop(place, None):
            self._held[place] = symbol
        self._set(self.typed)

    def _set(self, typed: str) -> None:
        self.typed = typed[: self._free]
        self._changed()

    def _checked(self, symbols: str) -> str:
        for symbol in symbols:
            if symbol not in self.rules.alphabet:
                discreet = f"That key isn't a {self.rules.symbol_name} here"
                raise WrongSymbol(discreet if self.masked else self.rules.unknown(symbol))
        return symbols
