"""A page of Jotto's aids to deduction."""

from app.text.aids import Aid, AidLine
from app.tui.widgets.canvas.lines import Line, Span, beside, paragraph, stacked
from app.tui.widgets.canvas.long_list import LongList


class AidPanel(LongList):
    def __init__(self) -> None:
        super().__init__(classes="panel side")
        self._aid: Aid | None = None
        self._lines: list[Line] = []

    def show(self, aid: Aid) -> None:
        if aid != self._aid:
            self._aid, self.border_title, self.border_subtitle = aid, aid.title, aid.number
            self.reload()
            self.scroll_home(animate=False, immediate=True)

    def reload(self) -> None:
        if self._aid and (width := self.row_width) > 0:
            findings = self._aid.findings
            margin = max(len(finding.label) for finding in findings) + 2
            rows = [line for finding in findings for line in _finding(finding, margin, width)]
            self._lines = stacked([paragraph(self._aid.warning, width, "alert"), rows])
        super().reload()

    def row_count(self) -> int:
        return len(self._lines)

    def row(self, index: int) -> Line:
        return self._lines[index]


def _finding(finding: AidLine, margin: int, width: int) -> list[Line]:
    text, ink = " ".join(finding.items) or "-", "strong" if finding.certain else "muted"
    label = [[Span(finding.label.ljust(margin), "muted")]] if finding.label else []
    if label and margin <= min(width - 10, 16):
        return beside([label, paragraph(text, width - margin, ink)], 0)
    return label + paragraph(text, width, ink)
