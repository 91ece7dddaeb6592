"""A scrolling list of any length, which draws only the rows in view."""

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from app.tui.widgets.canvas.drawing import Inked
from app.tui.widgets.canvas.lines import Line

_SCROLLBAR_WIDTH = 1


class LongList(ScrollView, Inked, can_focus=False):
    """A scrolling list that draws only its visible rows. Subclasses give `row_count` and `row`."""

    def row_count(self) -> int:
        """Return the number of rows in the whole list."""
        raise NotImplementedError

    def row(self, index: int) -> Line:
        """Draw the row at this index of the whole list."""
        raise NotImplementedError

    def reload(self) -> None:
        """Update the scrollable height and repaint. Call this whenever the rows change."""
        self.virtual_size = Size(0, self.row_count())
        self.refresh()

    def on_resize(self) -> None:
        self.reload()

    @property
    def row_width(self) -> int:
        """The width for a row. It always leaves room for a scrollbar, so that rows don't move."""
        return self.size.width - _SCROLLBAR_WIDTH

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        return self.strip(self.row(index) if index < self.row_count() else [])
