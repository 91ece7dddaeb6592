"""The end of a round: who won, the secret, and how the session is going."""

from app.session.play import Play
from app.text.figures import duration
from app.text.rounds import meaning, outcome
from app.tui.widgets.charts import distribution
from app.tui.widgets.drawing import Drawing
from app.tui.widgets.games import Look, look_for
from app.tui.widgets.lines import (
    Line,
    Span,
    apart,
    beside,
    blank_if,
    first_to_fit,
    middle,
    padded,
    paragraph,
)
from app.tui.widgets.tiles import DENSE, SHAPES, SQUARE, fitting, tile_row
from core import Record, Stats
from core.phrases import counted

_WIDEST = 40
_TWO_COLUMNS = 70


class ResultView(Drawing):
    DEFAULT_CLASSES = "panel side"

    def show(self, play: Play) -> None:
        player, record, note = play.player, play.record, ""
        if record.daily is not None:
            days = counted(player.daily_streak(record.setup.game).current, "day")
            note = f"Streak {days} · next in {duration(player.until_next_daily())}"
        self._look = look_for(record.setup.game, play.rules)
        self._result = record, player.session_stats(record.setup), note
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        record, stats, note = self._result
        if width >= _TWO_COLUMNS:
            right = min(width // 2 - 4, _WIDEST)
            left = width - right - 3
            verdict = middle(self._verdict(record, left, height), left, height)
            return beside([verdict, middle(_session(stats, right, height), right, height)], 3)
        footnote = paragraph(note, width, "accent", most=2)
        # The chart comes first; what is left decides how generous the rest can be.
        room = height - min(len(stats.distribution), 10, height // 2) - len(footnote) - 1
        lines = self._verdict(record, width, room - (room >= 5))
        lines += blank_if(room > len(lines))
        ending = blank_if(room >= 10) + footnote if footnote else []
        lines += _session(stats, min(width, _WIDEST), height - len(lines) - len(ending))
        return middle([*lines, *ending], width, height)

    def _verdict(self, record: Record, width: int, height: int) -> list[Line]:
        lines = paragraph(outcome(record), width, "good" if record.won else "alert")
        words = [*record.secrets, *([record.rival.secret] if record.rival else [])]
        room = height - len(lines)
        if len(words) > 1:
            return (
                lines
                + blank_if(room > 2 * len(words))
                + _glossary(record, self._look, words, width, room)
            )
        tiles = [self._look.revealed(symbol, won=record.won) for symbol in words[0]]
        shapes = ((SQUARE,) if room >= 5 else ()) + SHAPES[SHAPES.index(DENSE) :]
        lines += tile_row(tiles, fitting(len(tiles), width, shapes), self.inks)
        most = max(min(height - len(lines), 3), 1)
        return lines + paragraph(": ".join(meaning(record, words[0])), width, "muted", most)


def _glossary(record: Record, look: Look, words: list[str], width: int, height: int) -> list[Line]:
    """Several secrets, each beside its meaning."""
    margin, each = len(words[0]) + 2, max(min(height // len(words), 3), 1)
    if height < len(words) or width < margin + 12:
        return paragraph(" ".join(map(look.capital, words)), width, "strong")
    lines = []
    for word in words:
        definition = paragraph("".join(meaning(record, word)[1:]), width - margin, "muted", each)
        lines += beside([[[Span(look.capital(word), "strong")]], definition], 2)
    return [padded(line, width) for line in lines]


def _session(stats: Stats, width: int, height: int) -> list[Line]:
    figures = [
        Span(str(stats.played), "strong"),
        Span(" played, ", "muted"),
        Span(f"{stats.win_percent}%", "strong"),
        Span(" won", "muted"),
    ]
    lines = [first_to_fit(width, apart([Span("This session ", "muted")], figures, width), figures)]
    lines += blank_if(height >= 14)
    spare = height - len(lines)
    chart = distribution(stats, width, spare if spare > 16 else min(spare, 10))
    return lines + [padded(line, width) for line in chart]
