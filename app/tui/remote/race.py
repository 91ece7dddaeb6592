"""The play area for a race, with the others' progress beside the board."""

from collections.abc import Sequence
from math import ceil

from app.session.play.sitting import Phase
from app.session.play.view import View
from app.session.rooms.racer import Racer
from app.tui.draft import TypedRow
from app.tui.remote.game_cards import in_rows
from app.tui.remote.racers import ProgressMarks, racer_name, racer_status
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.lines import Line, Span, apart, beside, centred_block, width_of
from app.tui.widgets.play_area.areas import SoloArea, needs_full_width
from app.tui.widgets.play_area.status import Status
from core.phrases import counted

_NARROWEST_CARD = 7  # columns, for "gave up"
_WIDEST_LINE = 36
_ROOMY_LINE = 32
_SHORTEST_NAME = 3
_COLUMN_SPACING = 2


class Others(Status):
    """The other racers' progress: every reply if there is room, and otherwise a line for each."""

    BORDER_TITLE = "The others"
    _racers: Sequence[Racer] = ()
    _view: View | None = None

    def show(self, view: View) -> None:
        self._view = view

    def follow(self, racers: Sequence[Racer]) -> None:
        others = [racer for racer in racers if not racer.you]
        others.sort(key=lambda racer: racer.name)  # so that nobody moves about when they finish
        if others != self._racers:
            self._racers = others
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        view = self._view
        if view is None or not self._racers:
            return []
        look = look_for(view.setup.game, view.rules)
        marks = ProgressMarks(view.rules, look, with_signs=self.inks.shows_signs)
        tries = view.setup.tries or 0
        lines = []
        if view.setup.boards == 1 and tries < height:
            lines = self._every_reply(marks, tries, width, height)
        if not lines:
            lines = self._a_line_each(marks, width, height)
        return centred_block(lines, width, height)

    def _every_reply(self, marks: ProgressMarks, tries: int, width: int, height: int) -> list[Line]:
        """Draw a card of replies for each racer, or return no lines if the cards don't fit."""
        for roomy in (True, False):
            unplayed = marks.reply(None, roomy=roomy)
            card_width = max(width_of(unplayed), _NARROWEST_CARD)
            cards = []
            for racer in self._racers:
                rows = [marks.reply(clue.reply, roomy=roomy) for clue in racer.clues]
                rows += [unplayed] * (tries - len(rows))
                status = Span(racer_status(racer), "muted")
                cards.append([[racer_name(racer, card_width)], *rows, [status]])
            lines = in_rows(cards, card_width, width, height)
            if len(lines) <= height:
                return lines
        return []

    def _a_line_each(self, marks: ProgressMarks, width: int, height: int) -> list[Line]:
        """List the racers, in as many columns as the height calls for."""
        column_count = ceil(len(self._racers) / max(height, 1))
        per_column = ceil(len(self._racers) / column_count)
        width_for_columns = width - _COLUMN_SPACING * (column_count - 1)
        line_width = min(width_for_columns // column_count, _WIDEST_LINE)
        lines = [_progress_line(racer, marks, line_width) for racer in self._racers]
        columns = [lines[start : start + per_column] for start in range(0, len(lines), per_column)]
        return beside(columns, _COLUMN_SPACING)


def _progress_line(racer: Racer, marks: ProgressMarks, width: int) -> Line:
    """Draw a racer's name, their latest reply or solved boards, and their number of guesses."""
    roomy = width >= _ROOMY_LINE
    status = f"{len(racer.clues):>2}"
    if roomy:
        status = racer_status(racer) or counted(len(racer.clues), "guess")
        status = status.rjust(len("10 guesses"))
    progress = [*marks.latest(racer, roomy=roomy), Span(f" {status}", "muted")]
    board_count = len(racer.solved_in)
    if board_count > 1 and width_of(progress) + _SHORTEST_NAME >= width:
        progress = [Span(f"{racer.boards_solved}/{board_count}", "good")]
    name = racer_name(racer, width - width_of(progress) - 1)
    return apart([name], progress, width)


class RaceArea(SoloArea):
    """A racer's play area. Once they have finished, the `Finish` takes its place."""

    STATUS = Others

    def follow(self, racers: Sequence[Racer]) -> None:
        assert isinstance(self.side.status, Others)
        self.side.status.follow(racers)

    @property
    def blocks_typing(self) -> bool:
        return self.view.phase is Phase.AWAITING_RACERS

    @property
    def request(self) -> str:
        if self.blocks_typing:
            return "You can review and share your round when the race is over"
        return ""

    @property
    def progress(self) -> str:
        return "finished" if self.blocks_typing else super().progress

    @property
    def _has_status(self) -> bool:
        return True

    @property
    def _counts_in_panel(self) -> bool:
        return False

    @property
    def page_classes(self) -> dict[str, bool]:
        # A finished area is hidden, so restyling the page for it would be slow and pointless.
        return {} if self.view.finished else super().page_classes

    def show(self, row: TypedRow) -> None:
        self.view = self.seat.view
        if not self.view.finished:
            super().show(row)


class WideRaceArea(RaceArea):
    """A racer's play area for boards that go across the top, with the styles of a `WideArea`."""

    DEFAULT_CSS = stylesheet("across")
    SCOPED_CSS = False


def race_area_for(view: View) -> type[RaceArea]:
    return WideRaceArea if needs_full_width(view) else RaceArea
