"""The menu's pictures: the name in tiles, and a card for each game."""

from typing import Any

from textual import events

from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.tiles import DENSE, LARGE, SMALL, SQUARE, TINY, Shape, Tile, tile_row
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, apart, beside, middle, paragraph
from core import Clue, Game, Lexicon, Notes, Setup

_NOTES = Notes(inside="g", outside="s")


class Logo(Drawing):
    def draw(self, width: int, height: int) -> list[Line]:
        tiles = [Tile(letter, "won") for letter in "word"]
        tiles += [Tile(letter, "plain") for letter in "games"]
        shapes = (
            s for s in (LARGE, SQUARE) if s.across(len(tiles)) <= width and s.down(1) <= height
        )
        return middle(tile_row(tiles, next(shapes, DENSE), self.inks), width, height)


class GameCard(Drawing):
    def __init__(self, game: Game, number: int) -> None:
        super().__init__()
        self.game, self._number = game, number
        self._status: list[Line] = []

    def show(self, status: list[Line]) -> None:
        self._status = status
        self.redraw()

    def target_at(self, event: events.Click) -> Any:
        return super().target_at(event) or str(self._number)

    def draw(self, width: int, height: int) -> list[Line]:
        name = [Span(f"{self._number} ", "faint"), Span(self.game.title(), "strong")]
        if height < 3:
            marker = Span("▸ " if self.has_class("-selected") else "  ", "accent")
            return [apart([marker, *name], self._status[0] if self._status else [], width)]
        pitch = paragraph(LOOKS[self.game].card[0], min(width, 18), "muted")
        status = [*self._status, [], [], []][:3]
        sample = self._sample(SQUARE if width > 32 else SMALL if width > 22 else TINY)
        return middle([name, [], *sample, [], *pitch, [], *status], width, height)

    def _sample(self, shape: Shape) -> list[Line]:
        _, *guesses = LOOKS[self.game].card
        look, rules = LOOKS[self.game], Setup(self.game).rules(Lexicon.of(guesses))
        lines: list[Line] = []
        for guess in guesses:
            clue = Clue(guess, rules.score(guess, guesses[-1]))
            tiles = tile_row(look.played(clue, _NOTES.marks()), shape, self.inks)
            reply: list[Line] = [[]] * (shape.height // 2)
            reply.append(look.reply(clue.reply, rules.length, roomy=False))
            lines += beside([tiles, reply], 1 if reply[-1] else 0) + [[]] * shape.leading
        return lines[: len(lines) - shape.leading]
