"""The menu's drawings: the program's name in tiles, and a card for each game."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events

from app.session.history.dailies import DailyStatus
from app.text.rounds import traits
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.tiles import (
    DENSE,
    LARGE,
    NARROW,
    SMALL,
    SQUARE,
    TINY,
    Shape,
    Tile,
    tile_row,
)
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    blank_lines,
    centred_block,
    joined,
    paragraph,
    pointer,
)
from core import Clue, Game, Lexicon, Notes, Setup
from core.phrases import counted

_SAMPLE_NOTES = Notes(inside="g", outside="s")  # for a game whose tiles show the player's marks
_FULL_CARD_MIN_HEIGHT = 3  # a lower card is a single line
_SLOGAN_WIDTH = 18
_STATUS_LINES = 3  # every card keeps room for them all, so that the cards line up
# The widths that a card needs for its sample game to have larger tiles.
_SQUARE_TILES_MIN_WIDTH = 33
_SMALL_TILES_MIN_WIDTH = 23
_TINY_TILES_MIN_WIDTH = 19


class Logo(Drawing):
    """The program's name, spelled in the largest tiles that fit."""

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw WORDGAMES as a centred row of tiles, with WORD in the colour of a win."""
        tiles = [Tile(letter, "won") for letter in "word"]
        tiles += [Tile(letter, "plain") for letter in "games"]
        shape = _logo_shape(len(tiles), width, height)
        return centred_block(tile_row(tiles, shape, self.inks), width, height)


def _logo_shape(letter_count: int, width: int, height: int) -> Shape:
    """Return the largest shape in which the logo's letters fit a space."""
    for shape in LARGE, SQUARE:
        if shape.row_width(letter_count) <= width and shape.height <= height:
            return shape
    return DENSE


class GameCard(Drawing):
    """A game's entry in the menu, with its name, a sample game, a slogan and a status."""

    def __init__(self, game: Game, key: str) -> None:
        """Make a game's card. `key` is the key that starts the game from the menu."""
        super().__init__()
        self.game = game
        self._look = LOOKS[game]
        self._key = key
        self._status: list[Line] = []
        self.shows_slogan = True

    def show(self, status: list[Line]) -> None:
        """Show these lines about the player's rounds at the foot of the card."""
        self._status = status
        self.redraw()

    def target_at(self, event: events.Click) -> object:
        """Return the clicked span's target, or else the game's key, so any click starts it."""
        return super().target_at(event) or self._key

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the game's key and name, a sample game, its slogan and the player's status.

        A card that is too low for those gets a single line.
        """
        name = [Span(f"{self._key} ", "faint"), Span(self.game.title(), "strong")]
        if height < _FULL_CARD_MIN_HEIGHT:
            return [self._draw_as_one_line(name, width)]
        sample = self._draw_sample(_sample_shape(width))
        slogan = paragraph(self._look.card.slogan, min(width, _SLOGAN_WIDTH), "muted")
        about = [*slogan, []] if self.shows_slogan else []
        status = self._status[:_STATUS_LINES]
        status += blank_lines(_STATUS_LINES - len(status))
        return centred_block([name, [], *sample, [], *about, *status], width, height)

    def _draw_as_one_line(self, name: Line, width: int) -> Line:
        """Draw only the game's name and the first line of its status, for a small terminal."""
        arrow = pointer(self.has_class("-selected"))
        status = self._status[0] if self._status else []
        return apart([arrow, *name], status, width)

    def _draw_sample(self, shape: Shape) -> list[Line]:
        """Draw the card's sample game, which is one guess and then the secret."""
        card = self._look.card
        guesses = [card.guess, card.secret]
        rules = Setup(self.game).rules(Lexicon.of(guesses))
        first, second = (Clue(guess, rules.score(guess, card.secret)) for guess in guesses)
        return [
            *self._draw_clue(first, shape),
            *blank_lines(shape.row_spacing),
            *self._draw_clue(second, shape),
        ]

    def _draw_clue(self, clue: Clue, shape: Shape) -> list[Line]:
        """Draw one row of the sample game, with its reply beside it if the game shows one."""
        tiles = self._look.played_tiles(clue, _SAMPLE_NOTES.marks())
        lines = tile_row(tiles, shape, self.inks)
        reply = self._look.draw_reply(clue.reply, len(clue.guess), roomy=False)
        if not reply:
            return lines
        # A tile may be several lines tall. The reply goes level with its letter.
        lowered_reply = [*blank_lines(shape.letter_line), reply]
        return beside([lines, lowered_reply], spacing=1)


def status_lines(
    dailies: Sequence[DailyStatus], play_daily: Callable[[Game, int], object], *, in_progress: bool
) -> list[Line]:
    """Return the foot of a game's card: its daily, a status, and any multi-board dailies.

    `play_daily` is called with a game and a number of boards, when one of those is clicked.
    """
    one_board, *more_boards = dailies
    lines = [[_daily_link(one_board, play_daily)]]
    status = "round in progress" if in_progress else _streak_or_language(one_board)
    if status:
        lines.append([Span(status, "muted")])
    if more_boards:
        links = [[_daily_link(daily, play_daily)] for daily in more_boards]
        alternatives = joined(links, Span(" or ", "muted"))
        lines.append([*alternatives, Span(": more boards", "muted")])
    return lines


def _streak_or_language(daily: DailyStatus) -> str:
    """Return a daily's streak, or else its language, or "" if there is nothing to say."""
    if daily.streak:
        return f"streak {counted(daily.streak, 'day')}"
    # A series on one board can differ from the standard game only in its language.
    differences = traits(daily.series.setup)
    if differences:
        language_name = differences[0]
        return f"in {language_name}"
    return ""


def _daily_link(daily: DailyStatus, play_daily: Callable[[Game, int], object]) -> Span:
    """Return a clickable span that plays today's daily of a series.

    It reads "daily ready", "daily started" or "daily" and the score. For several boards it is just
    their number, and only its colour shows the state.
    """
    series, record, _streak = daily
    if record is None:
        state = "ready"
        ink = "accent"
    elif not record.over:
        state = "started"
        ink = "accent"
    else:
        state = record.score
        ink = "good" if record.won else "alert"
    text = f"daily {state}" if series.boards == 1 else str(series.boards)
    return Span(text, ink, partial(play_daily, series.game, series.boards))


def _sample_shape(card_width: int) -> Shape:
    """Return the shape of the sample game's tiles on a card of this width."""
    if card_width >= _SQUARE_TILES_MIN_WIDTH:
        return SQUARE
    if card_width >= _SMALL_TILES_MIN_WIDTH:
        return SMALL
    if card_width >= _TINY_TILES_MIN_WIDTH:
        return TINY
    return NARROW
