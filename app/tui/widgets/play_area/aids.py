"""The panel that shows a page of aids to deduction."""

from app.text.aids import Aid, AidLine
from app.tui.widgets.canvas.lines import Line, Span, beside, paragraph, stacked
from app.tui.widgets.canvas.long_list import LongList

_LABEL_GAP = 2
# A deduction stands beside its label only within these limits, and otherwise under it.
_WIDEST_LABEL_COLUMN = 16
_NARROWEST_TEXT_COLUMN = 10


class AidPanel(LongList):
    """A scrolling page of deductions from the clues and from the player's letter notes."""

    def __init__(self) -> None:
        """Make an empty side panel for an aid, which is a page of deductions from the clues."""
        super().__init__(classes="panel side")
        self._aid: Aid | None = None
        self._lines: list[Line] = []
        """The aid as it was last drawn, wrapped to the panel's width."""

    def show(self, aid: Aid) -> None:
        """Display a page of deductions and scroll to its top, unless it is already displayed."""
        if aid == self._aid:
            return
        self._aid = aid
        self.border_title = aid.title
        self.border_subtitle = aid.number  # the page's number, such as "1 of 3"
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def reload(self) -> None:
        """Wrap the page to the panel's present width, and paint it again."""
        if self._aid and self.row_width > 0:
            self._lines = _draw_aid(self._aid, self.row_width)
        super().reload()

    def row_count(self) -> int:
        return len(self._lines)

    def row(self, index: int) -> Line:
        return self._lines[index]


def _draw_aid(aid: Aid, width: int) -> list[Line]:
    """Draw a page of deductions as labelled lists, under the page's warning if it has one."""
    label_width = max(len(deduction.label) for deduction in aid.findings) + _LABEL_GAP
    lines = []
    for deduction in aid.findings:
        lines += _draw_deduction(deduction, label_width, width)
    return stacked([paragraph(aid.warning, width, "alert"), lines])


def _draw_deduction(deduction: AidLine, label_width: int, width: int) -> list[Line]:
    """Draw one deduction, which is a label and a list of letters or words.

    The list goes beside the label or, if the label takes too much of the width, under it.
    """
    text = " ".join(deduction.items) if deduction.items else "-"
    ink = "strong" if deduction.certain else "muted"
    if not deduction.label:
        return paragraph(text, width, ink)
    label = [Span(deduction.label.ljust(label_width), "muted")]
    text_width = width - label_width
    if label_width <= _WIDEST_LABEL_COLUMN and text_width >= _NARROWEST_TEXT_COLUMN:
        return beside([[label], paragraph(text, text_width, ink)], spacing=0)
    return [label, *paragraph(text, width, ink)]
