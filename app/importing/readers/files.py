"""Reading a file to import, by detecting its format from its contents and not from its name."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice

from app.importing.readers import recaps, unreadable, workbooks, zip_files
from app.importing.readers.chats import read_chat
from app.importing.readers.discord_csv import is_discord_csv, read_discord_csv
from app.importing.readers.findings import (
    FoundItem,
    OldEncoding,
    Remark,
    Skipped,
    WordGame,
    in_order_of_sending,
)
from app.importing.readers.json_files import is_json, read_json
from app.importing.readers.line_chats import is_line_chat, read_line_chat
from app.importing.readers.members import Members
from app.importing.readers.notes import is_notes, read_notes
from app.importing.readers.questions import (
    NO_ANSWERS,
    Answers,
    ForeignWords,
    Question,
    UnsureColumns,
    reject_foreign_words,
    require_tables_for_roles,
)
from app.importing.readers.shares import last_line
from app.importing.readers.sheet_sizes import SheetSizes
from app.importing.readers.tables import read_rows, read_table
from app.importing.readers.telegram_pages import is_telegram_page, read_telegram_page
from app.words.textfile import decode
from core import GameError
from core.games.squares import HEADING

MOST_FINDINGS = 500_000

_WHOLE_FILE = ""  # the place of an item that is about no particular line
_NO_GAMES = Remark("no games were found")
_ATTACHED_WORKBOOK = Remark("a workbook that was sent in a chat isn't read: give it by itself")
_PDF_AND_RTF_SIGNATURES = b"%PDF-", b"{\\rtf"

_ENDS_INSIDE_A_CELL = re.compile(
    r"""
    (?: \t | [,;] | \| [ ]?     # a separator comes last
      | [,;\t] [ ]? " [^"]*     # a quoted cell is still open
      | ^ " [^"]*               # the line's first cell is quoted, and still open
    ) $
    """,
    re.VERBOSE,
)
_BEGINS_ANOTHER_CELL = re.compile(r"\t|[,;]\S")
_HEADINGS_SAMPLED = 20
_CHARACTERS_BEFORE_A_HEADING = 200


class _NoGames(GameError):
    """Raised for a text file in which no game was found. The message gives the likeliest reason."""

    def __init__(self, text: str) -> None:
        """Make the error for a file with this text, in which no game was found."""
        cause = unreadable.why_no_games(text)  # None if nothing in the text resembles a game
        super().__init__(cause or unreadable.NOTHING_FOUND)
        is_blank = not text.strip()
        self.may_hide_games = cause is not None and not is_blank
        """Whether the text seems to have games, in a layout that can't be read."""


def read_file(data: bytes, today: date, answers: Answers = NO_ANSWERS) -> list[FoundItem]:
    """Return the games, totals and notes that are found in the bytes of a file.

    Raise `GameError` if the file can't be read or has no games. If it is only ambiguous, the error
    is a `Question`, and the caller can try again with the player's response in `answers`.
    """
    zip_files.require_small(len(data))
    if data.startswith(_PDF_AND_RTF_SIGNATURES):
        raise GameError("it's a PDF or RTF document: save it as plain text")

    reader = _FileReader(today, answers)
    # Reading one more than the limit shows whether the file exceeds it.
    items = list(islice(reader.read(data), MOST_FINDINGS + 1))
    if len(items) > MOST_FINDINGS:
        raise GameError(f"it's too big: a file may have {MOST_FINDINGS:,} games")
    if all(item.is_note for item in items):
        raise GameError(unreadable.NOTHING_FOUND)

    require_tables_for_roles(answers, items)
    if reader.members.has_list:  # it is Slack's zip, in which most files are about other things
        items = [item for item in items if item.content != _NO_GAMES]
    items = reader.members.with_names(items)
    items = recaps.without_repeated_games(items)
    items = in_order_of_sending(items)

    # Secrets that aren't everyday English suggest another game, which raises a `Question`.
    secrets = [item.content.secret for item in items if isinstance(item.content, WordGame)]
    reject_foreign_words(secrets, answers)
    return items


class _FileReader:
    """A reader for one file, and for the files or sheets in it."""

    def __init__(self, today: date, answers: Answers) -> None:
        self._today = today
        self._answers = answers
        self._sheet_sizes = SheetSizes()
        self.members = Members()

    def read(self, data: bytes) -> Iterator[FoundItem]:
        if workbooks.is_workbook(data):
            return self._read_workbook(data)
        if zip_files.is_zip(data):
            return self._read_zip(data)
        return self._read_text_file(data)

    def _read_zip(self, data: bytes) -> Iterator[FoundItem]:
        """Yield what is in a zip's files, and the reason for each file that gives nothing."""
        is_chat = zip_files.has_exported_chat(data)
        for name, contents in zip_files.unpack(data):
            if contents is None:
                yield FoundItem(name, _why_not_opened(name))
            else:
                yield from _items_of_part(name, self._read_zipped_file(contents, is_chat))

    def _read_zipped_file(self, data: bytes, is_in_a_chat: bool) -> Iterator[FoundItem]:
        if not workbooks.is_workbook(data):
            yield from self._read_text_file(data)
        elif is_in_a_chat:
            yield FoundItem(_WHOLE_FILE, _ATTACHED_WORKBOOK)
        else:
            yield from self._read_workbook(data)

    def _read_workbook(self, data: bytes) -> Iterator[FoundItem]:
        """Yield what is in each sheet. A sheet without games is only remarked on."""
        loaded = workbooks.load_sheets(data, self._sheet_sizes)
        sheets = [sheet for sheet in loaded if any(map(any, sheet.rows))]
        if not sheets:
            raise _NoGames("")
        if len(sheets) == 1:
            yield from read_rows(sheets[0].rows, self._today, self._answers)
            return

        items: list[FoundItem] = []
        errors: dict[str, GameError] = {}
        for name, rows in sheets:
            try:
                in_sheet = list(read_rows(rows, self._today, self._answers, name))
            except GameError as error:
                if _is_worth_asking(error):
                    raise _named(name, error) from None
                errors[name] = error
                in_sheet = [FoundItem(_WHOLE_FILE, Remark(f"this sheet isn't read: {error}"))]
            else:
                if all(item.is_note for item in in_sheet):
                    in_sheet.append(FoundItem(_WHOLE_FILE, _NO_GAMES))
            items += [_placed_in(name, item) for item in in_sheet]
        if errors and all(item.is_note for item in items):
            first_name = next(iter(errors))
            raise _named(first_name, errors[first_name])
        yield from items

    def _read_text_file(self, data: bytes) -> Iterator[FoundItem]:
        """Decode a text file, and yield its items, followed by any note on its encoding.

        Raise `GameError` if it has no games.
        """
        text, old_encoding = decode(data)
        has_games = False
        for item in self._read_text(text):
            has_games = has_games or not item.is_note
            yield item
        if not has_games:
            raise _NoGames(text)
        if old_encoding:
            yield FoundItem(_WHOLE_FILE, OldEncoding(old_encoding))

    def _read_text(self, text: str) -> Iterator[FoundItem]:
        """Read a text with the reader for its kind. A text of no other kind is a table."""
        today = self._today
        answers = self._answers
        if is_json(text):
            return read_json(text, today, answers, self.members)
        if is_telegram_page(text):
            return read_telegram_page(text)
        if unreadable.is_web_page(text):
            raise GameError(unreadable.WEB_PAGE)
        text = text.replace("\N{NO-BREAK SPACE}", " ")
        if is_discord_csv(text):
            return read_discord_csv(text, today, answers, self.members)
        if is_line_chat(text) and HEADING.search(text):
            return read_line_chat(text)
        if is_notes(text):
            return read_notes(text, today, answers)
        if recaps.has_recap(text) or _is_chat(text):
            return chain(read_chat(text), recaps.read_recaps_in_text(text, today, answers))
        return read_table(text, today, answers)


def _is_chat(text: str) -> bool:
    """Whether a text is a chat log with shared Wordle results, rather than a table.

    Both can have headings such as `Wordle 1,234 4/6`. In a chat, most are outside any cell.
    """
    headings = list(islice(HEADING.finditer(text), _HEADINGS_SAMPLED))
    outside_cells = [heading for heading in headings if not _is_in_a_cell(heading, text)]
    return len(outside_cells) > len(headings) / 2


def _is_in_a_cell(heading: re.Match[str], text: str) -> bool:
    """Whether a match of a heading such as `Wordle 1,234 4/6` seems to be in a CSV or table cell.

    It is if a cell separator or an unclosed quotation mark precedes it, or a separator follows it.
    """
    start = max(heading.start() - _CHARACTERS_BEFORE_A_HEADING, 0)
    before = last_line(text[start : heading.start()])
    if _ENDS_INSIDE_A_CELL.search(before):
        return True
    return bool(_BEGINS_ANOTHER_CELL.match(text, heading.end()))


def _items_of_part(name: str, items: Iterator[FoundItem]) -> Iterator[FoundItem]:
    """Yield the items of one file from a zip, with the file's name added to their places.

    If the file can't be read, yield an item with the reason, so that the rest of the zip is still
    imported. Only a `Question` for the player is raised, with the file's name in its message.
    """
    try:
        for item in items:
            yield _placed_in(name, item)
    except Question as question:
        if isinstance(question, UnsureColumns) and not question.has_games:
            yield FoundItem(name, Skipped(str(question)))
        else:
            raise _named(name, question) from None
    except _NoGames as error:
        yield FoundItem(name, Skipped(str(error)) if error.may_hide_games else _NO_GAMES)
    except GameError as error:
        yield FoundItem(name, Skipped(str(error)))


def _is_worth_asking(error: GameError) -> bool:
    """Whether one sheet's error is a question that should hold up a whole workbook.

    It isn't if the sheet seems to have sums or another game.
    """
    if isinstance(error, UnsureColumns):
        return error.has_games
    return isinstance(error, Question) and not isinstance(error, ForeignWords)


def _placed_in(name: str, item: FoundItem) -> FoundItem:
    """Return an item with the name of its file or sheet before its place."""
    return item._replace(place=f"{name}, {item.place}" if item.place else name)


def _named(name: str, error: GameError) -> GameError:
    """Put the name of a file or sheet before an error's message, and return the error."""
    error.args = (f"{name}: {error}",)
    return error


def _why_not_opened(name: str) -> Skipped | Remark:
    """Return the reason that a file in a zip isn't read, going by its name.

    The reason is a `Skipped` for a type of file that may well hold games, and otherwise a `Remark`.
    """
    if name.lower().endswith(".xml"):
        return Skipped(unreadable.WEB_PAGE)
    if name.lower().endswith(workbooks.OTHER_SUFFIXES):
        return Skipped(workbooks.OTHER_FORMAT)
    if name.lower().endswith(".zip"):
        return Skipped("a zip inside a zip isn't opened: unpack it first")
    return Remark("only text files and workbooks are read")
