"""The history as CSV, which a spreadsheet shows as it is written."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from app.storage.exchange import to_dict
from app.words.textfile import decode
from core import GameError, Record

_COLUMNS = (
    *("id", "game", "variant", "daily", "started", "ended", "outcome", "secret"),
    *("tries", "guess_count", "guesses", "replies", "help", "skill", "rival_guesses"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_LIKE_A_NUMBER = re.compile(r"\d[\d,/e]*")


def to_csv(records: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for record in records:
        cells = to_dict(record) | {
            "game": record.setup.game,
            "variant": record.variant.name,
            "outcome": _outcome(record),
            "tries": record.setup.tries,
            "guess_count": len(record.guesses),
            "secret": record.secrets if record.over else None,  # a glance mustn't spoil a round
            "rival_guesses": record.rival and record.rival.guesses,
        }
        writer.writerow(_cell(cells[column]) for column in _COLUMNS)
    return text.getvalue()


def guesses_by_id(data: bytes) -> dict[str, tuple[str, ...]] | None:
    """Of each round in an earlier export, or None if it isn't one."""
    with suppress(GameError, csv.Error, AttributeError):
        rows = csv.DictReader(io.StringIO(decode(data), newline=""))
        if {"id", "guesses"} <= set(rows.fieldnames or ()):
            return {r["id"].removeprefix("'").rstrip("\t"): (*r["guesses"].split(),) for r in rows}
    return None


def _outcome(record: Record) -> str:
    if not record.over:
        return "unfinished"
    if record.drawn:
        return "drawn"
    if record.drawn:
        return "drawn"
    return "won" if record.won else "gave up" if record.gave_up else "lost"


def _cell(value: Any) -> str:
    if value is None or isinstance(value, int):
        return "" if value is None else str(value)
    text = " ".join(value) if isinstance(value, tuple) else str(value)
    if text.lstrip().startswith(_FORMULA_STARTS):
        return f"'{text}"
    # The tab can't be seen, and keeps 00202 from becoming 202.
    return f"{text}\t" if _LIKE_A_NUMBER.fullmatch(text) else text
