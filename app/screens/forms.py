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
    ]

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def choose(self, name: str, value: Any) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Form(self.fields, self.choose)

    def action_move(self, rows: int) -> None:
        self.query_one(Form).move(rows)

    def action_change(self, steps: int) -> None:
        self.query_one(Form).change(steps)


_SETTINGS = {
    "theme": ("Theme", "High contrast uses orange and blue. Terminal uses your own 16 colours."),
    "marks": ("Marks", "Say it without colour too: [A] is exact, (A) misplaced, and a is a miss."),
    "animations": ("Animations", "Tiles turn over, and a refused guess shakes."),
    "list": ("Candidates", "Keep the list of candidates open. Such rounds count as assisted."),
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
