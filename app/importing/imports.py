"""A history from elsewhere: read, shown, stored, and taken back."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import BinaryIO, Self

from app.importing.batch import Batch
from app.importing.readers.archives import MOST_BYTES
from app.importing.readers.dates import ORDERS
from app.importing.readers.documents import is_json
from app.importing.readers.files import read_file
from app.importing.readers.findings import Finding
from app.importing.readers.questions import (
    NO_ANSWERS,
    AmbiguousDates,
    Answers,
    DoubtfulScore,
    ForeignWords,
    Question,
)
from app.importing.senders import Senders
from app.importing.summary import ImportSummary, first_of, undo_summary
from app.session.history.elsewhere import split
from app.session.player import Player
from app.storage.database import StorageError
from app.words.loading import typed_path
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import Totals
from core.history.stats import Played

__all__ = [
    "NO_ANSWERS",
    "ORDERS",
    "AmbiguousDates",
    "Answers",
    "DoubtfulScore",
    "ForeignWords",
    "Import",
    "ImportNotStored",
    "Question",
    "is_history",
    "undo_import",
]


class ImportNotStored(GameError):
    """The history couldn't be written, which is no fault of the file's."""


class Import:
    """What was read. Nothing is stored until it is `run`. Its methods raise `GameError`."""

    def __init__(self, player: Player, findings: list[Finding]) -> None:
        self._player = player
        self._senders = Senders(findings)
        self.senders = self._senders.games
        """How many games each has, the most first."""

    @classmethod
    def read(cls, player: Player, file: BinaryIO, answers: Answers = NO_ANSWERS) -> Self:
        """Raises a `Question` if the file leaves something open that `answers` don't settle."""
        return cls(player, read_file(file.read(MOST_BYTES + 1), player.today, answers))

    @classmethod
    def from_path(cls, player: Player, path: str, answers: Answers = NO_ANSWERS) -> Self:
        if not player.permissions.files:
            raise GameError("Files can't be read from here")
        try:
            if not (found := typed_path(path)) or not found.is_file():
                raise GameError(f"There is no file at {path!r}")
            with found.open("rb") as file:
                return cls.read(player, file, answers)
        except OSError as error:
            raise GameError(f"It can't be read: {error.strerror}") from error

    @classmethod
    def from_figures(cls, player: Player, played: str, wins: str, streak: str, best: str) -> Self:
        """Those of the newspaper's statistics, as they are typed."""
        if len(counts := split(wins)) != 6:
            raise GameError("Give six numbers for the wins: in one guess, in two, and so on")
        figures = [played.replace(",", ""), streak or "0", best or streak or "0", *counts]
        if wrong := [text for text in figures if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text)]:
            raise GameError(
                f"{wrong[0]!r} isn't a number" if wrong[0] else "Say how many you played"
            )
        games, current, longest, *won = map(int, figures)
        return cls(player, [Finding("", Totals(games, won, current, longest).checked())])

    def run(
        self, senders: Collection[str] = (), *, skip_bad: bool = False, store: bool = True
    ) -> ImportSummary:
        """What it came to or, without `store`, what it would."""
        history, ours = self._player.history, self._senders.findings_of(senders)
        batch = Batch(self._player, ours, skip_bad=skip_bad)
        if not any(batch.contents) and batch.passed and not batch.contested:
            raise GameError(f"nothing in it could be taken: {first_of(batch.passed)}")
        with _explained(self._player):
            merge = (history.bring if store else history.preview)(
                batch.contents, revive=batch.revive
            )
        if store and merge.changes:
            history.back_up()
        whose = sorted({finding.sender for finding in ours} & self.senders.keys())
        others = sum(games for name, games in self.senders.items() if name not in whose)
        games: list[Played] = [*batch.contents.records, *batch.contents.results]
        notes = batch.passed, batch.remarks
        return ImportSummary(
            merge, games, batch.totals, *notes, whose, others, store, sorted(batch.old_encodings)
        )


def is_history(pasted: str) -> bool:
    """Or meant for one, as opposed to a path or a figure."""
    return (
        "\n" in pasted.strip().replace("\r", "\n")
        or is_json(pasted)
        or bool(HEADING.search(pasted))
    )


def undo_import(player: Player) -> str:
    """Take the last import back, and return what to tell the player. Raises `GameError`."""
    if not player.history.can_undo_import:
        raise GameError(player.notice or "There is no import to undo")
    with _explained(player):
        return undo_summary(player.history.undo_import())


@contextmanager
def _explained(player: Player) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise ImportNotStored(player.without_paths(error)) from error
