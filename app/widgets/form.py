"""A column of choices, changed with the arrow keys or by clicking, and of fields for text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, around, first_to_fit, padded, paragraph

_LONGEST_TEXT = 1000


class Field(NamedTuple):
    name: str
    label: str
    choices: Sequence[Any]
    """With none, the value is typed."""
    value: Any
    about: str = ""
    """What the present value means."""
    blank: str = ""
    """What text that is left empty stands for."""


def _spelled(value: Any) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("-", " ")


class Form(Drawing):
    """It asks for its fields at each drawing, so one choice may add, drop or alter others."""

    problem = ""
    """Shown in place of what the selected field means."""

    def __init__(self, fields: Callable[[], list[Field]], choose: Callable[[str, Any], None]):
        super().__init__()
        self._fields, self._choose = fields, choose
        self._selected = 0

    @property
    def _field(self) -> Field:
        fields = self._fields()
        return fields[min(self._selected, len(fields) - 1)]

    def move(self, rows: int) -> None:
        self._selected = (self._selected + rows) % len(self._fields())
        self.redraw()

    def change(self, steps: int) -> None:
        name, _, choices, value, *_ = self._field
        if choices:
            self._choose(name, choices[(choices.index(value) + steps) % len(choices)])
        self.redraw()

    def retype(self, change: Callable[[str], str]) -> bool:
        """Returns whether the selected field takes text."""
        name, _, choices, value, *_ = self._field
        if not choices:
            self._choose(name, change(value)[:_LONGEST_TEXT])
            self.redraw()
        return not choices

    def _click(self, row: int, steps: int) -> Callable[[], None]:
        def click() -> None:
            self._selected = row
            self.change(steps)

        return click

    def draw(self, width: int, height: int) -> list[Line]:
        fields = self._fields()
        self._selected = min(self._selected, len(fields) - 1)
        label_width = max(len(field.label) for field in fields) + 2
        about = paragraph(self.problem, width, "alert", 4) or paragraph(
            self._field.about, width, "muted"
        )
        room = height - max(len(about), 2)
        spaced = room >= 2 * len(fields)
        lines: list[Line] = []
        for row, field in enumerate(fields):
            selected = row == self._selected
            ink = "strong" if selected else "muted"
            label = Span(field.label.ljust(label_width), ink, self._click(row, 0))
            value = self._choices if field.choices else self._text
            line = [Span("▸ " if selected else "  ", "accent"), label]
            lines += [line + value(field, row, width - label_width - 2), *[[]] * spaced]
        lines = around(lines, self._selected * (1 + spaced), room)
        return lines + [[]] * (room - len(lines)) + about

    def _text(self, field: Field, row: int, width: int) -> Line:
        cursor = "_" * (row == self._selected)
        text = field.value or (f"({field.blank})" if field.blank and not cursor else "")
        line = padded([Span(f" {text[3 - width :]}{cursor}")], width)
        ink = "draft" if cursor else "field"
        return [Span(span.text, ink, self._click(row, 0)) for span in line]

    def _choices(self, field: Field, row: int, width: int) -> Line:
        ink = "selected" if row == self._selected else "chosen"
        chosen, click = field.choices.index(field.value), partial(self._click, row)
        every = [
            Span(
                f" {_spelled(choice)} ", ink if index == chosen else "muted", click(index - chosen)
            )
            for index, choice in enumerate(field.choices)
        ]
        stepper = [Span("‹ ", "muted", click(-1)), every[chosen], Span(" ›", "muted", click(1))]
        return first_to_fit(width, every, stepper)
