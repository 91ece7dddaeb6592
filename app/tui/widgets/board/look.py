"""`GameLook`, which has all that differs between the games on screen, and the types of its parts.

To add a game, subclass `GameLook` in games.py and put it in `LOOKS` there. The subclass must
give `letter`, `card`, `guide`, `feedback_keys` and `played`. A game whose tiles don't show the
whole reply gives `reply` too. The other parts have defaults that suit a game played with words.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from app.tui.widgets.board.tiles import ONE_LINE, SPACED, TOUCHING, Shape, Tile, fitting, tile_row
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap, width_of
from core import Board, Clue, Mark, Reply, Rules, capital

Marks = Mapping[str, Mark]
"""What is known of each letter or colour, from the clues and from the player's own notes."""

USUAL_KEYS_PER_ROW = 10
_QWERTY_ROWS = "qwertyuiop", "asdfghjkl", "zxcvbnm"
# An alphabet that would need more than four usual rows gets longer ones.
_MOST_KEYS_IN_USUAL_ROWS = 4 * USUAL_KEYS_PER_ROW
_MOST_KEYS_PER_ROW = 12

_KEY_INKS = {None: "key", Mark.MISS: "gone", Mark.MISPLACED: "misplaced", Mark.EXACT: "exact"}


class MenuCard(NamedTuple):
    """What a game's card in the menu shows: a slogan, and a game that is won in two guesses."""

    slogan: str
    guess: str
    secret: str


class Guide(NamedTuple):
    """A game's page of the help, which says how to play, with a worked example."""

    aim: str
    """The opening paragraph."""
    guess: str
    """The example's guess, which is drawn with its reply."""
    secret: str
    """The example's secret."""
    example: str
    """The words that explain the example's reply."""
    more: str
    """A paragraph on finer points and variants."""
    keys: dict[str, str]
    """What each of the game's own keys does, by the key's name."""


class Key(NamedTuple):
    """A key of the keyboard on screen."""

    tile: Tile
    note: Span | None = None
    """What stands under the key. Either all of a game's keys have a note, or none has."""


class GameLook(ABC):
    """How one game is drawn and described: its tiles, replies, keys, menu card and help."""

    # Every game gives these.

    letter: str
    """The key that opens the game in the menu and in a server's hall. It must be free in both."""
    card: MenuCard
    guide: Guide
    feedback_keys: str
    """How to enter a reply in the assistant, in words that follow "Feedback is"."""

    # A game may change these.

    shapes: tuple[Shape, ...] = SPACED
    """The shapes for a board whose rows have room between them, the largest first."""
    space = "skip"
    """The play screen's action for the space bar: `skip` a place, `mark` letters or `hold` one."""
    noting = "Marking: a letter's key steps it through out, in and unmarked"
    """What the message line says while the keys make marks, in a game that has them."""
    legend = ""
    """What the message line says before the first guess."""
    enter_among_keys = True
    """Whether Enter and Delete flank the last row of keys. If not, they are buttons under it."""

    def __init__(self, capital: Callable[[str], str] = capital) -> None:
        self.capital = capital
        """The function that writes a word in the capitals of its language."""

    # Rows of the board

    @abstractmethod
    def played(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the tiles of a guess that has had its reply."""

    def reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """Return what stands beside a row of `length` tiles to show its reply: by default, nothing.

        A row with no reply yet gets None, and must take the same width, so that the rows line up.
        The line may be wider if it is `roomy`.
        """
        return []

    def typed(self, symbol: str, mark: Mark | None = None) -> Tile:
        """Return the tile of a symbol in the row being typed, given what is known of the symbol."""
        return self.tile(symbol, "draft")

    def revealed(self, secret: str, *, won: bool) -> list[Tile]:
        """Return the tiles that show the secret when the round is over."""
        ink = "won" if won else "plain"
        return self.word_tiles(secret, [ink] * len(secret))

    def remark(self, board: Board) -> str:
        """Return a message about the latest guess if its reply might mislead, or else nothing."""
        return ""

    def spelled(self, word: str) -> Line:
        """Return a word or code as it is written in running text."""
        return [Span(self.capital(word))]

    # The keyboard

    def key_rows(self, rules: Rules) -> list[str]:
        """Return the symbols in each row of the keyboard.

        A word list with no language gets QWERTY, if it has a Q, under its other letters in order.
        """
        language = rules.lexicon.language
        if language:
            return list(language.keyboard)
        qwerty_rows = list(_QWERTY_ROWS) if "q" in rules.alphabet else []
        qwerty_letters = "".join(qwerty_rows)
        other_letters = [letter for letter in rules.alphabet if letter not in qwerty_letters]
        return _in_even_rows("".join(other_letters)) + qwerty_rows

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        """Return a symbol's key, coloured by what is known of the symbol."""
        return Key(self.tile(symbol, _KEY_INKS[mark], target=symbol))

    # These are made from the parts above, and are the same in every game.

    def tile(self, symbol: str, ink: str, target: str | None = None) -> Tile:
        """Return a tile that shows a symbol as its language's capital."""
        return Tile(symbol, ink, target, face=self.capital(symbol))

    def word_tiles(self, word: str, inks: Iterable[str]) -> list[Tile]:
        """Return a tile for each letter of a word, in these inks and with the word's accents."""
        letters = zip(word, inks, self.capital(word), strict=True)
        return [Tile(symbol, ink, face=face) for symbol, ink, face in letters]

    def in_line(self, clue: Clue, inks: Inks, width: int, *, spaced: bool = False) -> Line:
        """Draw a guess and its reply on one line of a list, whose lines touch unless `spaced`."""
        length = len(clue.guess)
        reply = self.reply(clue.reply, length, roomy=False)
        if reply:
            reply = [gap(1), *reply]
        shape = fitting(length, width - width_of(reply), ONE_LINE if spaced else TOUCHING)
        [tiles] = tile_row(self.played(clue, {}), shape, inks)
        return tiles + reply


def _in_even_rows(letters: str) -> list[str]:
    """Split letters into as few rows of keys as they need, of about the same length."""
    if not letters:
        return []
    keys_per_row = USUAL_KEYS_PER_ROW
    if len(letters) > _MOST_KEYS_IN_USUAL_ROWS:
        keys_per_row = _MOST_KEYS_PER_ROW
    rows = ceil(len(letters) / keys_per_row)
    cuts = [len(letters) * row // rows for row in range(rows + 1)]
    return [letters[start:end] for start, end in pairwise(cuts)]
