"""Any file, by what is in it and whatever its name."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from app.importing.readers import archives, refusals
from app.importing.readers.chats import read_chat
from app.importing.readers.documents import is_json, read_json
from app.importing.readers.findings import Finding, OldEncoding, Remark, Skipped, WordGame
from app.importing.readers.questions import NO_ANSWERS, Answers, Question, require_english
from app.importing.readers.tables import read_table
from app.words.textfile import decode
from core import GameError
from core.games.squares import HEADING

MOST_FINDINGS = 500_000

_DOCUMENTS = b"%PDF-", b"{\\rtf"
_WEB_PAGES = ".html", ".htm", ".xml"
_SPREADSHEETS = ".xlsx", ".xls", ".ods", ".numbers"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CELL_BEFORE = re.compile(r'(?:\t|[,;]|\| ?|[,;\t] ?"[^"]*|^"[^"]*)$')
_CELL_AFTER = re.compile(r"\t|[,;]\S")
_FEW = 20


class _NoGames(GameError):
    """A text with no sign of a game, as most of the files in a chat's zip are."""


def read_file(data: bytes, today: date, answers: Answers = NO_ANSWERS) -> list[Finding]:
    """Raises `GameError`, which is a `Question` if one more of the `answers` would settle it."""
    archives.require_small(len(data))
    if data.startswith(_OLD_OFFICE):
        raise GameError(archives.SAVE_AS_CSV)
    if data.startswith(_DOCUMENTS):
        raise GameError("it's a PDF or RTF document: save it as plain text")
    read = _read_zip if archives.is_zip(data) else _read
    findings = list(islice(read(data, today, answers), MOST_FINDINGS + 1))
    if len(findings) > MOST_FINDINGS:
        raise GameError(f"it's too big: a file may have {MOST_FINDINGS:,} games")
    if all(map(_is_an_aside, findings)):
        raise GameError(refusals.LOOKED_FOR)
    secrets = [each.what.secret for each in findings if isinstance(each.what, WordGame)]
    require_english(secrets, answers)
    return findings


def _is_an_aside(finding: Finding) -> bool:
    return isinstance(finding.what, Remark | OldEncoding)


def _read(data: bytes, today: date, answers: Answers) -> Iterator[Finding]:
    text, old_encoding = decode(data)
    if refusals.is_web_page(text):
        raise GameError(refusals.WEB_PAGE)
    has_recaps = refusals.has_recaps(text)
    if has_recaps and not HEADING.search(text):
        raise GameError(refusals.RECAP)
    has_games = False
    for finding in _read_text(text, today, answers):
        has_games = has_games or not _is_an_aside(finding)
        yield finding
    if not has_games:
        raise _NoGames(refusals.why_nothing(text))
    if has_recaps:
        yield Finding("", Remark(refusals.RECAP))
    if old_encoding:
        yield Finding("", OldEncoding(old_encoding))


def _read_text(text: str, today: date, answers: Answers) -> Iterator[Finding]:
    if is_json(text):
        return read_json(text)
    return read_chat(text) if _is_chat(text) else read_table(text, today, answers)


def _is_chat(text: str) -> bool:
    """Whether it has share texts, and they aren't in the cells of a table."""
    votes = []
    for heading in islice(HEADING.finditer(text), _FEW):
        before = text[max(heading.start() - 200, 0) : heading.start()].rpartition("\n")[2]
        votes.append(bool(_CELL_BEFORE.search(before) or _CELL_AFTER.match(text, heading.end())))
    return 2 * sum(votes) < len(votes)


def _read_zip(data: bytes, today: date, answers: Answers) -> Iterator[Finding]:
    """The findings of its text files, and a word on each file that gives none."""
    for name, text in archives.unpack(data):
        if text is None:
            yield Finding(name, _unopened(name))
            continue
        try:
            for finding in _read(text, today, answers):
                yield finding._replace(place=f"{name}, {finding.place}".rstrip(", "))
        except Question as question:
            question.args = (f"{name}: {question}",)
            raise
        except _NoGames as error:
            is_plain = str(error) == refusals.LOOKED_FOR or not text.strip()
            yield Finding(name, Remark("no games were found") if is_plain else Skipped(str(error)))
        except GameError as error:
            yield Finding(name, Skipped(str(error)))


def _unopened(name: str) -> Skipped | Remark:
    if name.lower().endswith(_WEB_PAGES):
        return Skipped(refusals.WEB_PAGE)
    if name.lower().endswith(_SPREADSHEETS):
        return Skipped(archives.SAVE_AS_CSV)
    if name.lower().endswith(".zip"):
        return Skipped("a zip inside a zip isn't opened: unpack it first")
    return Remark("only text files are read")
