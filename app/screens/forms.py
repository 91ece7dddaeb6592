"""Dialogs that are a column of choices, and the first of them: the settings."""

from typing import Any

from textual.app import ComposeResult

from app.screens.dialog import Dialog
from app.screens.page import key
from app.storage.settings import CHOICES
from app.widgets.form import Field, Form


class FormDialog(Dialog):
    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "Choose", key_display="↑↓"),
        key("left", "change(-1)"),
        key("right,space", "change(1)", "Change", key_display="←→"),
        key("backspace,ctrl+h,delete", "erase"),
        key("ctrl+u", "clear"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.form = Form(self.fields, self.choose)

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def choose(self, name: str, value: Any) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.form

    def type(self, character: str) -> bool:
        return self.form.retype(lambda text: text + character)

    def paste(self, text: str) -> None:
        self.form.retype(lambda typed: typed + "".join(filter(str.isprintable, text)))

    def action_clear(self) -> None:
        self.form.retype(lambda text: "")

    def action_erase(self) -> None:
        self.form.retype(lambda text: text[:-1])

    def action_move(self, rows: int) -> None:
        self.form.move(rows)

    def action_change(self, steps: int) -> None:
        self.form.change(steps)


_SETTINGS = {
    "theme": ("Theme", "High contrast uses orange and blue. Terminal uses your own 16 colours."),
    "marks": (
        "Symbols",
        "Say it without colour too: [A] is exact, (A) misplaced, and a is a miss.",
    ),
    "animations": ("Animations", "Tiles turn over, and a refused guess shakes."),
    "clue-warning": (
        "Clue warning",
        "Ask before a guess that a clue rules out. It counts as help.",
    ),
    "trap-warning": (
        "Trap warning",
        "Say when look-alike words outnumber your tries. It counts as help.",
    ),
}


class SettingsForm(FormDialog):
    BINDINGS = [key("enter", "close")]
    heading = "Settings"

    def fields(self) -> list[Field]:
        fields = {
            name: Field(name, label, CHOICES[name], self.games.settings[name], about)
            for name, (label, about) in _SETTINGS.items()
        }
        if self.games.few_colours:
            about = "This terminal shows 16 colours or none, so every theme uses its own palette."
            fields["theme"] = fields["theme"]._replace(about=about)
        return list(fields.values())

    def choose(self, name: str, value: Any) -> None:
        self.games.change_setting(name, value)
