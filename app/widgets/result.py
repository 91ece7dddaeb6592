"""The end of a round: who won, the secret, and how the session is going."""

from typing import NamedTuple

from app.widgets.charts import distribution
from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, apart, first_to_fit, middle, padded, paragraph
from app.widgets.looks import LOOKS
from app.widgets.tiles import DENSE, SQUARE, TINY, Tile, tile_row
from app.wording import outcome
from assets import define
from core import Game, Record, Stats

_WIDEST = 40


class Result(NamedTuple):
    record: Record
    session: Stats
    footnote: str = ""


class ResultView(Drawing):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._result: Result | None = None

    def show(self, result: Result) -> None:
        self._result = result
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._result:
            return []
        record, stats, inner = self._result.record, self._result.session, min(width, _WIDEST)
        chart_rows = min(len(stats.distribution), 10)
        footnote = paragraph(self._result.footnote, width, "accent", most=2)
        # The chart comes first; what is left decides how generous the rest can be.
        room = height - chart_rows - len(footnote)
        space: list[Line] = [[]] * (room >= 11)
        lines = [
            *paragraph(outcome(record), width, "good" if record.won else "alert"),
            *self._secret(record, width, tall=room >= 9),
            *self._definition(record, width, most=3 if room >= 12 else 2 if room >= 6 else 1),
            *[[]] * (room >= 6),
            _summary(stats, inner),
        ]
        lines += [[]] * (room >= 16)
        spare = height - len(lines) - len(footnote) - len(space)
        lines += [
            padded(line, inner)
            for line in distribution(stats, inner, spare if spare > 16 else min(spare, 10))
        ]
        return middle([*lines, *(space + footnote if footnote else [])], width, height)

    def _secret(self, record: Record, width: int, *, tall: bool) -> list[Line]:
        look, length = LOOKS[record.setup.game], len(record.secret)
        tiles = [look.typed(symbol) for symbol in record.secret]
        if record.setup.game is not Game.MASTERMIND:
            tiles = [Tile(symbol, "won" if record.won else "plain") for symbol, *_ in tiles]
        shapes = (SQUARE, DENSE) if tall else (DENSE,)
        shape = next((shape for shape in shapes if shape.across(length) <= width), TINY)
        return tile_row(tiles, shape, self.inks)

    def _definition(self, record: Record, width: int, most: int) -> list[Line]:
        entry = define(record.secret)
        return paragraph(": ".join(entry), width, "muted", most) if entry else []


def _summary(stats: Stats, width: int) -> Line:
    figures = [
        Span(str(stats.played), "strong"),
        Span(" played, ", "muted"),
        Span(f"{stats.win_percent}%", "strong"),
        Span(" won", "muted"),
    ]
    heading = [Span("This session ", "muted")]
    return first_to_fit(width, apart(heading, figures, width), figures)
