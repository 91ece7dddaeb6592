"""Layouts that can't be read, and what to tell whoever brings one."""

import re

from app.importing.readers.cells import Kind, kind_of

LOOKED_FOR = (
    "no Wordle share texts, games, scores or totals were found in it. These can be imported: "
    "a table (CSV or TSV), a chat (text, JSON or zip), a browser's storage, and our own exports"
)
WEB_PAGE = (
    "it's a web page (HTML or XML), which can't be read: "
    "export a chat as JSON or text, and a table as CSV"
)
RECAP = "Discord's daily recaps of everybody's scores can't be read, only people's own share texts"
ONE_ROW_A_GAME = "put each game on one row, with its date and all its guesses"

_MARKUP = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|div|table)[ >])", re.IGNORECASE)
_RECAP = re.compile(r"Here are yesterday\S{1,6}s results")
_SQUARES = re.compile("[⬛⬜🟨🟩🟧🟦]{4}")
_TOP = 20_000  # characters


def is_web_page(text: str) -> bool:
    return bool(_MARKUP.match(text))


def has_recaps(text: str) -> bool:
    return bool(_RECAP.search(text))


def has_squares(text: str) -> bool:
    return bool(_SQUARES.search(text))


def why_nothing(text: str) -> str:
    """The reason that no game was found in this text."""
    if not text.strip():
        return "it is empty"
    if has_squares(text):
        return (
            "its squares have no heading such as 'Wordle 1,234 4/6', "
            "so they are cut short or from another game"
        )
    if _is_dated_notes(text):
        return f"it has words on lines under their dates, which can't be read: {ONE_ROW_A_GAME}"
    return LOOKED_FOR


def _is_dated_notes(text: str) -> bool:
    """Whether most lines are a word or a few, and some are only a day."""
    lines = [line.strip() for line in text[:_TOP].split("\n") if line.strip()]
    kinds = [kind_of(line) for line in lines]
    words = kinds.count(Kind.WORD) + kinds.count(Kind.WORDS)
    days = kinds.count(Kind.DATE) + kinds.count(Kind.NUMBER)
    return days > 0 and 2 * words >= len(lines)
