"""Recognising files that can't be imported, and the messages that explain why."""

import re

from app.importing.readers.cells import CellKind, kind_of

NOTHING_FOUND = (
    "no Wordle share texts, games, scores or totals were found in it. These can be imported: "
    "a table (CSV or TSV), a chat (text, JSON or zip), a browser's storage, and our own exports"
)
WEB_PAGE = (
    "it's a web page (HTML or XML), which can't be read: "
    "export a chat as JSON or text, and a table as CSV"
)
SAVE_AS_CSV = "it's a spreadsheet in its program's own format: save it as CSV"
DISCORD_RECAP = (
    "Discord's daily recaps of everybody's scores can't be read, only people's own share texts"
)
ONE_ROW_A_GAME = "put each game on one row, with its date and all its guesses"

_MARKUP = re.compile(
    r"""
    \s* <
    (?: [!?]        # <!DOCTYPE, or <?xml
      | (?: html | head | body | meta | div | table ) [ >]
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The apostrophe may be straight, curly or escaped.
_DISCORD_RECAP = re.compile(r"Here are yesterday\S{1,6}s results")
_SQUARES = re.compile("[⬛⬜🟨🟩🟧🟦]{4}")
_SAMPLED_CHARACTERS = 20_000


def is_web_page(text: str) -> bool:
    return bool(_MARKUP.match(text))


def has_discord_recaps(text: str) -> bool:
    """Whether a text has the summaries that Discord's own Wordle posts every day."""
    return bool(_DISCORD_RECAP.search(text))


def has_squares(text: str) -> bool:
    """Whether a text has a run of the coloured squares that share texts are made of."""
    return bool(_SQUARES.search(text))


def why_no_games(text: str) -> str | None:
    """Return the likely reason that no game was found in a text, or None if there is no clue."""
    if not text.strip():
        return "it is empty"
    if has_squares(text):
        return (
            "its squares have no heading such as 'Wordle 1,234 4/6', "
            "so they are cut short or from another game"
        )
    if _is_words_under_dates(text):
        return f"it has words on lines under their dates, which can't be read: {ONE_ROW_A_GAME}"
    return None


def _is_words_under_dates(text: str) -> bool:
    """Whether a text seems to list each game's guesses on lines of their own, under a date.

    It does if at least half of its lines are five-letter words, and some are a date or a number.
    """
    lines = text[:_SAMPLED_CHARACTERS].split("\n")
    kinds = [kind_of(line.strip()) for line in lines if line.strip()]
    word_line_count = kinds.count(CellKind.WORD) + kinds.count(CellKind.WORDS)
    day_line_count = kinds.count(CellKind.DATE) + kinds.count(CellKind.NUMBER)
    return day_line_count > 0 and word_line_count >= len(kinds) / 2
