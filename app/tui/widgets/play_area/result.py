"""The end of a round: who won, the secret, and how the session, the dailies or the match stand."""

from app.session.play.seat import Seat
from app.text.figures import duration
from app.text.rounds import meaning, outcome, standing
from app.text.story import ledger_figures
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.tiles import DENSE, LETTER, NARROW, SQUARE, TINY, fitting, tile_row
from app.tui.widgets.canvas.charts import distribution
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    blank_if,
    first_to_fit,
    gap,
    joined,
    middle,
    padded,
    paragraph,
    stacked,
)
from app.tui.widgets.play_area.rivalry import scoreboard
from core.ledger import Ledger
from core.phrases import counted

_WIDEST = 40
_TWO_COLUMNS = 70


class ResultView(Drawing):
    DEFAULT_CLASSES = "panel side"

    _ledger: tuple[str, Ledger] | None = None

    def show_ledger(self, id: str, ledger: Ledger) -> None:
        self._ledger = id, ledger
        self.redraw()

    def show(self, seat: Seat) -> None:
        view = seat.view
        self._record, self._tally, self._match = (
            view.record,
            seat.player.tally(view.record),
            view.match,
        )
        self._look = look_for(view.setup.game, view.rules)
        self.border_title = self.border_subtitle = ""
        if streak := self._tally.streak:
            self.border_subtitle = f"next in {duration(seat.player.until_next_daily())}"
            self._streak = f"Streak {counted(streak.current, 'day')}, best {streak.best}"
        else:
            self._streak = ""
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        streak = self._ledger_line(width) + paragraph(self._streak, width, "accent")
        if width >= _TWO_COLUMNS:
            right = min(width // 2, _WIDEST)
            left = width - right - 3
            verdict = stacked([self._verdict(left, height - len(streak)), streak], height)
            standings = middle(self._standings(right, height), right, height)
            return beside([middle(verdict, left, height), standings], 3)

        # The chart comes first; what is left decides how generous the rest can be.
        room = height - min(len(self._tally.stats.distribution) + 2, 10, height // 2) - len(streak)
        verdict = self._verdict(width, room - (room >= 5))
        room = height - len(verdict) - len(streak)
        standings = self._standings(min(width, _WIDEST), room - (2 if room > 10 else 0))
        return middle(stacked([verdict, streak, standings], height), width, height)

    def _ledger_line(self, width: int) -> list[Line]:
        if not self._ledger or self._ledger[0] != self._record.id:
            return []
        figures = ledger_figures(self._ledger[1]).items()
        parts = [[Span(f"{name} ", "muted"), Span(figure, "strong")] for name, figure in figures]
        choices = joined(parts, gap(2)), joined(parts, gap(1)), joined(parts[1:], gap(1)), parts[1]
        return [first_to_fit(width, *choices)]

    def _verdict(self, width: int, height: int) -> list[Line]:
        record = self._record
        ink = "good" if record.won else "accent" if record.solved else "alert"
        lines = paragraph(outcome(record), width, ink)
        room = height - len(lines)
        words = [
            *record.secrets,
            *([record.rival.secret] if record.rival and not self._match else []),
        ]
        if len(words) > 1:
            return lines + blank_if(room > 2 * len(words)) + self._glossary(words, width, room)

        tiles = self._look.revealed(words[0], won=record.solved)
        shapes = ((SQUARE,) if room >= 5 else ()) + (DENSE, TINY, NARROW, LETTER)
        lines += tile_row(tiles, fitting(len(tiles), width, shapes), self.inks)
        most = max(min(height - len(lines), 3), 1)
        return lines + paragraph(": ".join(meaning(record, words[0])), width, "muted", most)

    def _glossary(self, words: list[str], width: int, height: int) -> list[Line]:
        """Several secrets, each beside its meaning."""
        margin, each = len(words[0]) + 2, max(min(height // len(words), 3), 1)
        meanings = ["".join(meaning(self._record, word)[1:]) for word in words]
        if height < len(words) or width < margin + 12 or not any(meanings):
            return paragraph(" ".join(map(self._look.capital, words)), width, "strong")
        lines = []
        for word, definition in zip(words, meanings, strict=True):
            name = [Span(self._look.capital(word), "strong")]
            lines += beside([[name], paragraph(definition, width - margin, "muted", each)], 2)
        return [padded(line, width) for line in lines]

    def _standings(self, width: int, height: int) -> list[Line]:
        if match := self._match:
            decided = "good" if match.lead > 0 else "alert"
            ink = decided if match.over and match.lead else "accent"
            news = paragraph(standing(match), width, ink)
            return stacked([scoreboard(match, width, height - len(news) - 1), news], height)

        name, stats, _ = self._tally
        figures = [
            Span(f"{stats.played:,}", "strong"),
            Span(" played, ", "muted"),
            Span(f"{stats.win_percent}%", "strong"),
            Span(" won", "muted"),
        ]
        heading = first_to_fit(width, apart([Span(f"{name} ", "muted")], figures, width), figures)
        chart = distribution(stats, width, height - (1 if height < 12 else 2))
        return stacked([[heading], [padded(line, width) for line in chart]], height)
