"""Single lines of text that change often: a screen's title, and its message line."""

from collections.abc import Callable, Sequence
from functools import partial

from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    centred,
    first_to_fit,
    paragraph,
    shortened,
)


def tab_line(names: Sequence[str], selected: int, turn: Callable[[int], None], width: int) -> Line:
    """A row of tabs. A click on one calls `turn` with its distance from the selected one."""
    for letters in (3, 1):
        if sum(len(name) + 2 for name in names) > width:
            names = [name if n == selected else name[:letters] for n, name in enumerate(names)]
    return [
        Span(
            f" {name} ",
            "selected" if index == selected else "muted",
            partial(turn, index - selected),
        )
        for index, name in enumerate(names)
    ]


class TitleBar(Drawing):
    _parts = ("", "", "")

    def show(self, title: str, detail: str = "", status: str = "") -> None:
        self._parts = title, detail, status
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        title, detail, status = self._parts
        detail = shortened(detail, width - len(title) - len(status) - 3)
        left = [Span(title, "accent"), Span(f"  {detail}", "muted")]
        return [first_to_fit(width, apart(left, [Span(status, "muted")], width), left[:1])]


class MessageLine(Drawing):
    text = ""
    _ink = ""

    def show(self, text: str, ink: str = "muted") -> None:
        if (text, ink) != (self.text, self._ink):
            self.text, self._ink = text, ink
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = paragraph(self.text, width, self._ink, most=max(height, 1))
        return [centred(line, width) for line in lines]
