"""All that differs between the games on screen: tiles, replies, keys, menu cards and help."""

from collections.abc import Callable, Mapping
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from app.tui.widgets.inks import Inks
from app.tui.widgets.lines import Line, Span, gap, joined
from app.tui.widgets.tiles import Tile, fitting, tile_row
from core import Board, Clue, Game, Mark, Reply, Rules, capital

Marks = Mapping[str, Mark]


class Guide(NamedTuple):
    """How to play, with a worked example."""

    aim: str
    guess: str
    secret: str
    example: str
    more: str
    keys: dict[str, str]


class Look:
    """Wordle's, which the other games vary."""

    card = "Find the word, letter by letter", "slate", "solve"
    """For the menu: a pitch, a guess and the secret."""
    guide = Guide(
        "Find the five-letter word in six tries. Each guess is a word, and its tiles show how "
        "close it came.",
        "crate",
        "charm",
        "If the word is CHARM: C and A are exact, R is in the word but misplaced, and T and E "
        "are misses.",
        "In hard mode, exact letters stay put and revealed letters must be used again. In strict "
        "mode, a guess must fit every clue. The set-up has other lengths, several boards, and an "
        "adversary.",
        {"A to Z": "type a letter"},
    )
    holds = False
    """Whether symbols can be held from row to row."""
    noting = ""
    """What the message line says while the keys make marks or holds."""
    legend = ""
    """What the message line says before the first guess."""
    feedback_keys = "G exact, Y misplaced, B miss; or click the tiles"
    """How to enter a reply in the assistant."""

    def __init__(self, capital: Callable[[str], str] = capital) -> None:
        self.capital = capital

    def tile(self, symbol: str, ink: str, target: str | None = None) -> Tile:
        return Tile(symbol, ink, target, self.capital(symbol))

    def typed(self, symbol: str) -> Tile:
        return self.tile(symbol, "draft")

    def revealed(self, symbol: str, *, won: bool) -> Tile:
        """Of the secret, at the end."""
        return self.tile(symbol, "won" if won else "plain")

    def remark(self, board: Board) -> str:
        """On the latest guess, if its reply might mislead."""
        return ""

    def spelled(self, word: str) -> Line:
        """A word or code in running text."""
        return [Span(self.capital(word))]

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        return [
            self.tile(letter, Mark(mark).name.lower()) for letter, mark in zip(*clue, strict=True)
        ]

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
            return self.tile(symbol, "used" if used else "key", symbol)
        return self.tile(symbol, "gone" if mark is Mark.MISS else mark.name.lower(), symbol)


class _JottoLook(Look):
    card = "Deduce the word from one number", "guess", "logic"
    guide = Guide(
        "Find your rival's word before it finds yours or, solo, in twenty tries. Each guess scores "
        "the letters it has in common with the word, wherever they stand.",
        "world",
        "hello",
        "If the word is HELLO: WORLD shares O and one L, so it scores 2.",
        "An anagram scores 5 but doesn't win: only the word itself does. Keep notes on the "
        "alphabet, and your guesses recolour to match.",
        {
            "A to Z": "type a letter",
            "Space": "mark letters out or in (or right-click a key)",
            ";": "aids: letters proved, letters that match, anagrams",
        },
    )
    noting = "Marking: a letter's key steps it through out, in and unmarked"
    legend = "Each guess scores its letters in common"
    feedback_keys = "the number of letters in common, or W if it won"

    def remark(self, board: Board) -> str:
        anagram = board.clues[-1].reply == (board.rules.length, 0)
        return "The right letters, but another word" if anagram else ""

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        _, solved = clue.reply
        inks = {Mark.MISS: "out", Mark.EXACT: "exact", None: "plain"}
        return [
            self.tile(letter, "exact" if solved else inks[marks.get(letter)])
            for letter in clue.guess
        ]

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        if reply is None:
            return [Span("·", "faint")]
        common, solved = reply
        return [Span("✓", "good") if solved else Span(str(common), "accent")]


class _MastermindLook(Look):
    card = "Break the code of coloured pegs", "RYGB", "GYPR"
    guide = Guide(
        "Break a code of four pegs in eight tries. There are six colours, and they may repeat.",
        "RRGB",
        "BRYG",
        "If the code is BRYG: one peg is in the right place (●), and two more are the right "
        "colour in the wrong place (○).",
        "The hint never says which pegs it means. The palette marks a colour in or out when a "
        "hint says so outright.",
        {"R O Y G B P": "place a peg, as do 1 to 6", "Space": "hold pegs for the next row"},
    )
    holds = True
    noting = "Holding: a place's number keeps its last peg, or lets it go"
    legend = "● right place   ○ wrong place"
    feedback_keys = "two digits, for ● right place and ○ wrong place"

    def typed(self, symbol: str) -> Tile:
        return self.tile(symbol, f"peg-{symbol.lower()}")

    def revealed(self, symbol: str, *, won: bool) -> Tile:
        return self.typed(symbol)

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
        return self.tile(symbol, "gone" if mark is Mark.MISS else self.typed(symbol).ink, symbol)


LOOKS: dict[Game, Look] = {
    Game.WORDLE: Look(),
    Game.MASTERMIND: _MastermindLook(),
    Game.JOTTO: _JottoLook(),
}


def look_for(game: Game, rules: Rules) -> Look:
    """With the capitals of the rules' own language."""
    look = copy(LOOKS[game])
    look.capital = rules.capital
    return look
