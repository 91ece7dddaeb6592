"""All that differs between the games on screen: a row's tiles, its reply, and the keys."""

from collections.abc import Mapping
from itertools import pairwise

from app.widgets.inks import Inks
from app.widgets.lines import Line, Span, gap, joined
from app.widgets.tiles import Tile, fitting, tile_row
from core import Clue, Game, Mark, Reply, Rules, capital

Marks = Mapping[str, Mark]


class Look:
    """Wordle's, which the other games vary."""

    legend = ""
    """What the message line says before the first guess."""
    feedback_keys = "G exact, Y misplaced, B miss; or click the tiles"
    """How to enter a reply in the assistant."""

    def typed(self, symbol: str) -> Tile:
        return Tile(symbol, "draft")

    def spelled(self, word: str) -> Line:
        """A word or code in running text."""
        return [Span(capital(word))]

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        return [Tile(letter, Mark(mark).name.lower()) for letter, mark in zip(*clue, strict=True)]

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """What stands beside a row. `None` is a row that hasn't been scored."""
        return []

    def in_line(self, clue: Clue, inks: Inks, width: int) -> Line:
        """A guess and its reply on one line, in the largest tiles that fit."""
        length = len(clue.guess)
        reply = self.reply(clue.reply, length, roomy=False)
        reply = [gap(1), *reply] if reply else []
        [tiles] = tile_row(self.played(clue, {}), fitting(length, width - len(reply)), inks)
        return tiles + reply

    def key_rows(self, rules: Rules) -> list[str]:
        """The familiar keyboard for Latin letters, and any others in their order."""
        familiar = ["qwertyuiop", "asdfghjkl", "zxcvbnm"] if "q" in rules.alphabet else []
        others = [letter for letter in rules.alphabet if letter not in "".join(familiar)]
        rows = -(-len(others) // (10 if len(others) <= 40 else 12))
        cuts = [len(others) * row // max(rows, 1) for row in range(rows + 1)]
        return ["".join(others[start:end]) for start, end in pairwise(cuts)] + familiar

    def key(self, symbol: str, mark: Mark | None, *, used: bool) -> Tile:
        if mark is None:
            return Tile(symbol, "used" if used else "key", symbol)
        return Tile(symbol, "gone" if mark is Mark.MISS else mark.name.lower(), symbol)


class _JottoLook(Look):
    legend = "Each guess scores its letters in common"
    feedback_keys = "the number of letters in common, or W if it won"

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        _, solved = clue.reply
        inks = {Mark.MISS: "out", Mark.EXACT: "exact", None: "plain"}
        return [
            Tile(letter, "exact" if solved else inks[marks.get(letter)]) for letter in clue.guess
        ]

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        if reply is None:
            return [Span("·", "faint")]
        common, solved = reply
        return [Span("✓", "good") if solved else Span(str(common), "accent")]


class _MastermindLook(Look):
    legend = "● right place   ○ wrong place"
    feedback_keys = "two digits, for ● right place and ○ wrong place"

    def typed(self, symbol: str) -> Tile:
        return Tile(symbol, f"peg-{symbol.lower()}")

    def spelled(self, word: str) -> Line:
        return [Span(peg, f"peg-{peg.lower()}:edge") for peg in word]

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        return [self.typed(peg) for peg in clue.guess]

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        exact, misplaced = reply or (0, 0)
        rest = Span("·", "muted") if reply else Span(" ")
        pins = [Span("●", "strong")] * exact + [Span("○", "strong")] * misplaced
        pins += [rest] * (length - len(pins))
        return joined(([pin] for pin in pins), gap(roomy))

    def key_rows(self, rules: Rules) -> list[str]:
        return [rules.alphabet]

    def key(self, symbol: str, mark: Mark | None, *, used: bool) -> Tile:
        return Tile(symbol, "gone" if mark is Mark.MISS else self.typed(symbol).ink, symbol)


LOOKS: dict[Game, Look] = {
    Game.WORDLE: Look(),
    Game.MASTERMIND: _MastermindLook(),
    Game.JOTTO: _JottoLook(),
}
