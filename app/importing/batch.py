"""One person's findings, checked against each other and against the history."""

from collections.abc import Iterable

from app.importing.readers.findings import (
    Exported,
    Finding,
    Found,
    OldEncoding,
    Remark,
    Skipped,
    WordGame,
)
from app.importing.summary import ImportNote, first_of
from app.session.history.elsewhere import outside_game, undated
from app.session.player import Player
from app.storage.merging import Contents
from app.storage.rows import TOTALS
from core import GameError, IgnoresClue, Record
from core.history.newspaper import SETUPS, Result, Totals, counting, day_of, number_of
from core.history.stats import Played

_A_GROUP = 0.1  # the share of its puzzles with two results, from which a file is several people's


class BadRounds(GameError):
    """An export of which only some can be imported."""


class Batch:
    def __init__(self, player: Player, findings: Iterable[Finding], *, skip_bad: bool) -> None:
        """Raises `GameError` if none of it should be taken."""
        self._player, self._skip_bad, history = player, skip_bad, player.history
        self.passed: list[ImportNote] = []
        self.remarks: list[ImportNote] = []
        self.old_encodings: set[str] = set()
        self.totals: Totals | None = None
        self.revive = True
        """Whether what was deleted here is wanted again. An export just hasn't heard of that."""
        self.contested = False
        """Whether any of it was passed over for what the history has."""
        self._records: list[Record] = []
        self._results: list[Result] = []
        self._lists: dict[str, object] = {}
        self._progress: dict[str, object] = {}
        logged = [record for record in history.finished() if record.puzzle is not None]
        stored: list[Played] = [*counting(history.results(), logged), *logged]
        self._stored = {each.puzzle: each for each in stored}
        self._seen: dict[int, tuple[str, Played]] = {}
        self._doubled: list[int] = []
        """The puzzle of each game that differs from an earlier one in the file."""
        has_names = False
        for place, what, sender in findings:
            has_names = has_names or bool(sender)
            try:
                self._take(place, what)
            except BadRounds:
                raise
            except GameError as error:
                self.passed.append(ImportNote(place, str(error)))
        if self.totals and self.totals.puzzle is None:
            self.totals = self._dated(self.totals)
        self._require_one_person(has_names)

    def _require_one_person(self, has_names: bool) -> None:
        """One clash is a slip, unless the file has little else and names nobody."""
        clashes, puzzles = len(self._doubled), len(self._seen)
        many = clashes > max(_A_GROUP * puzzles, 1)
        most = 2 * clashes > puzzles and not has_names
        if not many and not most:
            return
        doubled = len(set(self._doubled))
        which = f"{doubled:,} puzzles have" if doubled > 1 else f"puzzle {self._doubled[0]:,} has"
        how = "under one name" if has_names else "with no names that can be read"
        raise GameError(
            f"{which} different results, so it seems to hold several people's games {how}. "
            "Keep only your own, one to a row"
        )

    @property
    def contents(self) -> Contents:
        totals = {TOTALS: self.totals._asdict()} if self.totals else {}
        return Contents(self._records, self._results, self._lists, self._progress | totals)

    def _take(self, place: str, what: Found) -> None:
        match what:
            case Skipped(why):
                self.passed.append(ImportNote(place, why))
            case Remark(text):
                self.remarks.append(ImportNote(place, text))
            case OldEncoding(name):
                self.old_encodings.add(name)
            case Exported():
                self._take_export(what)
            case Totals():
                self._take_totals(what)
            case WordGame():
                self._take_game(place, self._record(place, what))
            case _:
                self._take_game(place, what)

    def _take_export(self, export: Exported) -> None:
        (records, results, lists, progress), faults = export
        self.passed += [ImportNote("", fault) for fault in faults]
        if faults and not self._skip_bad:
            raise BadRounds(first_of(self.passed))
        self.revive = False
        self._records += records
        self._results += results
        self._lists |= lists
        self._progress |= progress

    def _take_totals(self, totals: Totals) -> None:
        if (stored := self._player.history.totals()) and stored.played > totals.played:
            self.contested = True
            raise GameError(
                f"totals of {totals.played:,} games can't replace the {stored.played:,} that are "
                "here, unless you delete those in the dashboard first"
            )
        earlier = self.totals or totals
        fewer, self.totals = sorted([totals, earlier], key=lambda each: each.played)
        if fewer != self.totals:
            text = f"it also has other totals, of {fewer.played:,} games, which aren't taken"
            self.remarks.append(ImportNote("", text))

    def _dated(self, totals: Totals) -> Totals:
        """Return totals as of the latest game that came with them, or else as of today."""
        stored = self._player.history.totals()
        if stored and stored.puzzle is not None and stored.same_figures(totals):
            return stored
        return totals._replace(puzzle=max(self._seen, default=number_of(self._player.today)))

    def _record(self, place: str, game: WordGame) -> Record:
        day = None if game.puzzle is None else day_of(self._out(game.puzzle))
        try:
            setup = SETUPS[game.hard]
            record = outside_game(self._player, setup, game.guesses, [game.secret], day)
        except IgnoresClue:
            self.remarks.append(
                ImportNote(place, "a guess breaks hard mode's rule, so it isn't marked hard")
            )
            return self._record(place, game._replace(hard=False))
        if day:
            return record
        self.remarks.append(
            ImportNote(place, "the table has no dates, so its games are filed under today")
        )
        return undated(record)

    def _out(self, puzzle: int) -> int:
        if puzzle > number_of(self._player.today) + 1:
            raise GameError(f"puzzle {puzzle:,} hasn't come out yet")
        return puzzle

    def _take_game(self, place: str, game: Played) -> None:
        if (puzzle := game.puzzle) is not None:
            where, earlier = self._seen.setdefault(self._out(puzzle), (place, game))
            if not _agree(game, earlier):
                self._doubled.append(puzzle)
                raise GameError(f"{where} has a different game for puzzle {puzzle:,}")
            if not _agree(game, stored := self._stored.get(puzzle, game)):
                self.contested = True
                raise GameError(
                    f"your history has a different game for puzzle {puzzle:,} ({stored.result}), "
                    "which you would have to delete first"
                )
        if isinstance(game, Record):
            self._records.append(game)
        else:
            self._results.append(game)


def _agree(one: Played, other: Played) -> bool:
    """Whether they can be accounts of one game."""
    if isinstance(one, Record) and isinstance(other, Record):
        return (one.guesses, one.secrets) == (other.guesses, other.secrets)
    ours, theirs = (Result.of(each) if isinstance(each, Record) else each for each in (one, other))
    return ours.agrees(theirs)
