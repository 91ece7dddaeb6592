"""The word finder: words appear as their description is typed."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult

from app.session.coach.finder import Finder
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key
from app.tui.widgets.canvas.lines import Line, Span, gap, shortened
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.form import Field, Form
from core import GameError
from core.phrases import counted

_FIELDS = {
    "pattern": ("Pattern", "? is any letter, and * any number of them: CR?N? or *TION"),
    "including": ("With", "Letters that the word has, anywhere."),
    "excluding": ("Without", "Letters that the word hasn't."),
    "anagram": ("Anagram of", "All of its letters, in any order; ? for one you don't know."),
}


class _Words(LongList):
    words: Sequence[str] = ()
    longest = 0
    finder: Finder

    def show(self, words: Sequence[str]) -> None:
        self.words, self.longest = words, max(map(len, words), default=0)
        self.border_title = counted(len(words), "word")
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def row_count(self) -> int:
        return len(self.words)

    def row(self, index: int) -> Line:
        entry = self.finder.entry(self.words[index])
        head = [Span(self.finder.rules.capital(entry.word).ljust(self.longest), "strong"), gap(2)]
        familiarity = entry.familiarity.ljust(13)
        meaning = shortened(entry.definition, self.row_width - self.longest - 2 - len(familiarity))
        return [*head, Span(familiarity, "accent"), Span(meaning, "muted")]


class FinderDialog(FormDialog):
    BINDINGS = [
        key("enter", "move(1)"),
        key("pageup", "page('up')"),
        key("pagedown", "page('down')", "Scroll", key_display="PgUp PgDn"),
    ]
    heading = "Word finder"

    def __init__(self, finder: Finder | None) -> None:
        super().__init__()
        finder = finder or Finder(self.player.settings.language)
        self._finder, self._words = finder, _Words(classes="panel")
        self._words.finder = finder
        self._values: dict[str, Any] = dict.fromkeys(_FIELDS, "") | {"within": False}
        self.form = Form(self._fields, self._choose, list(self._values), _FIELDS)

    def body(self) -> ComposeResult:
        yield from (self.form, self._words)

    def _fields(self) -> list[Field]:
        fields = [Field(name, label, about=about) for name, (label, about) in _FIELDS.items()]
        about = "Only the words that fit this round's clues."
        within = Field("within", "Candidates", (False, True), self._values["within"], about)
        return [*fields, within] if self._finder.board else fields

    def _choose(self, name: str, value: Any) -> None:
        self._values[name] = value
        *parts, within = self._values.values()
        self.think(
            "find",
            lambda _: [self._finder.search(self._finder.query(*parts), within=within)],
            self._show,
        )

    def _show(self, words: Sequence[str]) -> None:
        self._words.show(words)
        self._finder.seen(words)

    def refuse(self, error: GameError) -> None:
        super().refuse(error)
        self._words.show(())

    def action_page(self, way: str) -> None:
        getattr(self._words, f"scroll_page_{way}")(animate=False)
