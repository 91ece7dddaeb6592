"""Checking the games that were read from a file against each other, and against the history."""

from collections.abc import Iterable
from typing import NamedTuple

from app.importing.readers.dates import latest_puzzle
from app.importing.readers.findings import (
    Exported,
    Found,
    FoundItem,
    OldEncoding,
    Remark,
    Skipped,
    WordGame,
)
from app.importing.summary import ImportNote, first_and_count
from app.session.history.elsewhere import build_outside_record, undated
from app.session.player import Player
from app.storage.merging import Contents
from app.storage.tables import TOTALS
from core import GameError, IgnoresClue, Record
from core.history.newspaper import SETUPS, Result, Totals, day_of, number_of, results_that_count
from core.history.stats import Played

_MAX_CONFLICT_FRACTION = 0.1
"""The most conflicting results per puzzle that a file can have and still be one person's."""


class BadRounds(GameError):
    """Raised for one of this program's own exports, if some of its rounds are invalid."""


class _GameInFile(NamedTuple):
    """A game, with its location in the file, such as `line 12`."""

    place: str
    game: Played


class Batch:
    """The games and totals that one import would store, with notes on whatever it leaves out.

    The constructor does all the checking, and nothing is written to the history.
    """

    def __init__(self, player: Player, findings: Iterable[FoundItem], *, skip_bad: bool) -> None:
        """Check each finding, and add it to the batch or to the `skipped` notes.

        Raise `GameError` if the findings seem to be several people's games. Raise `BadRounds` if
        they include one of this program's exports with invalid rounds, unless `skip_bad` is true,
        in which case only its valid rounds are added.
        """
        self._player = player
        self._skip_bad = skip_bad
        self.skipped: list[ImportNote] = []
        self.remarks: list[ImportNote] = []
        self.old_encodings: set[str] = set()
        self.totals: Totals | None = None
        self.revives_deleted = True
        """Whether games that the player has deleted from the history are to be imported again.

        This is false for one of this program's exports, which may simply predate the deletion.
        """
        self.conflicts_with_history = False
        """Whether anything was skipped because it contradicts what the history already has."""
        self._records: list[Record] = []
        self._results: list[Result] = []
        self._word_lists: dict[str, object] = {}
        self._progress: dict[str, object] = {}
        self._stored_by_puzzle = _stored_games_by_puzzle(player)
        self._first_by_puzzle: dict[int, _GameInFile] = {}
        self._conflicting_puzzles: list[int] = []
        """The puzzle number of each game that differs from the file's first for that puzzle."""
        self._add_all(findings)

    def _add_all(self, findings: Iterable[FoundItem]) -> None:
        """Add or skip each finding, and raise `GameError` if they are several people's games."""
        has_names = False
        for finding in findings:
            if finding.sender:
                has_names = True
            self._add_or_skip(finding)
        if self.totals and self.totals.puzzle is None:  # the file doesn't say how recent they are
            self.totals = self._with_latest_puzzle(self.totals)
        self._require_one_person(has_names)

    @property
    def contents(self) -> Contents:
        """Everything that is to be stored."""
        progress = dict(self._progress)
        if self.totals:
            progress[TOTALS] = self.totals._asdict()
        return Contents(
            records=self._records,
            results=self._results,
            word_lists=self._word_lists,
            progress=progress,
        )

    def _has_too_many_conflicts(self, has_names: bool) -> bool:
        """Whether the file gives a puzzle a different result too often for typing mistakes.

        One such conflict is allowed, or a few in a long file. `has_names` says whether the file
        names any sender.
        """
        conflict_count = len(self._conflicting_puzzles)
        puzzle_count = len(self._first_by_puzzle)
        conflicts_allowed = max(_MAX_CONFLICT_FRACTION * puzzle_count, 1)
        if conflict_count > conflicts_allowed:
            return True
        # Without names, even one conflict is too many if the file has no other puzzle.
        only_puzzle_is_disputed = conflict_count > 0 and puzzle_count == 1
        return only_puzzle_is_disputed and not has_names

    def _require_one_person(self, has_names: bool) -> None:
        """Raise `GameError` if the file has too many conflicting results to be one person's.

        A conflict is a second, different result for the same puzzle. `has_names` says whether the
        file names any sender.
        """
        if not self._has_too_many_conflicts(has_names):
            return
        disputed_puzzle_count = len(set(self._conflicting_puzzles))
        if disputed_puzzle_count > 1:
            which = f"{disputed_puzzle_count:,} puzzles have"
        else:
            which = f"puzzle {self._conflicting_puzzles[0]:,} has"
        how = "under one name" if has_names else "with no names that can be read"
        raise GameError(
            f"{which} different results, so it seems to hold several people's games {how}. "
            "Keep only your own, one to a row"
        )

    def _add_or_skip(self, finding: FoundItem) -> None:
        """Add a finding to the batch, or else note the reason that it is skipped."""
        try:
            self._add(finding.place, finding.content)
        except BadRounds:
            raise  # a faulty export stops the whole import, so that the player can decide
        except GameError as error:
            self.skipped.append(ImportNote(finding.place, str(error)))

    def _add(self, place: str, what: Found) -> None:
        """Add one thing that was found in the file to the matching part of the batch.

        `place` is its location in the file. Raise `GameError` if it is invalid.
        """
        match what:
            case Skipped(why):
                self.skipped.append(ImportNote(place, why))
            case Remark(text):
                self._add_remark(place, text)
            case OldEncoding(name):
                self.old_encodings.add(name)
            case Exported():
                self._add_export(what)
            case Totals():
                self._add_totals(what)
            case WordGame():
                self._add_game(place, self._replay(place, what))
            case Result():
                self._add_game(place, what)

    def _add_remark(self, place: str, text: str) -> None:
        self.remarks.append(ImportNote(place, text))

    def _add_export(self, export: Exported) -> None:
        """Add the contents of one of this program's own exports, and list its faults as skipped.

        Raise `BadRounds` if it has any faults, unless the player asked to skip bad rounds.
        """
        self.skipped += [ImportNote("", fault) for fault in export.faults]
        if export.faults and not self._skip_bad:
            raise BadRounds(first_and_count(self.skipped))
        self.revives_deleted = False
        self._records += export.contents.records
        self._results += export.contents.results
        self._word_lists |= export.contents.word_lists
        self._progress |= export.contents.progress

    def _add_totals(self, totals: Totals) -> None:
        """Set the batch's totals, which are the player's overall statistics from the newspaper.

        If the file has several different sets, the one with the most games played is kept, and a
        remark says so. Raise `GameError` if the history already has totals with more games.
        """
        stored = self._player.history.totals()
        if stored and stored.played > totals.played:
            self.conflicts_with_history = True
            raise GameError(
                f"totals of {totals.played:,} games can't replace the {stored.played:,} that are "
                "here, unless you delete those in the dashboard first"
            )
        if self.totals is None or self.totals == totals:
            self.totals = totals
            return
        smaller_game_count = min(totals.played, self.totals.played)
        remark = f"it also has other totals, of {smaller_game_count:,} games, which aren't taken"
        self._add_remark(place="", text=remark)  # it is about the whole file
        if totals.played > self.totals.played:
            self.totals = totals

    def _with_latest_puzzle(self, totals: Totals) -> Totals:
        """Return the totals with `puzzle` set to the number of the latest puzzle that they cover.

        That is taken to be the latest puzzle in the file, or today's if the file has no games. If
        the history already has identical statistics with a puzzle number, return those instead, so
        that importing a file again changes nothing.
        """
        stored = self._player.history.totals()
        if stored and stored.puzzle is not None and stored.has_same_counts(totals):
            return stored
        latest = max(self._first_by_puzzle, default=number_of(self._player.today))
        return totals._replace(puzzle=latest)

    def _replay(self, place: str, game: WordGame) -> Record:
        """Play a game's guesses through the rules, and return the resulting record.

        A game that claims hard mode but breaks its rule is replayed in normal mode. A game with no
        puzzle number is marked as undated. Both add a remark. Raise `GameError` if the guesses
        aren't a valid game, or the puzzle isn't published yet.
        """
        day = None
        if game.puzzle is not None:
            self._require_published(game.puzzle)
            day = day_of(game.puzzle)
        setup = SETUPS[game.hard]  # the newspaper's two set-ups are keyed by "is it hard mode?"
        try:
            record = build_outside_record(self._player, setup, game.guesses, [game.secret], day)
        except IgnoresClue:
            self._add_remark(place, "a guess breaks hard mode's rule, so it isn't marked hard")
            return self._replay(place, game._replace(hard=False))
        if day is None:
            self._add_remark(place, "the table has no dates, so its games are filed under today")
            return undated(record)
        return record

    def _require_published(self, puzzle: int) -> None:
        """Raise `GameError` if the puzzle with this number is still in the future."""
        if puzzle > latest_puzzle(self._player.today):
            raise GameError(f"puzzle {puzzle:,} hasn't come out yet")

    def _add_game(self, place: str, game: Played) -> None:
        """Add a game to the batch, either as a record (with its words) or as a result (without).

        Raise `GameError` if its puzzle isn't published yet, or if the file or the history already
        has a different game for that puzzle.
        """
        if game.puzzle is not None:
            self._require_published(game.puzzle)
            self._require_agreement_in_file(place, game, game.puzzle)
            self._require_agreement_with_history(game, game.puzzle)
        if isinstance(game, Record):
            self._records.append(game)
        else:
            self._results.append(game)

    def _require_agreement_in_file(self, place: str, game: Played, puzzle: int) -> None:
        """Raise `GameError` if the file has already given a different game for this puzzle.

        The first game of each puzzle is remembered for this comparison, and each conflict is added
        to `_conflicting_puzzles`.
        """
        first = self._first_by_puzzle.setdefault(puzzle, _GameInFile(place, game))
        if not _could_be_one_game(game, first.game):
            self._conflicting_puzzles.append(puzzle)
            raise GameError(f"{first.place} has a different game for puzzle {puzzle:,}")

    def _require_agreement_with_history(self, game: Played, puzzle: int) -> None:
        """Raise `GameError` if the history has a different game for this puzzle."""
        stored = self._stored_by_puzzle.get(puzzle)
        if stored is not None and not _could_be_one_game(game, stored):
            self.conflicts_with_history = True
            raise GameError(
                f"your history has a different game for puzzle {puzzle:,} ({stored.result}), "
                "which you would have to delete first"
            )


def _stored_games_by_puzzle(player: Player) -> dict[int | None, Played]:
    """Return the newspaper games in the player's history, keyed by puzzle number.

    A puzzle's game is its record, which has the guessed words, or otherwise its result, which has
    only the score.
    """
    records = [record for record in player.history.finished() if record.puzzle is not None]
    results = results_that_count(player.history.results(), records)
    games: list[Played] = [*results, *records]  # records come last, so they win in the dictionary
    return {game.puzzle: game for game in games}


def _could_be_one_game(one: Played, other: Played) -> bool:
    """Whether two games could be the same one, recorded twice.

    Two records are compared by their words. If either game is only a result, which has no words,
    they are compared by their scores and any coloured squares.
    """
    if isinstance(one, Record) and isinstance(other, Record):
        return one.guesses == other.guesses and one.secrets == other.secrets
    return _as_result(one).agrees(_as_result(other))


def _as_result(game: Played) -> Result:
    return Result.of(game) if isinstance(game, Record) else game
