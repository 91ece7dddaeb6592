"""The form that logs a day's game of the New York Times's Wordle, and opens its review."""

from textual.app import ComposeResult

from app.importing.pasted_share import PastedShare, read_pasted_share
from app.session.coach.review import Review
from app.session.history.elsewhere import read_day
from app.session.history.newspaper_log import (
    AnswerWanted,
    Logged,
    NewspaperLog,
    TypedGame,
    puzzle_name,
    split_guesses,
)
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import Page, key
from app.tui.screens.review import ReviewScreen
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.form import Field, Form
from app.tui.widgets.shared_squares import shared_squares
from core import OPTIONS, Mode, Record
from core.history.newspaper import GAME, TRIES, Result

_GUESSES = Field(
    "guesses",
    "Guesses",
    about="Type all your guesses in order, and press Enter. Or paste the share text first.",
    blank="adieu story clunk plumb",
)
_SHARED_GUESSES = _GUESSES._replace(
    about="Type the words of these rows, and press Enter.", blank=""
)
_ANSWER = Field("answer", "Answer", about="Only if you lost.", blank="the last guess")
_MODE = Field("mode", "Mode", list(OPTIONS[GAME]["mode"]), about="It is remembered for tomorrow.")
_DAY = Field("day", "Day", about="A date such as 2026-01-31, or a puzzle's number.", blank="today")


class NewspaperForm(FormDialog):
    """A form that takes the guesses of a newspaper game. It stays open under the game's review."""

    BINDINGS = [key("enter", "log", "Log and review")]
    heading = f"The newspaper's {GAME.title()}"
    game = GAME

    def __init__(self, pasted: PastedShare | None = None) -> None:
        """Make a form for a pasted share text, or else for today's game."""
        super().__init__("-options")  # the CSS class of a wide form
        self._pasted = pasted
        self._newspaper = NewspaperLog(self.player)
        self._opened_on = self.player.today
        """The day that an empty date stands for, even if midnight passes during the typing."""
        self._mode = self._newspaper.usual_mode
        self._shared: Result | None = None
        """The score and squares that the words must fit, if those are known."""
        self._typed = {field.name: "" for field in (_GUESSES, _ANSWER, _DAY)}
        self._squares = Sketch(self._draw_squares, id="squares")
        names = [field.name for field in (_GUESSES, _ANSWER, _MODE, _DAY)]
        self.form = Form(self._fields, self._choose, names, typed=self._typed)

    def body(self) -> ComposeResult:
        yield self._squares
        yield self.form

    async def begin(self) -> None:
        """Fill in what is known of the game. If it is logged already, go on to its review."""
        if self._pasted:
            self._take_share(self._pasted)
            return
        logged = self._newspaper.stored_game(self._opened_on)
        if logged:
            self._fill_in(logged)
            await self._open_review(Logged(logged, is_new=False))
        elif imported := self._newspaper.stored_result(self._opened_on):
            self._take_share(PastedShare(imported, guesses=()))

    # The fields

    def _fields(self) -> list[Field]:
        """Return the fields. The answer is among them only if the game may be lost."""
        fields = [_SHARED_GUESSES if self._shared else _GUESSES]
        if self._shared:
            may_be_lost = not self._shared.won
        else:
            may_be_lost = len(split_guesses(self._typed[_GUESSES.name])) >= TRIES
        if may_be_lost or self._typed[_ANSWER.name]:
            fields.append(_ANSWER._replace(blank="") if self._shared else _ANSWER)
        fields.append(_MODE._replace(value=self._mode))
        if not self._shared:
            fields.append(_DAY)
        return fields

    def _choose(self, name: str, value: object) -> None:
        if isinstance(value, Mode):
            self._mode = value
        else:
            self._typed[name] = str(value)
            self._squares.redraw()

    def _fill_in(self, record: Record) -> None:
        """Put a logged game in the fields, where it can be corrected."""
        self._mode = record.setup.mode
        self.form.fill(_GUESSES.name, " ".join(record.guesses))
        self.form.fill(_ANSWER.name, "" if record.won else record.secrets[0])

    # A share text

    def paste(self, text: str) -> None:
        """Take a share text, or else paste as one line, so that words on separate lines stay so."""
        pasted = read_pasted_share(text, self.player.today)
        if pasted:
            self._take_share(pasted)
        else:
            super().paste(" ".join(text.split()))

    def _take_share(self, pasted: PastedShare) -> None:
        """Show a share's squares, and take the day and the mode from it."""
        result = pasted.result
        self._shared = result
        self._mode = result.setup.mode
        self.query_one("#dialog").border_title = f"{puzzle_name(result.day)}  {result.result}"
        self.set_class(bool(result.replies), "-with-squares")
        logged = self._newspaper.stored_game(result.day)
        if pasted.guesses:
            self.form.fill(_GUESSES.name, " ".join(pasted.guesses))
        elif logged and Result.of(logged).agrees(result):
            self._fill_in(logged)
        self.form.select(_GUESSES.name)
        self._squares.redraw()

    def _draw_squares(self, width: int, height: int) -> list[Line]:
        if self._shared is None:
            return []
        typed = self._typed[_GUESSES.name]
        return shared_squares(self._shared, typed, self.inks, width, height)

    # Logging

    async def action_log(self) -> None:
        """Log the game and open its review, or else say what is wrong or doubtful."""
        shared = self._shared
        game = TypedGame(
            day=shared.day if shared else read_day(self._typed[_DAY.name], self._opened_on),
            mode=self._mode,
            guesses=self._typed[_GUESSES.name],
            answer=self._typed[_ANSWER.name],
            shared=shared,
        )
        try:
            logged = self._newspaper.log(game)
        except AnswerWanted:
            self.form.select(_ANSWER.name)
            raise
        await self._open_review(logged)

    async def _open_review(self, logged: Logged) -> None:
        """Open a game's review over the form, and say what became of the game."""
        self.form.select(_GUESSES.name)
        self.form.tell(f"{logged.message}. To correct it, change it and press Enter.")
        review = Review(self.player, logged.record)
        await self.app.push_screen(LoggedGameReview(review, self._newspaper, self.form))
        undoing = "\nPress - to undo" if self._newspaper.can_undo else ""
        self.app.clear_notifications()
        self.notify(logged.message + undoing, markup=False)


class LoggedGameReview(ReviewScreen):
    """The review of a game that has just been logged, with a key that undoes the logging."""

    BINDINGS = [key("minus", "undo", "Undo", key_display="-")]

    def __init__(self, review: Review, newspaper: NewspaperLog, form: Form) -> None:
        """Make the review. `form` is the one under it, to which undoing returns."""
        super().__init__(review)
        self._newspaper = newspaper
        self._form = form

    @property
    def kind(self) -> type[Page]:
        return ReviewScreen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo":
            return self._newspaper.can_undo
        return super().check_action(action, parameters)

    async def action_undo(self) -> None:
        message = self._newspaper.undo()
        self.app.clear_notifications()
        await self.app.pop_screen()
        self._form.tell(f"{message}.")
