"""The player's preferences."""

from app.session.settings import SETTINGS
from app.text import languages
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form

_SETTINGS = {
    "theme": ("Theme", "High contrast uses orange and blue. Terminal uses your own 16 colours."),
    "language": ("Language", languages.ABOUT),
    "marks": (
        "Symbols",
        "Say it without colour too: [A] is exact, (A) misplaced, and a is a miss.",
    ),
    "animations": ("Animations", "Tiles turn over, and a refused guess shakes."),
    "count": (
        "Words left",
        "Beside the rows, large in a panel, or off. A daily hides it until you press the comma.",
    ),
    "vocabulary": (
        "Coach's words",
        "Everyday words cost it a hundredth of a guess. It plays a rarer one if no other is safe.",
    ),
    "clue-warning": (
        "Clue warning",
        "Ask before a guess that a clue rules out. It counts as help.",
    ),
    "trap-warning": (
        "Trap warning",
        "Say when look-alikes outnumber your tries. It counts as help.",
    ),
}


class SettingsForm(FormDialog):
    BINDINGS = [key("enter", "close")]
    heading = "Settings"

    def __init__(self) -> None:
        super().__init__("-options")
        self.form = Form(self._fields, self.host.change_setting, list(_SETTINGS))

    def _fields(self) -> list[Field]:
        names = languages.language_names()
        fields = []
        for name, (label, about) in _SETTINGS.items():
            setting = SETTINGS[name]
            value = setting.read(self.player.settings)
            fields.append(Field(name, label, setting.choices, value, about, names=names))
        theme, *others = fields
        themes = dict.fromkeys([*theme.choices, *sorted(self.app.available_themes), theme.value])
        if self.host.few_colours:
            about = "This terminal shows 16 colours or none, so every theme uses its own palette."
            theme = theme._replace(about=about)
        elif theme.value not in theme.choices:
            theme = theme._replace(about="One of Textual's themes.")
        return [theme._replace(choices=list(themes)), *others]
