"""Importing a history: a form, and a preview of what it would store."""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from app.session.history.imports import AmbiguousDates, Import, is_history, undo_import
from app.session.work import HistoryWork
from app.text.imports import Account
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
_ORDERS = {"dmy": "day first", "mdy": "month first"}
_SHOWN = 200  # lines of details

Reader = Callable[[str | None], Import]
"""From the order of its dates."""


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
            self._preview(lambda dates: Import.read(self.player, BytesIO(data), dates))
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
        def read(_: object) -> Iterator[tuple[Import, str | None]]:
            try:
                yield reader(None), None
            except AmbiguousDates:
                yield reader("dmy"), "dmy"

        self.form.show("Reading…")
        self.think(
            "import",
            HistoryWork(read),
            lambda found: self._show(Preview(reader, *found, self._done)),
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
        self, reader: Reader, found: Import, dates: str | None, then: Callable[[str], None]
    ) -> None:
        """`dates` is the order in which they were read, if the player must choose one."""
        super().__init__("-options")
        self._reader, self._found, self._then = reader, found, then
        self._choices = {"sender": next(iter(found.senders), None), "dates": dates}
        self._summary = Static(markup=False, id="summary")
        self._details = Static(markup=False)
        self._ready = False
        self.form = Form(self._fields, self._choose, [field.name for field in self._fields()])
        self.form.display = len(found.senders) > 1 or bool(dates)

    def _fields(self) -> list[Field]:
        senders, (sender, dates) = self._found.senders, self._choices.values()
        names = {name: f"{name} ({games:,})" for name, games in senders.items()}
        whose = Field(
            "sender", "You are", [*senders], sender, "Whose games are yours?", names=names
        )
        order = Field(
            "dates", "Dates", [*_ORDERS], dates, "They can be read two ways.", names=_ORDERS
        )
        # A form needs a field, even while it is hidden.
        return [whose] * (len(senders) > 1) + [order] * bool(dates) or [Field("none", "", [None])]

    def body(self) -> ComposeResult:
        yield self.form
        yield self._summary
        yield VerticalScroll(self._details, id="details", can_focus=False)

    def on_mount(self) -> None:
        self._run(store=False)

    def _choose(self, name: str, value: Any) -> None:
        self._choices[name] = value
        self._run(store=False)

    def _run(self, *, store: bool) -> None:
        sender, dates = self._choices.values()

        def run(_: object) -> Iterator[Account]:
            found = self._reader(dates) if dates else self._found
            yield found.run([sender] if sender else [], store=store)

        self._ready = False
        self._summary.update("Importing…" if store else "Checking…")
        self.think("import", HistoryWork(run), self._finish if store else self._show)

    def _show(self, account: Account) -> None:
        self._ready = True
        self._summary.update(f"{account.summary}.")
        parts = account.glimpse, account.details[:_SHOWN]
        self._details.update("\n\n".join("\n".join(lines) for lines in parts if lines))

    def refuse(self, error: GameError) -> None:
        self._summary.update(sentence(str(error)))
        self._details.update("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.form.display or action not in ("move", "change")

    def action_page(self, pages: int) -> None:
        details = self.query_one("#details")
        details.scroll_relative(y=pages * details.size.height, animate=False)

    def action_store(self) -> None:
        if self._ready:
            self._run(store=True)

    def _finish(self, account: Account) -> None:
        self.app.pop_screen()
        self._then(account.summary)
