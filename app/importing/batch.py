"""Checking one person's findings against each other, and against the history."""

from collections.abc import Iterable
from typing import NamedTuple

from app.importing.readers.dates import latest_puzzle
from app.importing.readers.findings import (
    Exported,
    Finding,
    Found,
    OldEncoding,
    Remark,
    Skipped,
    WordGame,
)
from app.importing.summary import ImportNote, first_and_count
from app.session.history.elsewhere import outside_game, undated
from app.session.player import Player
from app.storage.merging import Contents
from app.storage.tables import TOTALS
from core import GameError, IgnoresClue, Record
from core.history.newspaper import SETUPS, Result, Totals, counting, day_of, number_of
from core.history.stats import Played

_MOST_CLASHES = 0.1
"""The share of a file's puzzles with two results, above which it is several people's."""


class BadRounds(GameError):
    """An export of which only some rounds can be imported."""


class _GameInFile(NamedTuple):
    """A game, and where the file has it."""

    place: str
    game: Played


class Batch:
    """What one import would store, and notes on whatever it leaves out."""

    def __init__(self, player: Player, findings: Iterable[Finding], *, skip_bad: bool) -> None:
        """Sort out the findings. Raise `GameError` if none of them should be taken.

        With `skip_bad`, an export's sound rounds are taken even if it has bad ones.
        """
        self._player = player
        self._skip_bad = skip_bad
        self.skipped: list[ImportNote] = []
        self.remarks: list[ImportNote] = []
        self.old_encodings: set[str] = set()
        self.totals: Totals | None = None
        self.revives_deleted = True
        """Whether what was deleted here is wanted again. An export just hasn't heard of that."""
        self.conflicts_with_history = False
        """Whether anything was skipped because the history says otherwise."""
        self._records: list[Record] = []
        self._results: list[Result] = []
        self._word_lists: dict[str, object] = {}
        self._progress: dict[str, object] = {}
        self._stored_by_puzzle = _stored_games_by_puzzle(player)
        self._first_by_puzzle: dict[int, _GameInFile] = {}
        self._clashing_puzzles: list[int] = []
        """The puzzle of each game that differs from an earlier one in the file."""

        has_names = False
        for finding in findings:
            if finding.sender:
                has_names = True
            self._take_or_skip(finding)
        if self.totals and self.totals.puzzle is None:
            self.totals = self._with_puzzle(self.totals)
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

    def _require_one_person(self, has_names: bool) -> None:
        """Raise `GameError` if so many puzzles have two results that the file is a group's.

        One clash is a slip, unless the file has little else and names nobody.
        """
        clashes = len(self._clashing_puzzles)
        puzzles = len(self._first_by_puzzle)
        many_clash = clashes > max(_MOST_CLASHES * puzzles, 1)
        most_clash_unnamed = clashes > puzzles / 2 and not has_names
        if not many_clash and not most_clash_unnamed:
            return
        distinct = len(set(self._clashing_puzzles))
        if distinct > 1:
            which = f"{distinct:,} puzzles have"
        else:
            which = f"puzzle {self._clashing_puzzles[0]:,} has"
        how = "under one name" if has_names else "with no names that can be read"
        raise GameError(
            f"{which} different results, so it seems to hold several people's games {how}. "
            "Keep only your own, one to a row"
        )

    def _take_or_skip(self, finding: Finding) -> None:
        """Add a finding to the batch, or else note the reason that it is skipped."""
        try:
            self._take(finding.place, finding.what)
        except BadRounds:
            raise
        except GameError as error:
            self.skipped.append(ImportNote(finding.place, str(error)))

    def _take(self, place: str, what: Found) -> None:
        """Add one thing to the batch, as its kind needs. Raise `GameError` if it is unsound."""
        match what:
            case Skipped(why):
                self.skipped.append(ImportNote(place, why))
            case Remark(text):
                self._remark(place, text)
            case OldEncoding(name):
                self.old_encodings.add(name)
            case Exported():
                self._take_export(what)
            case Totals():
                self._take_totals(what)
            case WordGame():
                self._take_game(place, self._replay(place, what))
            case Result():
                self._take_game(place, what)

    def _remark(self, place: str, text: str) -> None:
        self.remarks.append(ImportNote(place, text))

    def _take_export(self, export: Exported) -> None:
        """Add all of an export. Raise `BadRounds` if it has faults that aren't to be skipped."""
        self.skipped += [ImportNote("", fault) for fault in export.faults]
        if export.faults and not self._skip_bad:
            raise BadRounds(first_and_count(self.skipped))
        self.revives_deleted = False
        self._records += export.contents.records
        self._results += export.contents.results
        self._word_lists |= export.contents.word_lists
        self._progress |= export.contents.progress

    def _take_totals(self, totals: Totals) -> None:
        """Keep the file's totals with most games. Raise `GameError` if the history's have more."""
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
        fewer = min(totals.played, self.totals.played)
        self._remark("", f"it also has other totals, of {fewer:,} games, which aren't taken")
        if totals.played > self.totals.played:
            self.totals = totals

    def _with_puzzle(self, totals: Totals) -> Totals:
        """Return totals as of the latest game that came with them, or else as of today.

        If the history has the same figures already, they keep the puzzle that they have there.
        """
        stored = self._player.history.totals()
        if stored and stored.puzzle is not None and stored.same_figures(totals):
            return stored
        latest = max(self._first_by_puzzle, default=number_of(self._player.today))
        return totals._replace(puzzle=latest)

    def _replay(self, place: str, game: WordGame) -> Record:
        """Play a game's guesses, and return its record. Raise `GameError` if that can't be done."""
        day = None
        if game.puzzle is not None:
            self._require_published(game.puzzle)
            day = day_of(game.puzzle)
        setup = SETUPS[game.hard]
        try:
            record = outside_game(self._player, setup, game.guesses, [game.secret], day)
        except IgnoresClue:
            self._remark(place, "a guess breaks hard mode's rule, so it isn't marked hard")
            return self._replay(place, game._replace(hard=False))
        if day is None:
            self._remark(place, "the table has no dates, so its games are filed under today")
            return undated(record)
        return record

    def _require_published(self, puzzle: int) -> None:
        if puzzle > latest_puzzle(self._player.today):
            raise GameError(f"puzzle {puzzle:,} hasn't come out yet")

    def _take_game(self, place: str, game: Played) -> None:
        """Add a record or a result. Raise `GameError` if its puzzle is unpublished or disputed."""
        if game.puzzle is not None:
            self._require_published(game.puzzle)
            self._require_agreement_in_file(place, game, game.puzzle)
            self._require_agreement_with_history(game, game.puzzle)
        if isinstance(game, Record):
            self._records.append(game)
        else:
            self._results.append(game)

    def _require_agreement_in_file(self, place: str, game: Played, puzzle: int) -> None:
        """Remember the file's first game of a puzzle. Raise `GameError` if a later one differs."""
        first = self._first_by_puzzle.setdefault(puzzle, _GameInFile(place, game))
        if not _could_be_one_game(game, first.game):
            self._clashing_puzzles.append(puzzle)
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
    """Return the game that the player's history has for each of the newspaper's puzzles."""
    records = [record for record in player.history.finished() if record.puzzle is not None]
    results = counting(player.history.results(), records)
    games: list[Played] = [*results, *records]
    return {game.puzzle: game for game in games}


def _could_be_one_game(one: Played, other: Played) -> bool:
    """Whether two records or results agree in everything that both of them tell."""
    if isinstance(one, Record) and isinstance(other, Record):
        return one.guesses == other.guesses and one.secrets == other.secrets
    return _as_result(one).agrees(_as_result(other))


def _as_result(game: Played) -> Result:
    return Result.of(game) if isinstance(game, Record) else game
