"""Recognising files that can't be imported, and the messages that explain why."""

import re

NOTHING_FOUND = (
    "no Wordle share texts, games, scores or totals were found in it. These can be imported: "
    "a table (CSV, TSV, xlsx or ods), a chat (text, JSON or zip), dated notes, "
    "a browser's storage, and our own exports"
)
WEB_PAGE = (
    "it's a web page (HTML or XML), and only Telegram's can be read: "
    "export a chat as JSON or text, and a table as CSV"
)

_MARKUP = re.compile(
    r"""
    \s* <
    (?: [!?]        # <!DOCTYPE, or <?xml
      | (?: html | head | body | meta | div | table ) [ >]
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SQUARES = re.compile("[⬛⬜🟨🟩🟧🟦]{4}")


def is_web_page(text: str) -> bool:
    return bool(_MARKUP.match(text))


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
    return None
