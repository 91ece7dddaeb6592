"""The questions that an ambiguous file raises for the player, and the player's answers."""

from collections.abc import Mapping
from typing import NamedTuple

from app.importing.readers.findings import FoundItem, quoted
from app.importing.readers.roles import ChosenRoles, Role, TableTop
from assets import load_lexicon
from core import GameError
from core.phrases import counted, listed

_MAX_ODD_FRACTION = 0.25
"""The fraction of a file's words that may be unknown or rare before the player is asked.

Some are expected: people make typing mistakes, and 2% of the real answers are rare words.
"""
# These many are always allowed, so that one or two odd words don't reject a short file.
_UNKNOWN_WORDS_ALLOWED = 1
_RARE_WORDS_ALLOWED = 2
_EXAMPLES_SHOWN = 3


class Answers(NamedTuple):
    """The player's answers to questions about an ambiguous file. Each is empty until given."""

    dates: str | None = None
    """The order of day, month and year in a table's dates, such as `dmy`."""
    columns: tuple[ChosenRoles, ...] = ()
    """The roles of the columns, for any of the file's tables."""
    score: str | None = None
    """The heading or the number of the column that has the scores."""
    is_new_york_times: bool | None = None
    """Whether the games are the New York Times's, whatever their words."""

    def roles_for(self, sheet: str, headings: tuple[str, ...]) -> tuple[Role, ...]:
        """Return the roles that were given for a table, or none. Those for its own sheet win.

        A lone `Role.IGNORED` for a sheet stands for all its columns.
        """
        for_sheet = [chosen for chosen in self.columns if sheet and chosen.sheet == sheet]
        for_any_table = [chosen for chosen in self.columns if not chosen.sheet]
        for chosen in reversed(for_any_table + for_sheet):  # a later answer corrects an earlier
            if chosen.sheet and chosen.roles == (Role.IGNORED,):
                return chosen.roles * len(headings)
            if len(chosen.roles) == len(headings) and chosen.headings in ((), headings):
                return chosen.roles
        return ()


NO_ANSWERS = Answers()


class Question(GameError):
    """Raised when a file is ambiguous, and can't be read until the player answers a question.

    The message describes the ambiguity.
    """

    name: str
    """The name of the field of `Answers` in which the answer belongs."""


class MultipleChoice(Question):
    """A question that has a few fixed answers."""

    choices: Mapping[str | bool | None, str]
    """The label for each possible answer. The first is the default in a form."""


class AmbiguousDates(MultipleChoice):
    """Raised when a table's dates could have either the day or the month first."""

    name = "dates"
    choices = {"dmy": "day first", "mdy": "month first"}


class UnsureColumns(Question):
    """Raised when a table's columns may not hold what they are taken to, or don't make games."""

    name = "columns"

    def __init__(self, reason: str, table: TableTop, *, has_games: bool) -> None:
        """Make the question. `has_games` is false for a table that is likelier to be of none."""
        super().__init__(reason)
        self.table = table
        self.has_games = has_games


class ForeignWords(MultipleChoice):
    """Raised when a file's words or title suggest a game other than the New York Times's Wordle."""

    name = "is_new_york_times"
    choices = {None: "another game", True: "New York Times"}


def require_tables_for_roles(answers: Answers, items: list[FoundItem]) -> None:
    """Raise `GameError` if the player gave roles that fit none of the tables that were read."""
    tables = [item.content for item in items if isinstance(item.content, TableTop)]
    for roles, sheet, _headings in answers.columns:
        widths = {len(table.columns) for table in tables if sheet in ("", table.sheet)}
        ignores_its_table = set(roles) == {Role.IGNORED}
        if len(roles) in widths or ignores_its_table:
            continue
        message = f"it has no table of {counted(len(roles), 'column')}"
        if sheet:
            message += f" in a sheet called {quoted(sheet)}"
        if widths:
            message += f", only of {listed(sorted(widths))}"
        raise GameError(message)


def reject_foreign_words(words: list[str], answers: Answers, *, may_be_rare: bool = False) -> None:
    """Raise `ForeignWords` if too many of these aren't everyday English words of five letters.

    Such words suggest that a file is from another game. With `may_be_rare`, any word in the
    dictionary is accepted. Nothing is checked if the player has confirmed in `answers` that the
    games are the New York Times's.
    """
    if answers.is_new_york_times or not words:
        return
    lexicon = load_lexicon()
    distinct = list(dict.fromkeys(word.lower() for word in words))
    unknown = [word for word in distinct if word not in lexicon]
    # Many foreign words are also rare English ones, such as "playa".
    rare = [] if may_be_rare else [word for word in distinct if word not in lexicon.everyday]

    # A few odd words are tolerated: a fraction of them all, or a fixed number in a short list.
    odd_words_allowed = _MAX_ODD_FRACTION * len(distinct)
    all_unknown = len(unknown) == len(distinct)  # this counts even in a list of one word
    many_unknown = len(unknown) > max(odd_words_allowed, _UNKNOWN_WORDS_ALLOWED)
    many_rare = len(rare) > max(odd_words_allowed, _RARE_WORDS_ALLOWED)
    if all_unknown or many_unknown or many_rare:
        odd_words = unknown if unknown else rare
        examples = listed([quoted(word) for word in odd_words[:_EXAMPLES_SHOWN]])
        raise ForeignWords(
            "it seems to be from another game: "
            f"the New York Times's Wordle doesn't set words like {examples}"
        )
