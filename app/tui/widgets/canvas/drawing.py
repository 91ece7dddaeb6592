"""Widgets drawn line by line. One such widget starts and repaints far faster than one per tile."""

from collections.abc import Callable
from functools import cached_property
from inspect import isawaitable
from itertools import groupby
from operator import attrgetter

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line


def inks_of(widget: Widget) -> Inks:
    """Return the named styles, or inks, of the app that a widget belongs to."""
    inks: Inks = widget.app.inks  # type: ignore[attr-defined]
    return inks


class Inked(Widget):
    """A widget that can convert lines of styled spans into the strips that Textual paints.

    A span names its style, which is called an ink, and the app's `Inks` look that name up.
    """

    ALLOW_SELECT = False

    @property
    def inks(self) -> Inks:
        return inks_of(self)

    @cached_property
    def _base_style(self) -> Style:
        """The widget's own style, to which each span's style is added.

        It is cached because every line needs it, and Textual works it out afresh each time.
        """
        return self.rich_style

    def notify_style_update(self) -> None:
        """Forget the cached style when Textual restyles the widget."""
        super().notify_style_update()
        self.__dict__.pop("_base_style", None)  # this is how a `cached_property` is cleared

    def strip(self, line: Line) -> Strip:
        """Convert a line of spans to a Textual `Strip`, cut or padded to the widget's width."""
        inks = self.inks
        base_style = self._base_style
        visible_spans = (span for span in line if span.text)
        segments = []
        # Neighbouring spans in the same style, or ink, are merged into one segment.
        for ink, spans in groupby(visible_spans, attrgetter("ink")):
            text = "".join([span.text for span in spans])
            segments.append(Segment(text, base_style + inks[ink]))
        width = self.size.width
        return Strip(Segment.adjust_line_length(segments, width, base_style), width)


class Drawing(Inked):
    """A widget that shows the lines that `draw` returns. Call `redraw` when they would change."""

    _lines: list[Line] | None = None
    _drawn_size = Size()

    def draw(self, width: int, height: int) -> list[Line]:
        """Return the lines to show in a space of this size."""
        raise NotImplementedError

    @property
    def lines(self) -> list[Line]:
        """The lines on display. They are cached until `redraw` is called or the size changes."""
        size = self.size
        if self._lines is None or self._drawn_size != size:
            self._lines = self.draw(size.width, size.height)
            self._drawn_size = size
        return self._lines

    def redraw(self) -> None:
        """Call `draw` again and repaint the lines that changed, without a new Textual layout.

        The whole widget is repainted if no lines are cached, or if their number has changed.
        """
        old_lines = self._lines
        self._lines = None
        if old_lines is None:
            self.refresh()
            return
        new_lines = self.lines
        if len(new_lines) != len(old_lines):
            self.refresh()
            return
        width = self.content_region.width
        changed = [
            Region(0, y, width, 1) for y, line in enumerate(new_lines) if line != old_lines[y]
        ]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        lines = self.lines
        return self.strip(lines[y] if y < len(lines) else [])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Return the number of lines drawn at this width, for a widget with `height: auto`."""
        return len(self.draw(width, 0))

    def notify_style_update(self) -> None:
        """Forget the lines when Textual restyles the widget, since a theme can change them."""
        super().notify_style_update()
        self._lines = None

    # Clicks

    def on_click(self, event: events.Click) -> None:
        """Queue a call to `follow_click`, if the span that was clicked has a target."""
        target = self.target_at(event)
        if target is not None:
            # This goes in the app's queue, like a key, so that a click may close this very screen.
            self.app.call_later(self.follow_click, target, event.button)

    def target_at(self, event: events.Click) -> object:
        """Return the `target` of the span under a click, which says what the click should do.

        Return None if there is no span there, or if it isn't clickable.
        """
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.lines):
            return None
        span_end = 0
        for span in self.lines[offset.y]:
            span_end += cell_len(span.text)
            if offset.x < span_end:
                return span.target
        return None

    async def follow_click(self, target: object, button: int) -> None:
        """Carry out a click on a span that has this target.

        A string is the name of a key, and a press of that key is sent to the app. A function is
        called, unless the widget's screen has been closed or covered since the click. The mouse
        `button` is there for subclasses.
        """
        if isinstance(target, str):
            character = target if len(target) == 1 else None
            self.app.post_message(events.Key(target, character))
        elif callable(target) and self.is_attached and self.screen.is_active:
            result = target()
            if isawaitable(result):
                await result


class Sketch(Drawing):
    """A drawing whose lines come from a function `draw(width, height)`, in place of a subclass."""

    def __init__(
        self,
        draw: Callable[[int, int], list[Line]],
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """Make a widget that shows the lines which `draw(width, height)` returns."""
        super().__init__(id=id, classes=classes)
        self._draw_lines = draw

    def draw(self, width: int, height: int) -> list[Line]:
        return self._draw_lines(width, height)
