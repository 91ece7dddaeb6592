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
    MultipleChoice,
    Question,
    UnsureColumns,
    looks_like_games,
    undo_import,
)
from app.importing.readers.roles import ChosenRoles, Role, TableTop
from app.importing.summary import ImportSummary
from app.session.work import HistoryWork, Stop
from app.text.position import sentence
from app.tui.screens.confirm import Confirm
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line
from app.tui.widgets.form import Field, Form
from app.tui.widgets.table_top import ROLE_NAMES, draw_table_top
from core import GameError

Reader = Callable[[Answers], Import]
"""A function that parses a history, given the player's answers to any questions about it so far.

It raises a `Question` if the history is still ambiguous, such as in the order of day and month.
"""

_FILE = Field(
    "file",
    "File",
    about="Give the path of a spreadsheet, a chat's export or your browser's storage, or paste "
    "share texts or rows here. You will see what it holds before anything is stored.",
)
_ABOUT_TOTALS = "Or copy the figures from your statistics there, and press Enter."
_PLAYED = Field("played", "Played", about=_ABOUT_TOTALS)
_WINS = Field("wins", "Wins in 1-6", about=_ABOUT_TOTALS, blank="0 4 31 52 28 9")
_STREAK = Field("streak", "Streak", about=_ABOUT_TOTALS)
_BEST_STREAK = Field("best", "Best streak", about=_ABOUT_TOTALS)
_TEXT_FIELDS = (_FILE, _PLAYED, _WINS, _STREAK, _BEST_STREAK)
_UNDO = Field(
    "undo",
    "Last import",
    choices=["Undo it"],
    value="Undo it",
    about="Enter takes the last import back.",
)

_COLUMN = Field("column", "Column", about="Pick a column whose role above is wrong.")
_ROLE = Field("role", "Read as", list(Role), about="What does this column hold?", names=ROLE_NAMES)
# Each is named after the `Question` that it asks.
_QUESTION_FIELDS = (
    Field("is_new_york_times", "Game", about="Which game are these from?"),
    Field("dates", "Dates", about="They can be read two ways."),
)
_SENDER = Field("sender", "You are", about="Whose games are yours?")
_FRIENDS = Field(
    "friends",
    "The others",
    choices=[False, True],
    about="Kept results go into your league of friends, and never count as yours.",
    names={False: "leave out", True: "keep as friends"},
)
_PLACEHOLDER_FIELD = Field("none", "", [None])  # A form needs a field, even while it is hidden.
_ALL_SENDERS = ""  # No sender has an empty name.
_MOST_DETAIL_LINES = 200
_LINES_UNDER_THE_FIELDS = 2  # for the note about the selected field
_CONFIRM_COLUMNS = "Correct the columns, or press Enter if they are right."


class ImportForm(FormDialog):
    """A form for importing games played elsewhere, or for undoing the last import.

    The games can be given as a file's path, as pasted text, or as totals (games played, wins and
    streaks) copied from the other game's statistics.
    """

    BINDINGS = [key("enter", "go_on", "Go on")]
    heading = "Import a Wordle history"

    def __init__(self) -> None:
        """Make the form, with empty text fields, and a field to undo the last import if any."""
        super().__init__("-options")  # the CSS class of a wide form
        self._typed = {field.name: "" for field in _TEXT_FIELDS}
        """The text in each text field, by the field's name."""
        fields = list(_TEXT_FIELDS)
        if self.player.history.can_undo_import:
            fields.append(_UNDO)
        names = [field.name for field in fields]
        self.form = Form(lambda: fields, self._store_text, names, typed=self._typed)

    def _store_text(self, name: str, value: str) -> None:
        """Store a field's new text. The field "undo the last import" has none, and is ignored."""
        is_text_field = name in self._typed
        if is_text_field:
            self._typed[name] = value

    def paste(self, text: str) -> None:
        """Preview a pasted history at once, and put any other text in the selected field."""
        if looks_like_games(text):
            self._preview(partial(self._read_paste, text))
        else:
            super().paste(text)

    def action_go_on(self) -> None:
        """Handle Enter. On the undo field, it offers to undo the last import.

        On any other field, it previews the file if a path is typed, and the typed totals if not.
        """
        path = self._typed[_FILE.name]
        is_undo_selected = self.form.text_field is None  # undo is the one field without text
        if is_undo_selected:
            consequence = "What it added will be removed, unless you have played it since."
            self.app.push_screen(Confirm("Undo the last import", consequence, self._undo))
        elif path.strip():
            self._preview(partial(Import.from_path, self.player, path))
        else:
            self._preview(partial(self._read_totals, dict(self._typed)))

    def _read_paste(self, text: str, answers: Answers) -> Import:
        """Parse pasted text as if it were the contents of a file."""
        file = BytesIO(text.encode(errors="replace"))
        return Import.read(self.player, file, answers)

    def _read_totals(self, typed: dict[str, str], answers: Answers) -> Import:
        """Parse the totals that were typed into the form.

        `answers` is unused, since totals are never ambiguous. It is there to match `Reader`.
        """
        return Import.from_figures(
            self.player,
            played=typed[_PLAYED.name],
            wins=typed[_WINS.name],
            streak=typed[_STREAK.name],
            best=typed[_BEST_STREAK.name],
        )

    def _preview(self, reader: Reader) -> None:
        """Parse a history in the background, and then open the dialog that previews it."""

        def read(stop: Stop) -> Iterator[Import | Question]:
            try:
                yield reader(NO_ANSWERS)
            except Question as question:
                yield question

        def open_preview(first_result: Import | Question) -> None:
            self.form.show("")  # clears "Reading…"
            self.app.push_screen(Preview(reader, first_result, self._close_with_message))

        self.form.show("Reading…")
        self.start_work("import", HistoryWork(read), open_preview)

    def refuse(self, error: GameError) -> None:
        self.form.show(sentence(str(error)))

    def _undo(self) -> None:
        self._close_with_message(undo_import(self.player))

    def _close_with_message(self, message: str) -> None:
        self.app.pop_screen()
        self.app.notify(message, markup=False)


class Preview(FormDialog):
    """A dialog that shows what an import would store, and asks about anything ambiguous in it."""

    BINDINGS = [
        key("enter", "store", "Import"),
        key("pagedown", "scroll_details(1)"),
        key("pageup", "scroll_details(-1)"),
    ]
    heading = "Import this?"

    def __init__(
        self, reader: Reader, first_result: Import | Question, on_stored: Callable[[str], None]
    ) -> None:
        """Make the dialog for the history that `reader` parses.

        `first_result` came of calling `reader` with no answers: the parsed history, or the question
        that it raised. `on_stored` is called with a summary once the import is stored.
        """
        super().__init__("-options")  # the CSS class of a wide form
        self._reader = reader
        self._first_result = first_result
        self._on_stored = on_stored
        self._import: Import | None = None
        """The parsed history, or None until it has been parsed with the current answers."""
        self._questions: dict[str, MultipleChoice] = {}
        """The questions that parsing has raised so far, by name."""
        self._answers: dict[str, Any] = {}
        """The answers chosen so far, as keyword arguments for `Answers`."""
        self._table: TableTop | None = None
        """The first rows of the history's table with its columns' roles, if it is a table."""
        self._column = 0
        """The position of the column whose role the form shows."""
        self._chosen_roles: dict[tuple[str, ...], ChosenRoles] = {}
        """The roles that the player has confirmed or corrected, by the table's headings."""
        self._are_columns_in_doubt = False
        """Whether Enter is to confirm the roles that were guessed."""
        self._sender: str | None = None
        """Whose games to import from a chat: a name, `_ALL_SENDERS`, or None if nobody is named."""
        self._keeps_friends = False
        self._is_previewed = False
        """Whether the preview is up to date, so that Enter may store the import."""

        self._table_drawing = Sketch(self._draw_table, id="table")
        self._summary = Static(markup=False, id="summary")
        self._details = Static(markup=False)
        # The form must know every field that it may show. The placeholder stands in for none.
        possible_fields = (_COLUMN, _ROLE, *_QUESTION_FIELDS, _SENDER, _FRIENDS, _PLACEHOLDER_FIELD)
        self.form = Form(self._fields, self._choose, [field.name for field in possible_fields])

    def body(self) -> ComposeResult:
        yield self._table_drawing
        yield self.form
        yield self._summary
        yield VerticalScroll(self._details, id="details", can_focus=False)

    def on_mount(self) -> None:
        """Preview the parsed history, or ask the question that parsing it raised."""
        if isinstance(self._first_result, Question):
            self._show_problem(self._first_result)
        else:
            self._use_parsed_history(self._first_result)
            if len(self._first_result.senders) > 1:
                self.form.select(_SENDER.name)  # the columns are likely to be right

    # The table

    def _draw_table(self, width: int, height: int) -> list[Line]:
        if self._table is None:
            return []
        return draw_table_top(self._table, self._column, self._pick_column, width)

    def _pick_column(self, position: int) -> None:
        """Make a clicked column the one whose role the arrow keys change."""
        self._column = position
        self._show_questions()
        self.form.select(_ROLE.name)

    def _use_table(self, table: TableTop) -> None:
        self._table = table
        self._column = min(self._column, len(table.columns) - 1)

    def _table_fields(self, table: TableTop) -> list[Field]:
        """Return the field that picks a column, and the one that gives its role."""
        names = {}
        for position, column in enumerate(table.columns):
            names[position] = column.heading or f"column {position + 1}"
        return [
            _COLUMN._replace(choices=list(names), value=self._column, names=names),
            _ROLE._replace(value=table.roles[self._column]),
        ]

    def _read_with_roles(self, table: TableTop) -> None:
        """Take the roles in `table` as the player's answer, and parse again with them."""
        self._table = table
        self._chosen_roles[table.headings] = ChosenRoles(table.roles, headings=table.headings)
        self._read_again()

    # The questions

    def _fields(self) -> list[Field]:
        """Return the fields for a table's columns, and one for each question raised so far.

        If a chat has several people's games, more fields ask which are the player's, and whether
        to keep the rest. A form needs a field, so a placeholder is returned if there is none.
        """
        asked = [field for field in _QUESTION_FIELDS if field.name in self._questions]
        fields = self._table_fields(self._table) if self._table else []
        fields += [self._with_answers(field) for field in asked]
        if self._import and len(self._import.senders) > 1:
            fields.append(self._sender_field(self._import))
            if self._sender != _ALL_SENDERS:
                fields.append(_FRIENDS._replace(value=self._keeps_friends))
        return fields or [_PLACEHOLDER_FIELD]

    def _with_answers(self, field: Field) -> Field:
        """Return a question's field, with its possible answers and the one that is chosen."""
        labels = self._questions[field.name].choices
        answer = self._answers[field.name]
        return field._replace(choices=list(labels), value=answer, names=labels)

    def _sender_field(self, parsed: Import) -> Field:
        """Return the field that asks which of a chat's senders the player is."""
        names = {sender: f"{sender} ({games:,})" for sender, games in parsed.senders.items()}
        names[_ALL_SENDERS] = "all of these"
        return _SENDER._replace(choices=list(names), value=self._sender, names=names)

    def _show_questions(self) -> None:
        """Update the table and the form, which is hidden while there is nothing to ask."""
        self.set_class(self._table is not None, "-with-table")
        self._table_drawing.redraw()
        fields = self._fields()
        self.form.display = fields != [_PLACEHOLDER_FIELD]
        self.form.styles.height = len(fields) + _LINES_UNDER_THE_FIELDS
        self.form.show()

    def _ask(self, question: MultipleChoice) -> None:
        """Add a question to the form with its first choice selected, and parse again with that.

        A first choice of None means "not answered", so parsing then waits for the player.
        """
        first_choice = next(iter(question.choices))
        self._questions[question.name] = question
        self._answers[question.name] = first_choice
        self._show_questions()
        if first_choice is not None:
            self._read_again()

    def _choose(self, name: str, value: Any) -> None:
        """Apply the choice in a field. A new role or answer needs the history parsed again."""
        if name == _COLUMN.name:
            self._column = value
        elif name == _ROLE.name and self._table:
            self._read_with_roles(self._table.with_role(self._column, value))
        elif name == _SENDER.name:
            self._sender = value
        elif name == _FRIENDS.name:
            self._keeps_friends = value
        else:
            self._answers[name] = value
            self._read_again()
        if name in (_SENDER.name, _FRIENDS.name) and self._import:
            self._preview(self._import)
        self._show_questions()

    def refuse(self, error: GameError) -> None:
        """Report an error that an action or background work has raised."""
        self._show_problem(error)

    def _show_problem(self, error: GameError) -> None:
        """Show an error in place of the preview. If it is a new `Question`, add it to the form."""
        self._summary.update(sentence(str(error)))
        self._details.update("")
        if isinstance(error, UnsureColumns):
            self._ask_about_columns(error)
        elif isinstance(error, MultipleChoice) and error.name not in self._questions:
            self._ask(error)

    def _ask_about_columns(self, question: UnsureColumns) -> None:
        """Show a table with the roles that are in doubt, or that can't be right."""
        table = question.table
        self._use_table(table)
        is_guess = table.headings not in self._chosen_roles
        self._are_columns_in_doubt = is_guess and question.has_games
        if self._are_columns_in_doubt:
            self._details.update(_CONFIRM_COLUMNS)
        self._show_questions()

    # Reading, previewing and storing

    def _read_again(self) -> None:
        """Parse the history again in the background, with the current answers."""
        answers = Answers(columns=tuple(self._chosen_roles.values()), **self._answers)
        self._import = None  # what was parsed with the old answers is out of date
        self._are_columns_in_doubt = False

        def read(stop: Stop) -> Iterator[Import]:
            yield self._reader(answers)

        self._show_busy("Reading…")
        self.start_work("import", HistoryWork(read), self._use_parsed_history)

    def _use_parsed_history(self, parsed: Import) -> None:
        """Keep a newly parsed history, and preview it.

        Unless a valid sender is already chosen, the one with the most games is taken as the player.
        """
        self._import = parsed
        if parsed.table and self._table is None:
            self._use_table(parsed.table)
        is_sender_known = self._sender == _ALL_SENDERS or self._sender in parsed.senders
        if not is_sender_known:
            senders = list(parsed.senders)  # the one with the most games is first
            self._sender = senders[0] if senders else None
        self._show_questions()
        self._preview(parsed)

    def _preview(self, parsed: Import) -> None:
        """Work out in the background what would be stored, and then show it."""
        self._show_busy("Checking…")
        self.start_work("import", self._import_work(parsed, store=False), self._show_preview)

    def action_store(self) -> None:
        """Confirm columns that are in doubt, or else store an import that has been previewed."""
        if self._are_columns_in_doubt and self._table:
            self._read_with_roles(self._table)
        elif self._is_previewed and self._import:
            self._show_busy("Importing…")
            self.start_work(
                "import", self._import_work(self._import, store=True), self._close_as_stored
            )

    def _import_work(self, parsed: Import, *, store: bool) -> HistoryWork[ImportSummary]:
        """Return background work that imports the chosen sender's games, and yields a summary.

        If `store` is false, the work is a dry run that stores nothing.
        """
        if self._sender is None or self._sender == _ALL_SENDERS:
            senders = list(parsed.senders)
        else:
            senders = [self._sender]
        keep_friends = self._keeps_friends

        def run(stop: Stop) -> Iterator[ImportSummary]:
            yield parsed.run(senders, store=store, keep_friends=keep_friends)

        return HistoryWork(run)

    def _show_busy(self, text: str) -> None:
        """Show a progress message as the summary, and disable storing until the next preview."""
        self._is_previewed = False
        self._summary.update(text)

    def _show_preview(self, outcome: ImportSummary) -> None:
        """Show what would be stored: a summary, a sample of the games, and the details."""
        self._is_previewed = True
        self._summary.update(f"{outcome.summary}.")
        sections = [outcome.sample_lines, outcome.details[:_MOST_DETAIL_LINES]]
        paragraphs = ["\n".join(lines) for lines in sections if lines]
        self._details.update("\n\n".join(paragraphs))

    def _close_as_stored(self, outcome: ImportSummary) -> None:
        """Close the dialog after a successful import, and pass its summary to `on_stored`."""
        self.app.pop_screen()
        self._on_stored(outcome.summary)

    # Other keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available. The form's keys work only while the form is shown."""
        if action in ("move", "change"):
            return self.form.display
        return True

    def action_scroll_details(self, pages: int) -> None:
        details = self.query_one("#details")
        details.scroll_relative(y=pages * details.size.height, animate=False)
