"""The menu on a server, which has a way to the friends' page."""

from textual.app import ComposeResult

from app.tui.remote.visitors_page import VisitorsPage
from app.tui.screens.menu import Menu
from app.tui.screens.page import key
from app.tui.styles import stylesheet
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, centred, first_to_fit


class VisitorsMenu(Menu, VisitorsPage):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    BINDINGS = [key("f", "app.friends")]

    def footnotes(self) -> ComposeResult:
        yield Sketch(self._draw_friends, id="friends")

    def _draw_friends(self, width: int, height: int) -> list[Line]:
        room = self.visit.room_view
        label = f"Your room, {room.code}" if room else "Play with friends"
        way_in = [Span(" f ", "selected", "f"), Span(f" {label}", "strong", "f")]
        in_full = [*way_in, Span(f"   {self.who_you_are}", "muted")]
        in_short = [*way_in, Span(", as a guest", "muted")] if self.visit.guest else way_in
        return [centred(first_to_fit(width, in_full, in_short), width)]
