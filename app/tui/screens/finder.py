"""The word finder: words appear as their description is typed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from textual.app import ComposeResult

from app.session.coach.finder import Finder
from app.session.work import Stop
from app.tui.screens.dialog import FormDialog
from app.tui.screens.page import key, scroll_page
from app.tui.widgets.canvas.lines import Line, Span, gap, shortened, width_of
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.form import Field, Form
from core import GameError
from core.phrases import counted

# Each is named after the part of a `Query` that it takes.
_QUERY_FIELDS = (
    Field("pattern", "Pattern", about="? is any letter, and * any number of them: CR?N? or *TION"),
    Field("including", "With", about="Letters that the word has, anywhere."),
    Field("excluding", "Without", about="Letters that the word hasn't."),
    Field(
        "anagram", "Anagram of", about="All of its letters, in any order; ? for one you don't know."
    ),
)
_ONLY_CANDIDATES = Field(
    "within", "Candidates", (False, True), about="Only the words that fit this round's clues."
)
_FAMILIARITY_WIDTH = 13  # columns, with the gap before the definition


class _WordList(LongList):
    """The words that were found, each with how familiar it is and what it means."""

    def __init__(self, finder: Finder) -> None:
        """Make an empty list of search results. `finder` supplies each word's definition."""
        super().__init__(classes="panel")
        self._finder = finder
        self._words: Sequence[str] = ()
        self._word_width = 0
        """The length of the longest word, to which the others are padded."""

    def show(self, words: Sequence[str]) -> None:
        """Replace the list with these words, and scroll to the top."""
        self._words = words
        self._word_width = max(map(len, words), default=0)
        self.border_title = counted(len(words), "word")
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def row_count(self) -> int:
        return len(self._words)

    def row(self, index: int) -> Line:
        """Draw a word and its familiarity, with as much of its definition as fits."""
        entry = self._finder.entry(self._words[index])
        word = self._finder.rules.capital(entry.word)
        line = [
            Span(word.ljust(self._word_width), "strong"),
            gap(2),
            Span(entry.familiarity.ljust(_FAMILIARITY_WIDTH), "accent"),
        ]
        definition = shortened(entry.definition, self.row_width - width_of(line))
        return [*line, Span(definition, "muted")]


class FinderDialog(FormDialog):
    """A form that describes a word, over a list of the words that fit."""

    BINDINGS = [
        key("enter", "move(1)"),
        key("pageup", "scroll_page('up')"),
        key("pagedown", "scroll_page('down')", "Scroll", key_display="PgUp PgDn"),
    ]
    heading = "Word finder"

    def __init__(self, finder: Finder | None) -> None:
        """Make an empty search form. Without a `finder` for a round, it uses a general one."""
        super().__init__()
        self._finder = finder or Finder(self.player.settings.language)
        self._word_list = _WordList(self._finder)
        self._typed = {field.name: "" for field in _QUERY_FIELDS}
        """The text that has been typed in each search field, by the field's name."""
        self._only_candidates = False
        text_field_names = list(self._typed)
        field_names = [*text_field_names, _ONLY_CANDIDATES.name]
        self.form = Form(self._fields, self._choose, field_names, typed=text_field_names)

    def body(self) -> ComposeResult:
        yield self.form
        yield self._word_list

    def _fields(self) -> list[Field]:
        """Return the search fields and, during a round, a switch to search only its candidates."""
        fields = list(_QUERY_FIELDS)
        if self._finder.board:
            fields.append(_ONLY_CANDIDATES._replace(value=self._only_candidates))
        return fields

    def _choose(self, name: str, value: object) -> None:
        """Store a field's new value, and search again in the background."""
        if name == _ONLY_CANDIDATES.name:
            self._only_candidates = bool(value)
        else:
            self._typed[name] = str(value)
        search = partial(self._search, dict(self._typed), self._only_candidates)
        self.start_work("find", search, self._show_words)

    def _search(
        self, typed_by_field: dict[str, str], only_candidates: bool, stop: Stop
    ) -> Iterator[Sequence[str]]:
        """Yield one result: the list of words that match the text typed in the search fields.

        It is a generator, with an unused `stop`, so that it can run as background work.
        """
        query = self._finder.query(**typed_by_field)
        yield self._finder.search(query, within=only_candidates)

    def _show_words(self, words: Sequence[str]) -> None:
        """List the words that were found. During a round, this may mark it as played with help."""
        self._word_list.show(words)
        self._finder.note_shown(words)

    def refuse(self, error: GameError) -> None:
        """Show why the text in the search fields is invalid, and empty the list of words."""
        super().refuse(error)
        self._word_list.show(())

    def action_scroll_page(self, direction: Literal["up", "down"]) -> None:
        scroll_page(self._word_list, direction)
