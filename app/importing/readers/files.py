"""Reading a file to import, by detecting its format from its contents and not from its name."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from app.importing.readers import unreadable, zip_files
from app.importing.readers.chats import read_chat
from app.importing.readers.findings import FoundItem, OldEncoding, Remark, Skipped, WordGame
from app.importing.readers.json_files import is_json, read_json
from app.importing.readers.questions import (
    NO_ANSWERS,
    Answers,
    Question,
    reject_foreign_words,
    require_tables_for_roles,
)
from app.importing.readers.shares import last_line
from app.importing.readers.tables import read_table
from app.words.textfile import decode
from core import GameError
from core.games.squares import HEADING

MOST_FINDINGS = 500_000

_WHOLE_FILE = ""  # the place of an item that is about no particular line
_PDF_AND_RTF_SIGNATURES = b"%PDF-", b"{\\rtf"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE_SUFFIXES = ".html", ".htm", ".xml"
_SPREADSHEET_SUFFIXES = ".xlsx", ".xls", ".ods", ".numbers"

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
    """Return the games, totals and notes that are found in the bytes of a zip or a text file.

    Raise `GameError` if the file can't be read or has no games. If it is only ambiguous, the error
    is a `Question`, and the caller can try again with the player's response in `answers`.
    """
    zip_files.require_small(len(data))
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise GameError(unreadable.SAVE_AS_CSV)
    if data.startswith(_PDF_AND_RTF_SIGNATURES):
        raise GameError("it's a PDF or RTF document: save it as plain text")

    read = _read_zip if zip_files.is_zip(data) else _read_text_file
    # Reading one more than the limit shows whether the file exceeds it.
    items = list(islice(read(data, today, answers), MOST_FINDINGS + 1))
    if len(items) > MOST_FINDINGS:
        raise GameError(f"it's too big: a file may have {MOST_FINDINGS:,} games")
    if all(item.is_note for item in items):
        raise GameError(unreadable.NOTHING_FOUND)

    require_tables_for_roles(answers, items)
    # Secrets that aren't everyday English suggest another game, which raises a `Question`.
    secrets = [item.content.secret for item in items if isinstance(item.content, WordGame)]
    reject_foreign_words(secrets, answers)
    return items


def _read_text_file(data: bytes, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Decode a text file, and yield its items, followed by any notes on the file as a whole.

    Raise `GameError` if it has no games, or is a web page.
    """
    text, old_encoding = decode(data)
    if unreadable.is_web_page(text):
        raise GameError(unreadable.WEB_PAGE)
    # A recap is Discord's daily summary of a group's scores, which can't be imported.
    has_recaps = unreadable.has_discord_recaps(text)
    has_only_recaps = has_recaps and not HEADING.search(text)
    if has_only_recaps:
        raise GameError(unreadable.DISCORD_RECAP)

    has_games = False
    for item in _read_text(text, today, answers):
        if not item.is_note:
            has_games = True
        yield item
    if not has_games:
        raise _NoGames(text)

    if has_recaps:
        yield FoundItem(_WHOLE_FILE, Remark(unreadable.DISCORD_RECAP))
    if old_encoding:
        yield FoundItem(_WHOLE_FILE, OldEncoding(old_encoding))


def _read_text(text: str, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Read a text as JSON, as a chat or else as a table.

    Only a table can be ambiguous, so only its reader needs the player's responses to questions.
    """
    if is_json(text):
        return read_json(text)
    if _is_chat(text):
        return read_chat(text)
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


def _read_zip(data: bytes, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Yield what is in a zip's text files, and the reason for each file that gives nothing."""
    for name, contents in zip_files.unpack(data):
        if contents is None:  # it isn't a text file, so it wasn't unpacked
            yield FoundItem(name, _why_not_opened(name))
        else:
            yield from _read_zipped_file(name, contents, today, answers)


def _read_zipped_file(name: str, data: bytes, today: date, answers: Answers) -> Iterator[FoundItem]:
    """Yield the items of one text file from a zip, with the file's name added to their places.

    If the file can't be read, yield an item with the reason, so that the rest of the zip is still
    imported. Only a `Question` for the player is raised, with the file's name in its message.
    """
    try:
        for item in _read_text_file(data, today, answers):
            place = f"{name}, {item.place}" if item.place else name
            yield item._replace(place=place)
    except Question as question:
        question.args = (f"{name}: {question}",)  # changes the message, and keeps the rest
        raise
    except _NoGames as error:
        if error.may_hide_games:
            yield FoundItem(name, Skipped(str(error)))
        else:
            yield FoundItem(name, Remark("no games were found"))
    except GameError as error:
        yield FoundItem(name, Skipped(str(error)))


def _why_not_opened(name: str) -> Skipped | Remark:
    """Return the reason that a non-text file in a zip isn't read, going by its name.

    The reason is a `Skipped` for a type of file that may well hold games, and otherwise a `Remark`.
    """
    if name.lower().endswith(_WEB_PAGE_SUFFIXES):
        return Skipped(unreadable.WEB_PAGE)
    if name.lower().endswith(_SPREADSHEET_SUFFIXES):
        return Skipped(unreadable.SAVE_AS_CSV)
    if name.lower().endswith(".zip"):
        return Skipped("a zip inside a zip isn't opened: unpack it first")
    return Remark("only text files are read")
