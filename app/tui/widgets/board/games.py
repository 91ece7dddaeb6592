"""All that differs between the games on screen: tiles, replies, keys, menu cards and help."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from app.tui.widgets.board.tiles import (
    BAR,
    FLAT,
    LARGE,
    SLIM,
    SMALL,
    SPACED,
    SQUARE,
    STRIP,
    TALL,
    TOUCHING,
    Shape,
    Tile,
    fitting,
    tile_row,
)
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap, joined, width_of
from core import Board, Clue, Game, Mark, Reply, Rules, capital

Marks = Mapping[str, Mark]
_NOTED: dict[Mark | None, str] = {Mark.MISS: "out", Mark.EXACT: "exact"}


class Guide(NamedTuple):
    """How to play, with a worked example."""

    aim: str
    guess: str
    secret: str
    example: str
    more: str
    keys: dict[str, str]


class Key(NamedTuple):
    tile: Tile
    note: Span | None = None
    """What stands under it, in a game that has such notes."""


class GameLook:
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
        "mode, a guess must fit every clue. The set-up has other languages and lengths, several "
        "boards, and an adversary.",
        {
            "A to Z": "type a letter",
            "Space": "leave this place blank for now",
            "=": "the word finder",
        },
    )
    shapes: tuple[Shape, ...] = SPACED
    """For a board whose rows have room between them, the largest first."""
    space = "skip"
    """What the space bar does in a round."""
    noting = ""
    """What the message line says while the keys make marks."""
    legend = ""
    """What the message line says before the first guess."""
    feedback_keys = "G exact, Y misplaced, B miss; or click the tiles"
    """How to enter a reply in the assistant."""

    def __init__(self, capital: Callable[[str], str] = capital) -> None:
        self.capital = capital

    def tile(self, symbol: str, ink: str, target: str | None = None) -> Tile:
        return Tile(symbol, ink, target, self.capital(symbol))

    def typed(self, symbol: str, mark: Mark | None = None) -> Tile:
        return self.tile(symbol, "draft")

    def _row(self, word: str, inks: Iterable[str]) -> list[Tile]:
        """A word that is played gets its accents."""
        faces = zip(word, inks, self.capital(word), strict=True)
        return [Tile(symbol, ink, face=face) for symbol, ink, face in faces]

    def revealed(self, secret: str, *, won: bool) -> list[Tile]:
        return self._row(secret, ["won" if won else "plain"] * len(secret))

    def remark(self, board: Board) -> str:
        """On the latest guess, if its reply might mislead."""
        return ""

    def spelled(self, word: str) -> Line:
        """A word or code in running text."""
        return [Span(self.capital(word))]

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        return self._row(clue.guess, (Mark(mark).name.lower() for mark in clue.reply))

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """What stands beside a row. `None` is a row that hasn't been scored."""
        return []

    def in_line(self, clue: Clue, inks: Inks, width: int, *, spaced: bool = False) -> Line:
        """A guess and its reply, in a list whose lines may be `spaced` out."""
        length = len(clue.guess)
        reply = self.reply(clue.reply, length, roomy=False)
        reply = [gap(1), *reply] if reply else []
        room = width - width_of(reply)
        shape = fitting(length, room) if spaced else fitting(length, room, TOUCHING)
        [tiles] = tile_row(self.played(clue, {}), shape, inks)
        return tiles + reply

    def key_rows(self, rules: Rules) -> list[str]:
        """The language's, or the familiar one and any other letters in order."""
        if language := rules.lexicon.language:
            return list(language.keyboard)
        familiar = ["qwertyuiop", "asdfghjkl", "zxcvbnm"] if "q" in rules.alphabet else []
        others = [letter for letter in rules.alphabet if letter not in "".join(familiar)]
        rows = -(-len(others) // (10 if len(others) <= 40 else 12))
        cuts = [len(others) * row // max(rows, 1) for row in range(rows + 1)]
        return ["".join(others[start:end]) for start, end in pairwise(cuts)] + familiar

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        ink = "key" if mark is None else "gone" if mark is Mark.MISS else mark.name.lower()
        return Key(self.tile(symbol, ink, symbol))


class _JottoLook(GameLook):
    card = "Deduce the word from one number", "guess", "logic"
    guide = Guide(
        "Find your rival's word before it finds yours or, solo, in twenty tries. Each guess scores "
        "the letters it has in common with the word, wherever they stand.",
        "world",
        "hello",
        "If the word is HELLO: WORLD shares O and one L, so it scores 2.",
        "An anagram scores 5 but doesn't win: only the word itself does. A 0 crosses its letters "
        "off, and you can mark others.",
        {
            "A to Z": "type a letter",
            "Space": "mark letters out or in (or right-click a key)",
            ";": "aids: letters proved, letters that match, anagrams",
            "=": "the word finder",
        },
    )
    shapes = STRIP, TALL._replace(spacing=0), BAR, SLIM
    space = "mark"
    noting = "Marking: a letter's key steps it through out, in and unmarked"
    legend = "Each guess scores the letters that it has in common with the word"
    feedback_keys = "the number of letters in common, or W if it won"

    def remark(self, board: Board) -> str:
        anagram = board.clues[-1].reply == (board.rules.length, 0)
        return "The right letters, but another word" if anagram else ""

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        _, solved = clue.reply
        inks = (_NOTED.get(marks.get(letter), "open") for letter in clue.guess)
        return self.revealed(clue.guess, won=True) if solved else self._row(clue.guess, inks)

    def typed(self, symbol: str, mark: Mark | None = None) -> Tile:
        return self.tile(symbol, _NOTED.get(mark, "draft"))

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        if reply is None:
            return [gap(3)]
        common, solved = reply
        return [Span(" ✓ ", "good") if solved else Span(f" {common} ", "score")]

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        tried = mark is None and symbol in "".join(board.guesses)
        return Key(self.tile(symbol, "used", symbol)) if tried else super().key(symbol, mark, board)


class _MastermindLook(GameLook):
    card = "Break the code of coloured pegs", "RYGB", "GYPR"
    guide = Guide(
        "Break a code of four pegs in eight tries. There are six colours, and they may repeat.",
        "RRGB",
        "BRYG",
        "If the code is BRYG: one peg is in the right place (●), and two more are the right "
        "colour in the wrong place (○).",
        "The hint never says which pegs it means. The palette marks a colour in or out when a "
        "hint says so outright. In the set-up you can make the code yourself, or play a match.",
        {
            "R O Y G B P": "place a peg, as do 1 to 6",
            "Space": "hold this place's peg for the next rows (or click it)",
            ";": "pencil colours out or in (or right-click one)",
        },
    )
    shapes = LARGE, SQUARE, TALL, FLAT, SMALL, BAR, SLIM
    space = "hold"
    noting = "Marking: a colour's key steps it through out, in and unmarked"
    legend = "● right place   ○ wrong place"
    feedback_keys = "two digits, for ● right place and ○ wrong place"

    def typed(self, symbol: str, mark: Mark | None = None) -> Tile:
        return self.tile(symbol, f"peg-{symbol.lower()}")

    def revealed(self, secret: str, *, won: bool) -> list[Tile]:
        return list(map(self.typed, secret))

    def spelled(self, word: str) -> Line:
        return [Span(peg, f"peg-{peg.lower()}:edge") for peg in word]

    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        out = [peg for peg in marks if marks[peg] is Mark.MISS]
        return [self.tile(peg, "out") if peg in out else self.typed(peg) for peg in clue.guess]

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        exact, misplaced = reply or (0, 0)
        rest = Span("·", "muted") if reply else Span(" ")
        pins = [Span("●", "strong")] * exact + [Span("○", "strong")] * misplaced
        pins += [rest] * (length - len(pins))
        return joined(([pin] for pin in pins), gap(roomy))

    def key_rows(self, rules: Rules) -> list[str]:
        return [rules.alphabet]

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        """Over what is known of it, or else its digit."""
        if mark is Mark.MISS:
            return Key(self.tile(symbol, "gone", symbol), Span("out", "faint"))
        digit = Span(str((board.rules.alphabet.index(symbol) + 1) % 10), "muted")
        peg = self.typed(symbol)._replace(target=symbol)
        return Key(peg, digit if mark is None else Span("in", "good"))


LOOKS: dict[Game, GameLook] = {
    Game.WORDLE: GameLook(),
    Game.MASTERMIND: _MastermindLook(),
    Game.JOTTO: _JottoLook(),
}


def look_for(game: Game, rules: Rules) -> GameLook:
    """With the capitals of the rules' own language."""
    look = copy(LOOKS[game])
    look.capital = rules.capital
    return look
