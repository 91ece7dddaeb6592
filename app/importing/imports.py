"""What front ends call to import a history: to read it, preview it, store it and undo it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import BinaryIO, Self

from app.importing.batch import Batch
from app.importing.friends import friends_entries, senders_who_are_friends
from app.importing.readers.files import read_file
from app.importing.readers.findings import FoundItem
from app.importing.readers.json_files import is_json
from app.importing.readers.questions import (
    NO_ANSWERS,
    Answers,
    MultipleChoice,
    Question,
    UnsureColumns,
)
from app.importing.readers.roles import TableTop
from app.importing.readers.zip_files import MOST_BYTES
from app.importing.senders import Senders, WhoseGames
from app.importing.summary import ImportNote, ImportSummary, first_and_count, undo_summary
from app.session.history.elsewhere import split
from app.session.player import Player
from app.storage.errors import StorageError
from app.storage.merging import Contents, Merge
from app.words.loading import typed_path
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import TRIES, Totals
from core.history.stats import Played
from core.phrases import listed

__all__ = [
    "NO_ANSWERS",
    "Answers",
    "Import",
    "ImportNotStored",
    "MultipleChoice",
    "Question",
    "UnsureColumns",
    "looks_like_games",
    "undo_import",
]

_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")


class ImportNotStored(GameError):
    """Raised when the file was read successfully, but the history couldn't be written."""


class Import:
    """An import that has been read from a file, and is ready to be previewed or stored.

    Nothing is stored until `run` is called. Every method raises `GameError` on failure.
    """

    def __init__(self, player: Player, findings: list[FoundItem]) -> None:
        """Prepare to import into a player's history. Nothing is stored until `run` is called.

        `findings` has what was read from a file: its games, totals and notes on skipped lines.
        """
        self._player = player
        self._findings_by_sender = Senders(findings)
        """The findings, from which those of chosen people can be picked, as in a group chat."""
        self.senders = self._findings_by_sender.game_counts
        """The number of games of each person named in the file, in descending order."""
        tops = (finding.content for finding in findings if isinstance(finding.content, TableTop))
        self.table = next(tops, None)
        """The first rows of the file's first table, with its columns' roles, if it has one."""

    @classmethod
    def read(cls, player: Player, file: BinaryIO, answers: Answers = NO_ANSWERS) -> Self:
        """Read an import from an open binary file.

        If the file is ambiguous, for example in the order of day and month, raise a `Question`. The
        caller can put it to the player, and call again with the response in `answers`.
        """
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
        """Make an import from the newspaper's statistics, as the player has typed them into a form.

        `played` is the number of games. `wins` is six numbers: the games won in one guess, in two,
        and so on. `streak` is the current winning streak, and is 0 if empty. `best` is the longest
        streak, and equals the current one if empty.
        """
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
        return cls(player, [FoundItem(place="", content=totals.checked())])

    def run(
        self,
        senders: Collection[str] = (),
        *,
        skip_bad: bool = False,
        store: bool = True,
        keep_friends: bool = False,
    ) -> ImportSummary:
        """Merge the file's games into the player's history, and return a summary of the changes.

        `senders` names the people whose games to take, and may be empty if the file is one
        person's. If `store` is false, this is only a preview, and nothing is written. With
        `skip_bad`, the valid rounds of one of this program's exports are taken even if others are
        invalid. With `keep_friends`, the other senders' results are stored too, as friends'.
        """
        findings = self._findings_by_sender.items_sent_by(senders)
        friends = senders_who_are_friends(self._player, findings)
        if friends and not senders:
            raise WhoseGames(f"its games are by {listed(friends)}, who is a friend in your league")
        batch = Batch(self._player, findings, skip_bad=skip_bad)
        contents = batch.contents
        _require_something_usable(batch)

        # `self.senders` has only the people who sent games, and not those who sent anything else.
        chosen_senders = {finding.sender for finding in findings if finding.sender in self.senders}
        others_game_count = sum(
            count for name, count in self.senders.items() if name not in chosen_senders
        )
        if keep_friends:
            named_games = self._findings_by_sender.named_games
            entries = friends_entries(self._player, named_games, own_names=chosen_senders)
            contents = contents._replace(progress={**contents.progress, **entries})

        remarks = [*map(_remark_on_friend_taken_as_own, friends), *batch.remarks]
        merge = self._merge(contents, revive=batch.revives_deleted, store=store)
        if others_game_count:
            others_game_count -= merge.friends_games.total()
        games: list[Played] = [*contents.records, *contents.results]
        return ImportSummary(
            merge=merge,
            games=games,
            totals=batch.totals,
            skipped=batch.skipped,
            remarks=remarks,
            senders=sorted(chosen_senders),
            others_game_count=others_game_count,
            is_stored=store,
            old_encodings=sorted(batch.old_encodings),
        )

    def _merge(self, contents: Contents, *, revive: bool, store: bool) -> Merge:
        """Return what contents change in the history. With `store`, write them and back it up."""
        history = self._player.history
        merge_contents = history.import_contents if store else history.preview_import
        with _storage_errors_explained(self._player):
            merge = merge_contents(contents, revive=revive)
        if store and merge.changes:
            history.back_up()
        return merge


def _remark_on_friend_taken_as_own(name: str) -> ImportNote:
    warning = (
        f"{name}'s games are taken as yours, but your league has a friend of that name. "
        "If that is you, remove the friend, and otherwise cancel or undo this import"
    )
    return ImportNote(place="", text=warning)


def _require_something_usable(batch: Batch) -> None:
    """Raise `GameError` if everything in a file was skipped through the file's own faults.

    A file whose games only disagree with the history isn't at fault, so it passes. So does a file
    in which nothing was skipped, even if it has nothing to store.
    """
    has_something_to_store = any(batch.contents)  # rounds, results, word lists or progress
    if has_something_to_store or batch.conflicts_with_history:
        return
    if batch.skipped:
        raise GameError(f"nothing in it could be taken: {first_and_count(batch.skipped)}")


def _typed_number(text: str) -> int:
    """Return the whole number that was typed. Raise `GameError` if it isn't one."""
    if not _WHOLE_NUMBER.fullmatch(text):
        raise GameError(f"{text!r} isn't a number")
    return int(text)


def looks_like_games(pasted: str) -> bool:
    """Whether pasted text looks like games to import, rather than a file's path or a number."""
    trimmed = pasted.strip()
    has_several_lines = "\n" in trimmed or "\r" in trimmed
    return has_several_lines or is_json(pasted) or bool(HEADING.search(pasted))


def undo_import(player: Player) -> str:
    """Undo the last import, and return a message that says what was removed.

    Raise `GameError` if there is no import to undo, or the history can't be written.
    """
    if not player.history.can_undo_import:
        history_problem = player.notice  # if there is one, it is the likelier explanation
        raise GameError(history_problem or "There is no import to undo")
    with _storage_errors_explained(player):
        return undo_summary(player.history.undo_import())


@contextmanager
def _storage_errors_explained(player: Player) -> Iterator[None]:
    """Turn a `StorageError` in the block into an `ImportNotStored`.

    File paths are removed from the message if this player isn't allowed to see them.
    """
    try:
        yield
    except StorageError as error:
        raise ImportNotStored(player.without_paths(error)) from error
