"""The play area for a race, with the others' progress beside the board."""

from collections.abc import Sequence

from app.session.play.sitting import Phase
from app.session.play.view import View
from app.session.rooms.racer import Racer
from app.tui.draft import TypedRow
from app.tui.remote.racers import ProgressMarks, draw_progress
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.canvas.lines import Line, centred_block
from app.tui.widgets.play_area.areas import SoloArea, needs_full_width
from app.tui.widgets.play_area.status import Status


class Others(Status):
    """The other racers' progress."""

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
        lines = draw_progress(self._racers, view.setup, marks, width, height)
        return centred_block(lines, width, height)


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
