"""The form for a game that was played elsewhere, to review it."""

from typing import Any

from app.importing.pasted_share import PastedShare, read_pasted_share
from app.session.history import elsewhere
from app.session.history.queries import Queries
from app.text.games import WORDINGS
from app.text.languages import language_names
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.screens.setup import choice_names, option_label
from app.tui.widgets.form import Field, Form
from core import OPTIONS, Game, Series

_GUESSES = Field(
    "guesses",
    "Guesses",
    about="Type the guesses that you played, in order, and press Enter. No colours are needed.",
)
_SECRET = Field(
    "secret",
    "Secret",
    about="Only if you lost. For several boards, give each one's.",
    blank="the last guess",
)
_DAY = Field(
    "day",
    "Day",
    about="A date such as 2026-01-31, or the puzzle's number: for logging it afterwards.",
    blank="today",
)
_AGAINST = Field(
    "against",
    "Against",
    about="For a duel, type your rival's guesses, in order.",
    blank="nobody",
)
_MY_SECRET = Field("my_secret", "My secret", about="For a duel, type the word that you hid.")
_THEY_OPEN = Field(
    "they_open",
    "They opened",
    [False, True],
    names={False: "no", True: "yes"},
    about="Whether your rival made the first guess.",
)
_GAME = Field("game", "Game", list(Game))
_LANGUAGE = Field("language", "Language")
_OPTIONS_ASKED = ("mode", "boards", "digits", "pegs", "colors", "repeats")


class ReviewForm(FormDialog):
    """A form that takes the guesses of a game played elsewhere, and opens its review."""

    BINDINGS = [key("enter", "review", "Review")]
    heading = "Review a game"

    def __init__(self, game: Game) -> None:
        """Make an empty form, in the mode (such as hard) that was last used here for this game."""
        super().__init__("-options")  # the CSS class of a wide form
        self._setup = self.player.settings.outside_setup(game)
        self._typed = {field.name: "" for field in (_GUESSES, _SECRET, _DAY, _AGAINST, _MY_SECRET)}
        """The text in each of the typed fields, by the field's name."""
        self._they_open = False
        self._queries = Queries(self.player)
        all_field_names = [
            *(field.name for field in (_GUESSES, _SECRET, _DAY, _GAME, _LANGUAGE)),
            *_OPTIONS_ASKED,
            *(field.name for field in (_AGAINST, _MY_SECRET, _THEY_OPEN)),
        ]
        self.form = Form(self._fields, self._choose, all_field_names, typed=self._typed)

    def _fields(self) -> list[Field]:
        """Return the text fields, followed by the fields for the game and for its options."""
        setup = self._setup
        # The example guesses are valid only for the game's standard set-up.
        is_standard_series = Series.of(setup) == Series(setup.game)
        example = WORDINGS[setup.game].example_guesses if is_standard_series else ""
        fields = [_GUESSES._replace(blank=example), _SECRET, _DAY, _GAME._replace(value=setup.game)]
        if setup.has_words:
            names = language_names()
            language = _LANGUAGE._replace(choices=list(names), value=setup.language, names=names)
            fields.append(language)
        offered = OPTIONS[setup.game]
        fields += [self._option_field(name) for name in _OPTIONS_ASKED if name in offered]
        if elsewhere.has_duels(setup.game):
            fields += [_AGAINST, _MY_SECRET, _THEY_OPEN._replace(value=self._they_open)]
        return fields

    def _option_field(self, name: str) -> Field:
        setup = self._setup
        return Field(
            name,
            label=option_label(name, in_digits=setup.digits),
            choices=list(OPTIONS[setup.game][name]),
            value=getattr(setup, name),
            names=choice_names(name),
        )

    def _choose(self, name: str, value: object) -> None:
        """Apply a change to a field: store typed text, or update the game's set-up."""
        if name in self._typed:
            self._typed[name] = str(value)
        elif isinstance(value, Game):  # another game was chosen, so start from its defaults
            self._setup = self.player.settings.outside_setup(value)
        elif name == _THEY_OPEN.name:
            self._they_open = bool(value)
        elif name == _LANGUAGE.name:
            self._setup = self._setup.in_language(str(value))
        else:
            # Set the option, and reset any others that conflict with it.
            option: dict[str, Any] = {name: value}
            self._setup = self._setup.making_room(**option)

    def paste(self, text: str) -> None:
        """Take a share text, or else paste as one line, so that words on separate lines stay so."""
        pasted = read_pasted_share(text, self.player.today)
        if pasted:
            self.app.call_later(self._open_newspaper_form, pasted)
        else:
            super().paste(" ".join(text.split()))

    async def _open_newspaper_form(self, pasted: PastedShare) -> None:
        await self.action_close()
        await self.navigator.action_newspaper(pasted)

    @property
    def _other_side(self) -> elsewhere.OtherSide | None:
        """The rival's side of the game, if the form describes a duel."""
        their_guesses = elsewhere.split(self._typed[_AGAINST.name])
        my_secret = self._typed[_MY_SECRET.name].strip()
        describes_duel = bool(their_guesses or my_secret)
        if not describes_duel or not elsewhere.has_duels(self._setup.game):
            return None
        return elsewhere.OtherSide(my_secret, their_guesses, opens=self._they_open)

    async def action_review(self) -> None:
        """Read the game from the form, and open its review over the form."""
        record = elsewhere.typed_game(
            self.player,
            self._setup,
            guesses=self._typed[_GUESSES.name],
            secrets=self._typed[_SECRET.name],
            day=self._typed[_DAY.name],
            other_side=self._other_side,
        )
        self._queries.check_spelling(record)
        self.player.settings.remember_outside_mode(self._setup)
        self.form.show(problem="")
        await self.navigator.review(record)
