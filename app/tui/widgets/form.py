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
    """A one-line text input whose edits stay in order when keys arrive in a burst.

    Its editing keys are priority bindings, and the screen passes typed text to `take` and `paste`,
    so every edit is made from the app's message queue and none from the widget's own.
    """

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
        """Insert a typed character. Return True, which tells the caller that it was accepted."""
        self.paste(character)
        return True

    def paste(self, text: str) -> None:
        """Insert text at the cursor, replacing any selection.

        Unprintable characters are dropped, and so is anything beyond the field's maximum length.
        """
        printable = "".join(filter(str.isprintable, text))
        room = _LONGEST_TEXT - len(self.value)
        self.replace(printable[:room], self.selection.start, self.selection.end)


class Field(NamedTuple):
    """A description of one row of a form, including its current value."""

    name: str
    label: str
    choices: Sequence[Any] = ()
    """The values to choose from. It is empty for a text field, whose text the form stores."""
    value: Any = None
    """The choice that is currently selected."""
    about: str = ""
    """The explanation shown under the form while this field is selected."""
    blank: str = ""
    """The placeholder that a text field shows while it is empty."""
    names: Mapping[Any, str] = MappingProxyType({})
    """The display names of choices. A choice that isn't in here is named after its value."""

    def name_of(self, choice: object) -> str:
        """Return the text to display for one of the field's choices."""
        return self.names.get(choice) or option_text(choice).replace("-", " ")


class Form(Container):
    """A column of labelled fields, with an explanation of the selected field under it.

    The form asks for its fields after each change, so one choice may add, drop or alter others.
    """

    def __init__(
        self,
        fields: Callable[[], list[Field]],
        choose: Callable[[str, Any], None],
        names: Sequence[str],
        typed: Collection[str] = (),
    ) -> None:
        """Make a form whose current rows are returned by calling `fields`.

        Each change is reported by calling `choose(name, value)`, which may refuse it by raising
        `GameError`. `names` lists every field that can ever appear, in display order, and `typed`
        names those that are text fields.
        """
        super().__init__()
        self._get_fields = fields
        self._choose = choose
        self._fields = {field.name: field for field in fields()}
        """The fields that are shown at the moment, by name."""
        self._selected = next(iter(self._fields))
        """The name of the selected field, which is the first to begin with."""
        self._problem = ""
        """Why the latest change was refused, or "" if it wasn't."""
        self._news = ""
        """A message that stands in for the explanation until the next change."""
        self._explanation = Static(markup=False, classes="about")
        self._labels = {name: Sketch(partial(self._draw_label, name)) for name in names}
        self._editors: dict[str, TextField | Sketch] = {}
        """The widget for each field's value: a text box, or a drawing of its choices."""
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
        yield self._explanation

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
        self.select(names[index % len(names)])

    def change(self, steps: int) -> None:
        """Move the selected field's value `steps` choices forward, or back if it is negative.

        The choices wrap round at the ends. A field without choices, or 0 steps, only redraws.
        """
        field = self._fields[self._selected]
        if field.choices and steps:
            index = field.choices.index(field.value) + steps
            self._set_value(field.name, field.choices[index % len(field.choices)])
        else:
            self.show()

    def fill(self, name: str, text: str) -> None:
        """Replace the text of a text field, and put the cursor at its end."""
        editor = self._editors[name]
        assert isinstance(editor, TextField), "only a text field can be filled"
        editor.clear()
        editor.paste(text)

    def on_descendant_focus(self) -> None:
        """Move the selection to a text field when it gets the focus, as it does when clicked."""
        for name in self._fields:
            if self._editors[name] is self.screen.focused and name != self._selected:
                self.select(name)

    def select(self, name: str) -> None:
        """Move the selection to the field with this name, and update the display."""
        self._selected = name
        self.show()

    def _select_and_change(self, name: str, steps: int) -> None:
        """Select the field with this name, and move its value by `steps` choices."""
        self._selected = name
        self.change(steps)

    def _set_value(self, name: str, value: object) -> None:
        """Report a field's new value to the form's owner, and show the reason if it is refused."""
        try:
            self._choose(name, value)
        except GameError as error:
            self.show(problem=str(error))
        else:
            self.show(problem="")

    # Drawing

    def tell(self, news: str) -> None:
        """Show a message that isn't an error in place of the explanation, until the next change."""
        self.show(problem="")
        self._news = news
        self.show()

    def show(self, problem: str | None = None) -> None:
        """Fetch the current fields from the form's owner, and update the display.

        `problem` is an error message to show in place of the selected field's explanation. An empty
        string clears the previous message, and None keeps it.
        """
        self._fields = {field.name: field for field in self._get_fields()}
        if self._selected not in self._fields:
            self._selected = next(iter(self._fields))
        if problem is not None:
            self._problem = problem
            self._news = ""

        for name in self._editors:
            self._update_row(name)
        self.set_class(len(self._fields) > _MOST_SPACED_FIELDS, "-long")
        self._explanation.set_class(bool(self._problem), "-problem")
        self._explanation.update(self._problem or self._news or self._fields[self._selected].about)
        # Only a text field takes the focus. On any other field this is None, which clears it.
        self.screen.set_focus(self.text_field, scroll_visible=False)
        self.call_after_refresh(self._labels[self._selected].scroll_visible, animate=False)

    def _update_row(self, name: str) -> None:
        """Update a field's label and editor, or hide them if it isn't one of the current fields."""
        label = self._labels[name]
        editor = self._editors[name]
        is_visible = name in self._fields
        label.display = is_visible
        editor.display = is_visible
        if not is_visible:
            return
        label.redraw()
        if isinstance(editor, TextField):
            editor.placeholder = self._fields[name].blank
        else:
            editor.redraw()

    def _draw_label(self, name: str, width: int, height: int) -> list[Line]:
        """Draw a field's label, which selects the field when it is clicked.

        A hidden field's label is blank. Every drawing is given its size, but this one needs none.
        """
        is_selected = name == self._selected
        is_visible = name in self._fields
        text = self._fields[name].label if is_visible else ""
        select_field = partial(self.select, name)
        label = Span(text, "strong" if is_selected else "muted", select_field)
        return [[pointer(is_selected), label]]

    def _draw_choices(self, name: str, width: int, height: int) -> list[Line]:
        """Draw all of a field's choices or, if they don't fit, the chosen one between arrows."""
        if name not in self._fields:  # the field is hidden at the moment
            return []
        field = self._fields[name]
        chosen_index = field.choices.index(field.value)
        every_choice = [
            self._choice_span(name, f" {field.name_of(choice)} ", steps=index - chosen_index)
            for index, choice in enumerate(field.choices)
        ]
        back = self._choice_span(name, "‹ ", steps=-1)
        forward = self._choice_span(name, " ›", steps=1)
        return [first_to_fit(width, every_choice, [back, every_choice[chosen_index], forward])]

    def _choice_span(self, name: str, text: str, steps: int) -> Span:
        """Return clickable text that moves the field `name` by `steps` choices.

        With 0 steps the text is the field's current choice, and is highlighted.
        """
        if steps:
            ink = "muted"
        elif name == self._selected:
            ink = "selected"
        else:
            ink = "chosen"
        return Span(text, ink, partial(self._select_and_change, name, steps))
