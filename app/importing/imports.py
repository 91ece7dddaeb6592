"""What front ends call to import a history: to read it, preview it, store it and undo it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import BinaryIO, Self

from app.importing.batch import Batch
from app.importing.readers.dates import ORDERS
from app.importing.readers.files import read_file
from app.importing.readers.findings import Finding
from app.importing.readers.json_files import is_json
from app.importing.readers.questions import (
    NO_ANSWERS,
    AmbiguousDates,
    Answers,
    DoubtfulScore,
    ForeignWords,
    Question,
)
from app.importing.readers.zip_files import MOST_BYTES
from app.importing.senders import Senders
from app.importing.summary import ImportSummary, first_and_count, undo_summary
from app.session.history.elsewhere import split
from app.session.player import Player
from app.storage.errors import StorageError
from app.words.loading import typed_path
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import TRIES, Totals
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

_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")


class ImportNotStored(GameError):
    """The history couldn't be written, which is no fault of the file's."""


class Import:
    """A file that has been read. Nothing is stored until it is `run`.

    Each method raises `GameError` if it can't do its work.
    """

    def __init__(self, player: Player, findings: list[Finding]) -> None:
        self._player = player
        self._senders = Senders(findings)
        self.senders = self._senders.game_counts
        """How many games each person in the file has, the most first."""

    @classmethod
    def read(cls, player: Player, file: BinaryIO, answers: Answers = NO_ANSWERS) -> Self:
        """Read an open file. Raise a `Question` if it leaves open what `answers` don't settle."""
        # One byte beyond the limit is enough to show that the file is too big.
        data = file.read(MOST_BYTES + 1)
        return cls(player, read_file(data, player.today, answers))

    @classmethod
    def from_path(cls, player: Player, path: str, answers: Answers = NO_ANSWERS) -> Self:
        """Read the file at a path that the player has typed or dragged in."""
        if not player.permissions.files:
            raise GameError("Files can't be read from here")
        try:
            resolved = typed_path(path)
            if not resolved or not resolved.is_file():
                raise GameError(f"There is no file at {path!r}")
            with resolved.open("rb") as file:
                return cls.read(player, file, answers)
        except OSError as error:
            raise GameError(f"It can't be read: {error.strerror}") from error

    @classmethod
    def from_figures(cls, player: Player, played: str, wins: str, streak: str, best: str) -> Self:
        """Read the newspaper's statistics as the player has typed them. Streaks may be empty."""
        win_counts = split(wins)
        if len(win_counts) != TRIES:
            raise GameError("Give six numbers for the wins: in one guess, in two, and so on")
        played = played.replace(",", "")
        if not played:
            raise GameError("Say how many you played")
        streak = streak or "0"
        totals = Totals(
            played=_typed_number(played),
            streak=_typed_number(streak),
            best_streak=_typed_number(best or streak),
            wins=[_typed_number(count) for count in win_counts],
        )
        return cls(player, [Finding("", totals.checked())])

    def run(
        self, senders: Collection[str] = (), *, skip_bad: bool = False, store: bool = True
    ) -> ImportSummary:
        """Store these senders' games, and return what came of it. Without `store`, only preview.

        With `skip_bad`, an export's sound rounds are taken even if it has bad ones.
        """
        findings = self._senders.findings_of(senders)
        batch = Batch(self._player, findings, skip_bad=skip_bad)
        contents = batch.contents
        has_nothing = not any(contents)
        if has_nothing and batch.skipped and not batch.conflicts_with_history:
            raise GameError(f"nothing in it could be taken: {first_and_count(batch.skipped)}")

        history = self._player.history
        merge_contents = history.import_contents if store else history.preview_import
        with _storage_errors_explained(self._player):
            merge = merge_contents(contents, revive=batch.revives_deleted)
        if store and merge.changes:
            history.back_up()

        chosen = {finding.sender for finding in findings if finding.sender in self.senders}
        others_games = sum(games for name, games in self.senders.items() if name not in chosen)
        games: list[Played] = [*contents.records, *contents.results]
        return ImportSummary(
            merge=merge,
            games=games,
            totals=batch.totals,
            skipped=batch.skipped,
            remarks=batch.remarks,
            senders=sorted(chosen),
            others_games=others_games,
            is_stored=store,
            old_encodings=sorted(batch.old_encodings),
        )


def _typed_number(text: str) -> int:
    """Return the whole number that was typed. Raise `GameError` if it isn't one."""
    if not _WHOLE_NUMBER.fullmatch(text):
        raise GameError(f"{text!r} isn't a number")
    return int(text)


def is_history(pasted: str) -> bool:
    """Whether pasted text is meant as a history to import, and not as a path or a figure."""
    trimmed = pasted.strip()
    has_several_lines = "\n" in trimmed or "\r" in trimmed
    return has_several_lines or is_json(pasted) or bool(HEADING.search(pasted))


def undo_import(player: Player) -> str:
    """Take the last import back, and return what to tell the player.

    Raise `GameError` if there is none to undo, or the history can't be written.
    """
    if not player.history.can_undo_import:
        raise GameError(player.notice or "There is no import to undo")
    with _storage_errors_explained(player):
        return undo_summary(player.history.undo_import())


@contextmanager
def _storage_errors_explained(player: Player) -> Iterator[None]:
    """Turn a `StorageError` into an `ImportNotStored` whose message this player may see."""
    try:
        yield
    except StorageError as error:
        raise ImportNotStored(player.without_paths(error)) from error
