"""A column of choices, changed with the arrow keys or by clicking."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, first_to_fit, paragraph


class Field(NamedTuple):
    name: str
    label: str
    choices: Sequence[Any]
    value: Any
    about: str
    """What the present value means."""


def _spelled(value: Any) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("-", " ")


class Form(Drawing):
    """It asks for its fields at each drawing, so one choice may add, drop or alter others."""

    def __init__(self, fields: Callable[[], list[Field]], choose: Callable[[str, Any], None]):
        super().__init__()
        self._fields, self._choose = fields, choose
        self._selected = 0

    def move(self, rows: int) -> None:
        self._selected = (self._selected + rows) % len(self._fields())
        self.redraw()

    def change(self, steps: int) -> None:
        name, _, choices, value, _ = self._fields()[self._selected]
        self._choose(name, choices[(choices.index(value) + steps) % len(choices)])
        self.redraw()

    def _click(self, row: int, steps: int) -> Callable[[], None]:
        def click() -> None:
            self._selected = row
            self.change(steps)

        return click

    def draw(self, width: int, height: int) -> list[Line]:
        fields = self._fields()
        self._selected = min(self._selected, len(fields) - 1)
        label_width = max(len(field.label) for field in fields) + 2
        spaced = height >= 2 * len(fields) + 2
        lines: list[Line] = []
        for row, field in enumerate(fields):
            selected = row == self._selected
            label = [
                Span("▸ " if selected else "  ", "accent"),
                Span(
                    field.label.ljust(label_width),
                    "strong" if selected else "muted",
                    self._click(row, 0),
                ),
            ]
            lines += [label + self._choices(field, row, width - label_width - 2), *[[]] * spaced]
        about = paragraph(fields[self._selected].about, width, "muted")
        return lines + [[]] * (height - len(lines) - max(len(about), 2)) + about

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
