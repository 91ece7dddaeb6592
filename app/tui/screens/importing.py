"""Importing a history: a form, and a preview of what it would store."""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from app.importing.imports import (
    NO_ANSWERS,
    Answers,
    Import,
    Question,
    is_history,
    undo_import,
)
from app.importing.summary import ImportSummary
from app.session.work import HistoryWork, Stop
from app.text.position import sentence
from app.tui.screens.confirm import Confirm
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core import GameError

Reader = Callable[[Answers], Import]
"""A function that reads the history, given the player's answers to its questions so far."""

_FILE = Field(
    "file",
    "File",
    about="Give the path of a spreadsheet, a chat's export or your browser's storage, or paste "
    "share texts or rows here. You will see what it holds before anything is stored.",
)
_ABOUT_FIGURES = "Or copy the figures from your statistics there, and press Enter."
_PLAYED = Field("played", "Played", about=_ABOUT_FIGURES)
_WINS = Field("wins", "Wins in 1-6", about=_ABOUT_FIGURES, blank="0 4 31 52 28 9")
_STREAK = Field("streak", "Streak", about=_ABOUT_FIGURES)
_BEST_STREAK = Field("best", "Best streak", about=_ABOUT_FIGURES)
_TEXT_FIELDS = (_FILE, _PLAYED, _WINS, _STREAK, _BEST_STREAK)
_UNDO = Field(
    "undo",
    "Last import",
    choices=["Undo it"],
    value="Undo it",
    about="Enter takes the last import back.",
)

# Each is named after the `Question` that it asks.
_QUESTION_FIELDS = (
    Field("newspaper", "Game", about="Which game are these from?"),
    Field("score", "Figures", about="Are they how many guesses you took?"),
    Field("dates", "Dates", about="They can be read two ways."),
)
_SENDER = Field("sender", "You are", about="Whose games are yours?")
_NO_QUESTION = Field("none", "", [None])  # A form needs a field, even while it is hidden.
_ALL_SENDERS = ""  # No sender has an empty name.
_MOST_DETAIL_LINES = 200


class ImportForm(FormDialog):
    """A form that takes a history as a file's path, a paste or a few figures, or undoes one."""

    BINDINGS = [key("enter", "go_on", "Go on")]
    heading = "Import a Wordle history"

    def __init__(self) -> None:
        super().__init__("-options")
        self._typed = {field.name: "" for field in _TEXT_FIELDS}
        fields = list(_TEXT_FIELDS)
        if self.player.history.can_undo_import:
            fields.append(_UNDO)
        names = [field.name for field in fields]
        self.form = Form(lambda: fields, self._keep_text, names, typed=self._typed)

    def _keep_text(self, name: str, value: str) -> None:
        if name in self._typed:
            self._typed[name] = value

    def paste(self, text: str) -> None:
        """Preview a pasted history at once, and put any other text in the selected field."""
        if is_history(text):
            self._preview(partial(self._read_paste, text))
        else:
            super().paste(text)

    def action_go_on(self) -> None:
        """Ask whether to undo the last import, or else preview the file or the figures."""
        path = self._typed[_FILE.name]
        is_undo_selected = self.form.text_field is None
        if is_undo_selected:
            consequence = "What it added will be removed, unless you have played it since."
            self.app.push_screen(Confirm("Undo the last import", consequence, self._undo))
        elif path.strip():
            self._preview(partial(Import.from_path, self.player, path))
        else:
            self._preview(partial(self._read_figures, dict(self._typed)))

    def _read_paste(self, text: str, answers: Answers) -> Import:
        file = BytesIO(text.encode(errors="replace"))
        return Import.read(self.player, file, answers)

    def _read_figures(self, typed: dict[str, str], answers: Answers) -> Import:
        """Read the figures that were typed into the form, which never raise a question."""
        return Import.from_figures(
            self.player,
            played=typed[_PLAYED.name],
            wins=typed[_WINS.name],
            streak=typed[_STREAK.name],
            best=typed[_BEST_STREAK.name],
        )

    def _preview(self, reader: Reader) -> None:
        """Read a history in the background, and then open its preview."""

        def read(stop: Stop) -> Iterator[Import | Question]:
            try:
                yield reader(NO_ANSWERS)
            except Question as question:
                yield question

        def open_preview(first_reading: Import | Question) -> None:
            self.form.show("")
            self.app.push_screen(Preview(reader, first_reading, self._close_with_news))

        self.form.show("Reading…")
        self.start_work("import", HistoryWork(read), open_preview)

    def refuse(self, error: GameError) -> None:
        self.form.show(sentence(str(error)))

    def _undo(self) -> None:
        self._close_with_news(undo_import(self.player))

    def _close_with_news(self, news: str) -> None:
        self.app.pop_screen()
        self.app.notify(news, markup=False)


class Preview(FormDialog):
    """A dialog that shows what an import would store, and asks whatever the file leaves open.

    `first_reading` is what came of reading the file without any answers, and `on_stored` is
    called with a summary once the import is stored.
    """

    BINDINGS = [
        key("enter", "store", "Import"),
        key("pagedown", "scroll_details(1)"),
        key("pageup", "scroll_details(-1)"),
    ]
    heading = "Import this?"

    def __init__(
        self, reader: Reader, first_reading: Import | Question, on_stored: Callable[[str], None]
    ) -> None:
        super().__init__("-options")
        self._reader = reader
        self._first_reading = first_reading
        self._on_stored = on_stored
        self._import: Import | None = None
        """The history, once it has been read with the present answers."""
        self._questions: dict[str, Question] = {}
        self._answers: dict[str, Any] = {}
        """The fields of `Answers` that have been settled, each of a type of its own."""
        self._sender: str | None = None
        self._is_previewed = False
        """Whether what is on show is what Enter would store."""

        self._summary = Static(markup=False, id="summary")
        self._details = Static(markup=False)
        names = [field.name for field in (*_QUESTION_FIELDS, _SENDER, _NO_QUESTION)]
        self.form = Form(self._fields, self._choose, names)

    def body(self) -> ComposeResult:
        yield self.form
        yield self._summary
        yield VerticalScroll(self._details, id="details", can_focus=False)

    def on_mount(self) -> None:
        if isinstance(self._first_reading, Question):
            self.refuse(self._first_reading)
        else:
            self._take_reading(self._first_reading)

    # The questions

    def _fields(self) -> list[Field]:
        """Return a field for each question that has come up, and one to choose among senders."""
        asked = [field for field in _QUESTION_FIELDS if field.name in self._questions]
        fields = [self._with_answers(field) for field in asked]
        if self._import and len(self._import.senders) > 1:
            fields.append(self._sender_field(self._import))
        return fields or [_NO_QUESTION]

    def _with_answers(self, field: Field) -> Field:
        """Return a question's field, with its possible answers and the one that is chosen."""
        wordings = self._questions[field.name].choices
        answer = self._answers[field.name]
        return field._replace(choices=list(wordings), value=answer, names=wordings)

    def _sender_field(self, reading: Import) -> Field:
        """Return the field that asks which of a chat's senders the player is."""
        names = {sender: f"{sender} ({games:,})" for sender, games in reading.senders.items()}
        names[_ALL_SENDERS] = "all of these"
        return _SENDER._replace(choices=list(names), value=self._sender, names=names)

    def _show_questions(self) -> None:
        """Update the form, which is hidden while there is nothing to ask."""
        self.form.display = self._fields() != [_NO_QUESTION]
        self.form.show()

    def _ask(self, question: Question) -> None:
        """Add a question to the form. If its first choice is an answer, preview what that gives."""
        first_choice = next(iter(question.choices))
        self._questions[question.name] = question
        self._answers[question.name] = first_choice
        self._show_questions()
        if first_choice is not None:
            self._read_again()

    def _choose(self, name: str, value: object) -> None:
        """Take a sender or an answer, and preview again. A new answer needs a new reading."""
        if name == _SENDER.name:
            self._sender = str(value)
        else:
            self._answers[name] = value
            self._import = None
        if self._import:
            self._preview(self._import)
        else:
            self._read_again()

    def refuse(self, error: GameError) -> None:
        """Show an error in place of the preview and, if it is a new question, ask it."""
        self._summary.update(sentence(str(error)))
        self._details.update("")
        if isinstance(error, Question) and error.name not in self._questions:
            self._ask(error)

    # Reading, previewing and storing

    def _read_again(self) -> None:
        """Read the history in the background, with the present answers."""
        answers = Answers(**self._answers)

        def read(stop: Stop) -> Iterator[Import]:
            yield self._reader(answers)

        self._show_busy("Reading…")
        self.start_work("import", HistoryWork(read), self._take_reading)

    def _take_reading(self, reading: Import) -> None:
        """Preview a history that has been read. Its busiest sender is the player by default."""
        self._import = reading
        is_sender_known = self._sender == _ALL_SENDERS or self._sender in reading.senders
        if not is_sender_known:
            self._sender = next(iter(reading.senders), None)
        self._show_questions()
        self._preview(reading)

    def _preview(self, reading: Import) -> None:
        """Work out in the background what would be stored, and then show it."""
        self._show_busy("Checking…")
        self.start_work("import", self._importing(reading, store=False), self._show_preview)

    def action_store(self) -> None:
        """Store the import, provided that the player has seen its preview."""
        if self._is_previewed and self._import:
            self._show_busy("Importing…")
            self.start_work(
                "import", self._importing(self._import, store=True), self._close_as_stored
            )

    def _importing(self, reading: Import, *, store: bool) -> HistoryWork[ImportSummary]:
        """Return the work of storing the chosen sender's games, or of only previewing that."""
        senders = [self._sender] if self._sender else list(reading.senders)

        def run(stop: Stop) -> Iterator[ImportSummary]:
            yield reading.run(senders, store=store)

        return HistoryWork(run)

    def _show_busy(self, text: str) -> None:
        """Say what is being done, and have Enter store nothing meanwhile."""
        self._is_previewed = False
        self._summary.update(text)

    def _show_preview(self, outcome: ImportSummary) -> None:
        """Show what would be stored: a summary, a glimpse of the games, and the details."""
        self._is_previewed = True
        self._summary.update(f"{outcome.summary}.")
        sections = [outcome.sample_lines, outcome.details[:_MOST_DETAIL_LINES]]
        paragraphs = ["\n".join(lines) for lines in sections if lines]
        self._details.update("\n\n".join(paragraphs))

    def _close_as_stored(self, outcome: ImportSummary) -> None:
        self.app.pop_screen()
        self._on_stored(outcome.summary)

    # Other keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is on offer. The form's keys are, only while it has a question."""
        if action in ("move", "change"):
            return self.form.display
        return True

    def action_scroll_details(self, pages: int) -> None:
        details = self.query_one("#details")
        details.scroll_relative(y=pages * details.size.height, animate=False)
