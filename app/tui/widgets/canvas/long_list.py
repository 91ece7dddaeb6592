"""A scrolling list of any length, which draws only the rows in view."""

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from app.tui.widgets.canvas.drawing import Inked
from app.tui.widgets.canvas.lines import Line


class LongList(ScrollView, Inked, can_focus=False):
    def row_count(self) -> int:
        raise NotImplementedError

    def row(self, index: int) -> Line:
        raise NotImplementedError

    def reload(self) -> None:
        """Call when the rows change."""
        self.virtual_size = Size(0, self.row_count())
        self.refresh()

    def on_resize(self) -> None:
        self.reload()

    @property
    def row_width(self) -> int:
        """The scrollbar's column is always left free, so that its coming doesn't move the rows."""
        return self.size.width - 1

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        return self.strip(self.row(index) if index < self.row_count() else [])
