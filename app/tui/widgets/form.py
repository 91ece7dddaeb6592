"""A column of choices, changed with the arrow keys or by clicking, and of fields for text."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static

from app.text.figures import spelled
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit
from core import GameError

_LONGEST_TEXT = 1000
_FEW = 8  # fields; more have no room for a blank line between them


class TextField(Input, inherit_bindings=False):
    """Textual's, but edited from the app's own queue, so that a burst of keys stays in order."""

    BINDINGS = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.action not in ("submit", "copy")
    ]

    def __init__(self, changed: Callable[[str], None]) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self._changed, self.cursor_blink = changed, False

    def watch_value(self, value: str) -> None:
        self._changed(value)

    def take(self, character: str) -> bool:
        self.paste(character)
        return True

    def paste(self, text: str) -> None:
        text = "".join(filter(str.isprintable, text))
        self.replace(text[: _LONGEST_TEXT - len(self.value)], *self.selection)


class Field(NamedTuple):
    name: str
    label: str
    choices: Sequence[Any] = ()
    """With none, the value is typed, and the form keeps it."""
    value: Any = None
    about: str = ""
    """What the present value means."""
    blank: str = ""
    """What text that is left empty stands for."""
    names: Mapping[Any, str] = MappingProxyType({})
    """For the choices that don't name themselves."""


class Form(Container):
    """It asks for its fields after each change, so one choice may add, drop or alter others."""

    def __init__(
        self,
        fields: Callable[[], list[Field]],
        choose: Callable[[str, Any], None],
        names: Sequence[str],
        typed: Collection[str] = (),
    ) -> None:
        """`names` has every field that there may be, in order, and `typed` those for text."""
        super().__init__()
        self._ask, self._choose = fields, choose
        self._fields = {field.name: field for field in fields()}
        self._selected = next(iter(self._fields))
        self._problem = ""
        self._about = Static(markup=False, classes="about")
        self._labels = {name: Sketch(partial(self._draw_label, name)) for name in names}
        self._values = {
            name: TextField(partial(self._set, name))
            if name in typed
            else Sketch(partial(self._draw_choices, name))
            for name in names
        }

    def compose(self) -> ComposeResult:
        rows = zip(self._labels.values(), self._values.values(), strict=True)
        yield VerticalScroll(*(widget for row in rows for widget in row), can_focus=False)
        yield self._about

    def on_mount(self) -> None:
        self.show()

    @property
    def text_field(self) -> TextField | None:
        """The selected field, if it takes text."""
        value = self._values[self._selected]
        return value if isinstance(value, TextField) else None

    def move(self, rows: int) -> None:
        names = list(self._fields)
        self._selected = names[(names.index(self._selected) + rows) % len(names)]
        self.show()

    def change(self, steps: int, name: str = "") -> None:
        self._selected = name = name or self._selected
        field = self._fields[name]
        if field.choices and steps:
            place = field.choices.index(field.value) + steps
            self._set(name, field.choices[place % len(field.choices)])
        else:
            self.show()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for name in self._fields:
            if self._values[name] is self.screen.focused and name != self._selected:
                self.change(0, name)

    def _set(self, name: str, value: Any) -> None:
        try:
            self._choose(name, value)
        except GameError as error:
            self.show(str(error))
        else:
            self.show("")

    def show(self, problem: str | None = None) -> None:
        """A problem stands in place of what the selected field means, until the next change."""
        self._fields = fields = {field.name: field for field in self._ask()}
        if self._selected not in fields:
            self._selected = next(iter(fields))
        self._problem = self._problem if problem is None else problem
        for name, value in self._values.items():
            self._labels[name].display = value.display = name in fields
            if name in fields:
                self._labels[name].redraw()
                if isinstance(value, TextField):
                    value.placeholder = fields[name].blank
                else:
                    value.redraw()
        self.set_class(len(fields) > _FEW, "-long")
        self._about.set_class(bool(self._problem), "-problem")
        self._about.update(self._problem or fields[self._selected].about)
        self.screen.set_focus(self.text_field, scroll_visible=False)
        self.call_after_refresh(self._labels[self._selected].scroll_visible, animate=False)

    def _draw_label(self, name: str, width: int, height: int) -> list[Line]:
        marker, ink = ("▸ ", "strong") if name == self._selected else ("  ", "muted")
        label = self._fields[name].label if name in self._fields else ""
        return [[Span(marker, "accent"), Span(label, ink, partial(self.change, 0, name))]]

    def _draw_choices(self, name: str, width: int, height: int) -> list[Line]:
        if name not in self._fields:
            return []
        field, ink = self._fields[name], "selected" if name == self._selected else "chosen"
        chosen = field.choices.index(field.value)

        def step(text: str, steps: int) -> Span:
            return Span(text, "muted" if steps else ink, partial(self.change, steps, name))

        labels = (
            field.names.get(choice) or spelled(choice).replace("-", " ") for choice in field.choices
        )
        every = [step(f" {label} ", index - chosen) for index, label in enumerate(labels)]
        return [first_to_fit(width, every, [step("‹ ", -1), every[chosen], step(" ›", 1)])]
