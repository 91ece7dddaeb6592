"""Widgets drawn line by line. One such widget starts and repaints far faster than one per tile."""

from collections.abc import Callable
from functools import cached_property
from inspect import isawaitable
from itertools import groupby
from operator import attrgetter
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from app.tui.internals import repaint
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line


def inks_of(widget: Widget) -> Inks:
    inks: Inks = widget.app.inks  # type: ignore[attr-defined]
    return inks


class Inked(Widget):
    """Turns lines into the strips that Textual paints."""

    ALLOW_SELECT = False

    @property
    def inks(self) -> Inks:
        return inks_of(self)

    @cached_property
    def _base(self) -> Style:
        return self.rich_style

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("_base", None)

    def strip(self, line: Line) -> Strip:
        inks, base, width = self.inks, self._base, self.size.width
        runs = groupby((span for span in line if span.text), attrgetter("ink"))
        segments = [Segment("".join([s.text for s in run]), base + inks[ink]) for ink, run in runs]
        return Strip(Segment.adjust_line_length(segments, width, base), width)


class Drawing(Inked):
    """Subclasses say what to `draw`, and call `redraw` when that changes."""

    _lines: list[Line] | None = None
    _drawn_for = Size()

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    async def clicked(self, target: Any, button: int) -> None:
        """A span's target is a key to press, or a function to call."""
        if isinstance(target, str):
            self.app.post_message(events.Key(target, target if len(target) == 1 else None))
        elif self.is_attached and self.screen.is_active and isawaitable(result := target()):
            await result

    @property
    def lines(self) -> list[Line]:
        size = self.size
        if self._lines is None or self._drawn_for != size:
            self._lines, self._drawn_for = self.draw(*size), size
        return self._lines

    def redraw(self) -> None:
        """Repaint only the lines that changed, without a new layout."""
        before, self._lines = self._lines, None
        if before is None or len(before) != len(after := self.lines):
            self.refresh()
            return
        if changed := [y for y, line in enumerate(after) if line != before[y]]:
            repaint(self, changed)

    def render_line(self, y: int) -> Strip:
        lines = self.lines
        return self.strip(lines[y] if y < len(lines) else [])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines = None

    def target_at(self, event: events.Click) -> Any:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.lines):
            return None
        x = offset.x
        for span in self.lines[offset.y]:
            if (x := x - cell_len(span.text)) < 0:
                return span.target
        return None

    def on_click(self, event: events.Click) -> None:
        if (target := self.target_at(event)) is not None:
            # In the app's queue, like a key, so that a click may close this very screen.
            self.app.call_later(self.clicked, target, event.button)


class Sketch(Drawing):
    """A drawing that is only a function of its size."""

    def __init__(self, draw: Callable[[int, int], list[Line]], **options: Any) -> None:
        super().__init__(**options)
        self._sketch = draw

    def draw(self, width: int, height: int) -> list[Line]:
        return self._sketch(width, height)
