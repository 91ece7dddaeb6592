"""`GameLook`, which has all that differs between the games on screen, and the types of its parts.

To add a game, subclass `GameLook` in games.py and put it in `LOOKS` there. The subclass must define
`letter`, `card`, `guide`, `feedback_keys` and `played_tiles`. A game whose tiles don't show all the
feedback defines `draw_reply` too. The other parts have defaults that suit a game played with words.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from app.tui.widgets.board.tiles import (
    ONE_LINE,
    SPACED,
    TOUCHING,
    Shape,
    Tile,
    first_fitting_shape,
    tile_row,
)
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
    """The contents of a game's card in the menu: a slogan, and the two rows of a sample game."""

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
    """The caption under the key. Either all of a game's keys have one, or none has."""


class GameLook(ABC):
    """How one game is drawn and described: its tiles, replies, keys, menu card and help."""

    # Every game gives these.

    letter: str
    """The key that opens the game in the menu and in a server's hall. It must be unused in both."""
    card: MenuCard
    guide: Guide
    feedback_keys: str
    """How to enter a reply in the assistant, in words that follow "Feedback is"."""

    # A game may change these.

    shapes: tuple[Shape, ...] = SPACED
    """The shapes for a board whose rows have room between them, the largest first."""
    space = "skip"
    """What the space bar does in play: `skip` a place, `mark` letters, or `hold` a peg."""
    marking_prompt = "Marking: a letter's key steps it through out, in and unmarked"
    """The message shown while the player is marking letters as in or out of the secret."""
    legend = ""
    """What the message line says before the first guess."""
    enter_among_keys = True
    """Whether Enter and Delete flank the last row of keys. If not, they are buttons under it."""

    def __init__(self, capital: Callable[[str], str] = capital) -> None:
        self.capital = capital
        """The function that writes a word in the capitals of its language."""

    # Rows of the board

    @abstractmethod
    def played_tiles(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the tiles of a guess that has been played and has received its feedback.

        `marks` says what is known of each symbol, for games that colour their tiles by that.
        """

    def draw_reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """Draw the feedback that is shown beside a row of `length` tiles, such as a score.

        By default the line is empty, which suits a game whose tile colours show the feedback.
        `reply` is None for a row that hasn't been played, and the line must then be blank but
        equally wide, so that the rows line up. `roomy` allows a wider, spaced-out form.
        """
        return []

    def typed_tile(self, symbol: str, mark: Mark | None = None) -> Tile:
        """Return the tile of a symbol in the row being typed, given what is known of the symbol."""
        return self.tile(symbol, "draft")

    def secret_tiles(self, secret: str, *, won: bool) -> list[Tile]:
        """Return the tiles that show the secret when the round is over."""
        ink = "won" if won else "plain"
        return self.word_tiles(secret, [ink] * len(secret))

    def remark(self, board: Board) -> str:
        """Return a message about the latest guess if its feedback might mislead, or else ""."""
        return ""

    def draw_word(self, word: str) -> Line:
        """Draw a word or code as ordinary text, without tiles."""
        return [Span(self.capital(word))]

    # The keyboard

    def key_rows(self, rules: Rules) -> list[str]:
        """Return the rows of the on-screen keyboard, each as a string of symbols.

        A language has its own layout. A custom word list without a language gets QWERTY if its
        alphabet has a Q. Any letters that this leaves out go in rows above it, in alphabet order.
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
        """Return a tile that shows a symbol in upper case. A click presses the key `target`."""
        return Tile(symbol, ink, target, face=self.capital(symbol))

    def word_tiles(self, word: str, inks: Iterable[str]) -> list[Tile]:
        """Return a tile for each letter of a word, in these inks and with the word's accents."""
        letters = zip(word, inks, self.capital(word), strict=True)
        return [Tile(symbol, ink, face=face) for symbol, ink, face in letters]

    def draw_clue_line(self, clue: Clue, inks: Inks, width: int, *, spaced: bool = False) -> Line:
        """Draw a guess and its feedback on a single line, as an entry in a list.

        `spaced` says whether the list has blank lines between its entries. Without them, tiles
        would merge with those above and below, so they are drawn narrower and plainer.
        """
        length = len(clue.guess)
        reply = self.draw_reply(clue.reply, length, roomy=False)
        if reply:
            reply = [gap(1), *reply]
        shapes = ONE_LINE if spaced else TOUCHING
        shape = first_fitting_shape(length, width - width_of(reply), shapes)
        [tiles] = tile_row(self.played_tiles(clue, {}), shape, inks)
        return tiles + reply


def _in_even_rows(letters: str) -> list[str]:
    """Split letters into the fewest keyboard rows that hold them, of nearly equal length."""
    if not letters:
        return []
    keys_per_row = USUAL_KEYS_PER_ROW
    if len(letters) > _MOST_KEYS_IN_USUAL_ROWS:
        # A large alphabet gets longer rows, so that the keyboard doesn't grow too tall.
        keys_per_row = _MOST_KEYS_PER_ROW
    row_count = ceil(len(letters) / keys_per_row)
    boundaries = [len(letters) * row // row_count for row in range(row_count + 1)]
    return [letters[start:end] for start, end in pairwise(boundaries)]
