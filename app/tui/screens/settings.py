"""The form for the player's preferences."""

from typing import NamedTuple

from app.session.settings import SETTINGS, Settings
from app.text import languages
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form


class _Row(NamedTuple):
    """A setting's name, with its label and its explanation in the form."""

    name: str
    label: str
    about: str


_THEME_ROW = _Row(
    Settings.theme.name,
    "Theme",
    "High contrast uses orange and blue. Terminal uses your own 16 colours.",
)
_OTHER_ROWS = (
    _Row(Settings.language.name, "Language", languages.ABOUT),
    _Row(
        Settings.marks.name,
        "Symbols",
        "Say it without colour too: [A] is exact, (A) misplaced, and a is a miss.",
    ),
    _Row(Settings.animations.name, "Animations", "Tiles turn over, and a refused guess shakes."),
    _Row(
        Settings.count.name,
        "Words left",
        "Beside the rows, large in a panel, or off. A daily hides it until you press the comma.",
    ),
    _Row(
        Settings.vocabulary.name,
        "Coach's words",
        "Everyday words cost it a hundredth of a guess. It plays a rarer one if no other is safe.",
    ),
    _Row(
        Settings.clue_warning.name,
        "Clue warning",
        "Ask before a guess that a clue rules out. It counts as help.",
    ),
    _Row(
        Settings.trap_warning.name,
        "Trap warning",
        "Say when look-alikes outnumber your tries. It counts as help.",
    ),
)


class SettingsForm(FormDialog):
    """A form of the settings, each of which takes effect as soon as it is changed."""

    BINDINGS = [key("enter", "close")]
    heading = "Settings"

    def __init__(self) -> None:
        """Make a form with a row for each setting, the theme first."""
        super().__init__("-options")  # the CSS class of a wide form
        names = [row.name for row in (_THEME_ROW, *_OTHER_ROWS)]
        self.form = Form(self._fields, self.navigator.change_setting, names)

    def _fields(self) -> list[Field]:
        other_fields = [self._field_for(row) for row in _OTHER_ROWS]
        return [self._theme_field(), *other_fields]

    def _field_for(self, row: _Row) -> Field:
        """Return the form's field for a setting, with its present value."""
        setting = SETTINGS[row.name]
        return Field(
            row.name,
            row.label,
            choices=setting.choices,
            value=setting.read(self.player.settings),
            about=row.about,
            # This shows the choice "es" as "Spanish". Only the language setting has such choices,
            # so every other setting is unaffected.
            names=languages.language_names(),
        )

    def _theme_field(self) -> Field:
        """Return the field for the theme, which lists our own themes and then Textual's."""
        own_themes = Settings.theme.choices
        chosen = self.player.settings.theme
        if self.navigator.few_colours:
            about = "This terminal shows 16 colours or none, so every theme uses its own palette."
        elif chosen not in own_themes:
            about = "One of Textual's themes."
        else:
            about = _THEME_ROW.about
        # The stored choice is always listed, even if no such theme is available any more.
        themes = [*own_themes, *sorted(self.app.available_themes), chosen]
        distinct_themes = list(dict.fromkeys(themes))
        return self._field_for(_THEME_ROW)._replace(choices=distinct_themes, about=about)
