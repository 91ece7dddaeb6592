"""A column of choices, changed with the arrow keys or by clicking, and of fields for text."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static

from app.text.figures import option_text
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, pointer
from core import GameError

_LONGEST_TEXT = 1000  # characters in a text field; the rest of a paste is dropped
_MOST_SPACED_FIELDS = 8  # more have no room for a blank line between them


class TextField(Input, inherit_bindings=False):
    """A line of text, edited from the app's own queue so that a burst of keys stays in order."""

    BINDINGS = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.action not in ("submit", "copy")
    ]

    def __init__(self, changed: Callable[[str], None]) -> None:
        """Make an empty field, which calls `changed` with its text after each edit."""
        super().__init__(compact=True, select_on_focus=False)
        self._changed = changed
        self.cursor_blink = False

    def watch_value(self, value: str) -> None:
        self._changed(value)

    def take(self, character: str) -> bool:
        """Type a character, and return True, since every character is meant for a text field."""
        self.paste(character)
        return True

    def paste(self, text: str) -> None:
        """Put the printable part of a text in place of the selection, as far as there is room."""
        printable = "".join(filter(str.isprintable, text))
        room = _LONGEST_TEXT - len(self.value)
        self.replace(printable[:room], self.selection.start, self.selection.end)


class Field(NamedTuple):
    """One row of a form, as it stands at present."""

    name: str
    label: str
    choices: Sequence[Any] = ()
    """The values to choose from. With none, the value is typed, and the form keeps it."""
    value: Any = None
    """The choice that is made at present."""
    about: str = ""
    """What the present value means."""
    blank: str = ""
    """What text that is left empty stands for."""
    names: Mapping[Any, str] = MappingProxyType({})
    """The words for those choices that don't name themselves."""

    def name_of(self, choice: object) -> str:
        """Return the words that one of the field's choices is shown as."""
        return self.names.get(choice) or option_text(choice).replace("-", " ")


class Form(Container):
    """Rows of labelled fields, over a note on the selected one.

    The form asks for its fields after each change, so one choice may add, drop or alter others.
    """

    def __init__(
        self,
        fields: Callable[[], list[Field]],
        choose: Callable[[str, Any], None],
        names: Sequence[str],
        typed: Collection[str] = (),
    ) -> None:
        """Make a form that gets its rows from `fields`, and reports each change to `choose`.

        `names` has every field that there may be, in order, and `typed` has those that take text.
        """
        super().__init__()
        self._get_fields = fields
        self._choose = choose
        self._fields = {field.name: field for field in fields()}
        self._selected = next(iter(self._fields))
        self._problem = ""
        self._note = Static(markup=False, classes="about")
        self._labels = {name: Sketch(partial(self._draw_label, name)) for name in names}
        self._editors: dict[str, TextField | Sketch] = {}
        for name in names:
            if name in typed:
                self._editors[name] = TextField(partial(self._set_value, name))
            else:
                self._editors[name] = Sketch(partial(self._draw_choices, name))

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            for name, label in self._labels.items():
                yield label
                yield self._editors[name]
        yield self._note

    def on_mount(self) -> None:
        self.show()

    @property
    def text_field(self) -> TextField | None:
        """The selected field's editor if it takes text, and otherwise None."""
        editor = self._editors[self._selected]
        return editor if isinstance(editor, TextField) else None

    # Changes

    def move(self, rows: int) -> None:
        """Move the selection down by some rows, or up if negative, wrapping round at the ends."""
        names = list(self._fields)
        index = names.index(self._selected) + rows
        self._select(names[index % len(names)])

    def change(self, steps: int, name: str = "") -> None:
        """Step through the choices of the selected field, after selecting `name` if it is given."""
        if name:
            self._selected = name
        field = self._fields[self._selected]
        if field.choices and steps:
            index = field.choices.index(field.value) + steps
            self._set_value(field.name, field.choices[index % len(field.choices)])
        else:
            self.show()

    def on_descendant_focus(self) -> None:
        """Select a text field that has been given the focus, as it is by a click."""
        for name in self._fields:
            if self._editors[name] is self.screen.focused and name != self._selected:
                self._select(name)

    def _select(self, name: str) -> None:
        self._selected = name
        self.show()

    def _set_value(self, name: str, value: object) -> None:
        """Report a field's new value to the form's owner, and show the reason if it is refused."""
        try:
            self._choose(name, value)
        except GameError as error:
            self.show(problem=str(error))
        else:
            self.show(problem="")

    # Drawing

    def show(self, problem: str | None = None) -> None:
        """Ask for the fields again, and show them.

        A `problem` takes the place of the note until the next change. None leaves it as it is.
        """
        self._fields = {field.name: field for field in self._get_fields()}
        if self._selected not in self._fields:
            self._selected = next(iter(self._fields))
        if problem is not None:
            self._problem = problem

        for name in self._editors:
            self._show_row(name)
        self.set_class(len(self._fields) > _MOST_SPACED_FIELDS, "-long")
        self._note.set_class(bool(self._problem), "-problem")
        self._note.update(self._problem or self._fields[self._selected].about)
        self.screen.set_focus(self.text_field, scroll_visible=False)
        self.call_after_refresh(self._labels[self._selected].scroll_visible, animate=False)

    def _show_row(self, name: str) -> None:
        """Bring a field's label and editor up to date, or hide them if it isn't asked for now."""
        label = self._labels[name]
        editor = self._editors[name]
        is_asked = name in self._fields
        label.display = is_asked
        editor.display = is_asked
        if not is_asked:
            return
        label.redraw()
        if isinstance(editor, TextField):
            editor.placeholder = self._fields[name].blank
        else:
            editor.redraw()

    def _draw_label(self, name: str, width: int, height: int) -> list[Line]:
        """Draw a field's label, which selects the field when it is clicked."""
        is_selected = name == self._selected
        text = self._fields[name].label if name in self._fields else ""
        label = Span(text, "strong" if is_selected else "muted", partial(self.change, 0, name))
        return [[pointer(is_selected), label]]

    def _draw_choices(self, name: str, width: int, height: int) -> list[Line]:
        """Draw all of a field's choices or, if they don't fit, the chosen one between arrows."""
        if name not in self._fields:
            return []
        field = self._fields[name]
        chosen = field.choices.index(field.value)
        every_choice = [
            self._choice_span(name, f" {field.name_of(choice)} ", steps=index - chosen)
            for index, choice in enumerate(field.choices)
        ]
        back = self._choice_span(name, "‹ ", steps=-1)
        forward = self._choice_span(name, " ›", steps=1)
        return [first_to_fit(width, every_choice, [back, every_choice[chosen], forward])]

    def _choice_span(self, name: str, text: str, steps: int) -> Span:
        """Return a span that steps a field on when clicked. At 0 steps it is the present choice."""
        if steps:
            ink = "muted"
        elif name == self._selected:
            ink = "selected"
        else:
            ink = "chosen"
        return Span(text, ink, partial(self.change, steps, name))
