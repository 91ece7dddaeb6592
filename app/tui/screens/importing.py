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
from app.session.work import HistoryWork
from app.text.position import sentence
from app.tui.screens.confirm import Confirm
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.form import Field, Form
from core import GameError

_FIGURES = "Or copy the figures from your statistics there, and press Enter."
_FIELDS = (
    Field(
        "file",
        "File",
        about="Give the path of a spreadsheet, a chat's export or your browser's storage, or paste "
        "share texts or rows here. You will see what it holds before anything is stored.",
    ),
    Field("played", "Played", about=_FIGURES),
    Field("wins", "Wins in 1-6", about=_FIGURES, blank="0 4 31 52 28 9"),
    Field("streak", "Streak", about=_FIGURES),
    Field("best", "Best streak", about=_FIGURES),
)
_UNDO = Field("undo", "Last import", ["Undo it"], "Undo it", "Enter takes the last import back.")
_QUESTIONS = {
    "newspaper": Field("newspaper", "Game", about="Which game are these from?"),
    "score": Field("score", "Figures", about="Are they how many guesses you took?"),
    "dates": Field("dates", "Dates", about="They can be read two ways."),
}
_NO_QUESTION = Field("none", "", [None])  # A form needs a field, even while it is hidden.
_ALL_MINE = ""  # No sender has an empty name.
_SHOWN = 200  # lines of details

Reader = Callable[[Answers], Import]


class ImportForm(FormDialog):
    BINDINGS = [key("enter", "preview", "Go on")]
    heading = "Import a Wordle history"

    def __init__(self) -> None:
        super().__init__("-options")
        self._typed = dict.fromkeys((field.name for field in _FIELDS), "")
        fields = [*_FIELDS, _UNDO] if self.player.history.can_undo_import else [*_FIELDS]
        self.form = Form(lambda: fields, self._type, [f.name for f in fields], self._typed)

    def _type(self, name: str, value: str) -> None:
        if name in self._typed:
            self._typed[name] = value

    def paste(self, text: str) -> None:
        if is_history(text):
            data = text.encode(errors="replace")
            self._preview(lambda answers: Import.read(self.player, BytesIO(data), answers))
        else:
            super().paste(text)

    def action_preview(self) -> None:
        file, *figures = self._typed.values()
        if not self.form.text_field:
            consequence = "What it added will be removed, unless you have played it since."
            self.app.push_screen(Confirm("Undo the last import", consequence, self._undo))
        elif file.strip():
            self._preview(partial(Import.from_path, self.player, file))
        else:
            self._preview(lambda _: Import.from_figures(self.player, *figures))

    def _preview(self, reader: Reader) -> None:
        def read(_: object) -> Iterator[Import | Question]:
            try:
                yield reader(NO_ANSWERS)
            except Question as question:
                yield question

        self.form.show("Reading…")
        self.think(
            "import",
            HistoryWork(read),
            lambda found: self._show(Preview(reader, found, self._done)),
        )

    def _show(self, preview: "Preview") -> None:
        self.form.show("")
        self.app.push_screen(preview)

    def refuse(self, error: GameError) -> None:
        self.form.show(sentence(str(error)))

    def _undo(self) -> None:
        self._done(undo_import(self.player))

    def _done(self, news: str) -> None:
        self.app.pop_screen()
        self.app.notify(news, markup=False)


class Preview(FormDialog):
    BINDINGS = [
        key("enter", "store", "Import"),
        key("pagedown", "page(1)"),
        key("pageup", "page(-1)"),
    ]
    heading = "Import this?"

    def __init__(
        self, reader: Reader, first: Import | Question, then: Callable[[str], None]
    ) -> None:
        """`first` is what came of reading the file without any answers."""
        super().__init__("-options")
        self._reader = reader
        self._first = first
        self._then = then
        self._found: Import | None = None
        self._questions: dict[str, Question] = {}
        self._answers: dict[str, Any] = {}
        self._sender: str | None = None
        self._summary = Static(markup=False, id="summary")
        self._details = Static(markup=False)
        self._ready = False
        self.form = Form(self._fields, self._choose, [*_QUESTIONS, "sender", _NO_QUESTION.name])

    def _fields(self) -> list[Field]:
        fields = []
        for name, field in _QUESTIONS.items():
            if question := self._questions.get(name):
                choices = question.choices
                answer = self._answers[name]
                fields.append(field._replace(choices=[*choices], value=answer, names=choices))
        senders = self._found.senders if self._found else {}
        if len(senders) > 1:
            names = {name: f"{name} ({games:,})" for name, games in senders.items()}
            names[_ALL_MINE] = "all of these"
            about = "Whose games are yours?"
            fields.append(Field("sender", "You are", [*names], self._sender, about, names=names))
        return fields or [_NO_QUESTION]

    def body(self) -> ComposeResult:
        yield self.form
        yield self._summary
        yield VerticalScroll(self._details, id="details", can_focus=False)

    def on_mount(self) -> None:
        if isinstance(self._first, Question):
            self.refuse(self._first)
        else:
            self._take(self._first)

    def _show_fields(self) -> None:
        self.form.display = self._fields() != [_NO_QUESTION]
        self.form.show()

    def _choose(self, name: str, value: Any) -> None:
        if name == "sender":
            self._sender = value
        else:
            self._answers[name] = value
            self._found = None
        if self._found:
            self._run(self._found, store=False)
        else:
            self._read()

    def _read(self) -> None:
        answers = Answers(**self._answers)

        def read(_: object) -> Iterator[Import]:
            yield self._reader(answers)

        self._ready = False
        self._summary.update("Reading…")
        self.think("import", HistoryWork(read), self._take)

    def _take(self, found: Import) -> None:
        self._found = found
        if self._sender not in (*found.senders, _ALL_MINE):
            self._sender = next(iter(found.senders), None)
        self._show_fields()
        self._run(found, store=False)

    def _ask(self, question: Question) -> None:
        """Adds a field for it. If the first choice is an answer, shows what that would give."""
        first_choice = next(iter(question.choices))
        self._questions[question.name] = question
        self._answers[question.name] = first_choice
        self._show_fields()
        if first_choice is not None:
            self._read()

    def _run(self, found: Import, *, store: bool) -> None:
        senders = [self._sender] if self._sender else [*found.senders]

        def run(_: object) -> Iterator[ImportSummary]:
            yield found.run(senders, store=store)

        self._ready = False
        self._summary.update("Importing…" if store else "Checking…")
        self.think("import", HistoryWork(run), self._finish if store else self._show)

    def _show(self, account: ImportSummary) -> None:
        self._ready = True
        self._summary.update(f"{account.summary}.")
        parts = account.glimpse, account.details[:_SHOWN]
        self._details.update("\n\n".join("\n".join(lines) for lines in parts if lines))

    def refuse(self, error: GameError) -> None:
        self._summary.update(sentence(str(error)))
        self._details.update("")
        if isinstance(error, Question) and error.name not in self._questions:
            self._ask(error)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.form.display or action not in ("move", "change")

    def action_page(self, pages: int) -> None:
        details = self.query_one("#details")
        details.scroll_relative(y=pages * details.size.height, animate=False)

    def action_store(self) -> None:
        if self._ready and self._found:
            self._run(self._found, store=True)

    def _finish(self, account: ImportSummary) -> None:
        self.app.pop_screen()
        self._then(account.summary)
