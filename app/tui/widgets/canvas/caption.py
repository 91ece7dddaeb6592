"""Single lines of text that change often: a row of tabs, a screen's title and its message line."""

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

_ABBREVIATION_LENGTHS = (
    3,
    1,
)  # letters that a tab's name is cut to, in the order that they are tried
_TAB_PADDING = 2  # a space on each side of the name
_TITLE_GAPS = 3  # two spaces before the detail, and at least one after it


def tab_line(
    names: Sequence[str], selected: int, move_by: Callable[[int], object], width: int
) -> Line:
    """Return a row of clickable tabs, in which the one at index `selected` is highlighted.

    A click on a tab calls `move_by` with its offset from the selected tab, such as -1 for the tab
    just to the left.
    """
    line = []
    for index, label in enumerate(_tab_labels(names, selected, width)):
        ink = "selected" if index == selected else "muted"
        line.append(Span(f" {label} ", ink, partial(move_by, index - selected)))
    return line


def _tab_labels(names: Sequence[str], selected: int, width: int) -> Sequence[str]:
    """Return the tabs' names, with all but the selected one abbreviated if they don't fit."""
    labels = list(names)
    for letter_count in _ABBREVIATION_LENGTHS:
        if sum(len(label) + _TAB_PADDING for label in labels) <= width:
            break
        labels = [name[:letter_count] for name in names]
        labels[selected] = names[selected]
    return labels


class TitleBar(Drawing):
    """A screen's top line, with a title and a detail at the left and a status at the right."""

    _title = ""
    _detail = ""
    _status = ""

    def show(self, title: str, detail: str = "", status: str = "") -> None:
        """Display a title with a muted `detail` after it, and a `status` at the right."""
        self._title = title
        self._detail = detail
        self._status = status
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the bar, shortening the detail to fit. If that fails, draw only the title."""
        detail_width = width - len(self._title) - len(self._status) - _TITLE_GAPS
        title = Span(self._title, "accent")
        detail = Span(f"  {shortened(self._detail, detail_width)}", "muted")
        status = Span(self._status, "muted")
        whole = apart(left=[title, detail], right=[status], width=width)
        return [first_to_fit(width, whole, [title])]


class MessageLine(Drawing):
    """A centred message, such as an instruction or the reason for a refusal."""

    text = ""
    _ink = ""

    def show(self, text: str, ink: str = "muted") -> None:
        """Display a message in the style named `ink`, unless it is already displayed so."""
        if text == self.text and ink == self._ink:
            return
        self.text = text
        self._ink = ink
        self.redraw()

    def has_room_for(self, text: str) -> bool:
        """Whether a message would be displayed whole."""
        width, height = self.size
        return len(paragraph(text, width)) <= height

    def draw(self, width: int, height: int) -> list[Line]:
        lines = paragraph(self.text, width, self._ink, most_lines=max(height, 1))
        return [centred(line, width) for line in lines]
