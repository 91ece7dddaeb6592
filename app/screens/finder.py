"""The word finder: words appear as their description is typed."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult

from app.finding import Entry, find
from app.screens.forms import FormDialog
from app.screens.page import key
from app.widgets.form import Field
from app.widgets.lines import Line, Span, gap, shortened
from app.widgets.long_list import LongList
from app.wording import counted
from core import Board, GameError, capital
from core.coach import Query

_FIELDS = {
    "pattern": ("Pattern", "? is any letter, and * any number of them: CR?N? or *TION"),
    "including": ("With", "Letters that the word has, anywhere."),
    "excluding": ("Without", "Letters that the word hasn't."),
    "anagram": ("Anagram of", "All of its letters, in any order; ? for one you don't know."),
}


class _Words(LongList):
    words: Sequence[str] = ()
    longest = 0

    def show(self, words: Sequence[str]) -> None:
        self.words, self.longest = words, max(map(len, words), default=0)
        self.border_title = counted(len(words), "word")
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def row_count(self) -> int:
        return len(self.words)

    def row(self, index: int) -> Line:
        entry = Entry.of(self.words[index])
        head = [Span(capital(entry.word).ljust(self.longest), "strong"), gap(2)]
        familiarity = entry.familiarity.ljust(13)
        meaning = shortened(entry.definition, self.row_width - self.longest - 2 - len(familiarity))
        return [*head, Span(familiarity, "accent"), Span(meaning, "muted")]


class Finder(FormDialog):
    BINDINGS = [
        key("enter", "move(1)"),
        key("pageup", "leaf('up')"),
        key("pagedown", "leaf('down')", "Scroll", key_display="PgUp PgDn"),
    ]
    heading = "Word finder"

    def __init__(self, board: Board | None, used: Callable[[], None] | None) -> None:
        """With a board, it can search just its candidates. `used` hears when it shows any word."""
        super().__init__()
        self._board, self._used = board, used
        self._values: dict[str, Any] = dict.fromkeys(_FIELDS, "")
        self._within = False
        self._words = _Words(classes="panel")

    def body(self) -> ComposeResult:
        yield self.form
        yield self._words

    def fields(self) -> list[Field]:
        fields = [
            Field(n, label, (), self._values[n], about) for n, (label, about) in _FIELDS.items()
        ]
        about = "Only the words that fit this round's clues."
        return fields + [Field("within", "Candidates", (False, True), self._within, about)] * bool(
            self._board
        )

    def choose(self, name: str, value: Any) -> None:
        if name == "within":
            self._within = value
        else:
            self._values[name] = capital(value.strip())
        values, within = dict(self._values), self._board if self._within else None

        def search() -> Sequence[str] | GameError:
            try:
                return find(Query(**values), within) if within or any(values.values()) else ()
            except GameError as error:
                return error

        self.think("find", lambda stop: [search()], self._show)

    def _show(self, found: Sequence[str] | GameError) -> None:
        self.form.problem = str(found) if isinstance(found, GameError) else ""
        self.form.redraw()
        words = () if isinstance(found, GameError) else found
        self._words.show(words)
        if words and self._used:
            self._used()

    def action_leaf(self, way: str) -> None:
        getattr(self._words, f"scroll_page_{way}")(animate=False)
