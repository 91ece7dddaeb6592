"""The messages that describe the result of an import, or of undoing one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.storage.friend_entries import count_friends_games
from app.storage.last_import import Undone
from app.storage.merging import Change, Clash, Merge, MergeOutcome
from app.storage.tables import TOTALS, Table
from core import Record
from core.history.newspaper import Totals
from core.history.stats import Played
from core.phrases import counted, listed
from core.words.letters import capital

_FIRST_GAMES_SHOWN = 2
_NOUNS_BY_TABLE: dict[Table, str] = {"rounds": "round", "results": "result"}
# What follows the count of the things with each outcome. A pronoun goes between the braces.
_OUTCOME_WORDS = {
    MergeOutcome.UPDATED: "brought up to date",
    MergeOutcome.KNOWN: "already here",
    MergeOutcome.DELETED_THERE: "deleted, as on the other machine",
    MergeOutcome.DELETED_HERE: "left out, since you deleted {} here",
}


class ImportNote(NamedTuple):
    """A message for the player, with the location in the file that it is about.

    `place` is a location such as `line 12`, or is empty if the note is about the whole file.
    """

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class ImportSummary(NamedTuple):
    """What an import did or, in a preview, what it would do."""

    merge: Merge
    """The account of what was new to the history, what was already there, and what conflicted."""
    games: Sequence[Played]
    totals: Totals | None
    skipped: Sequence[ImportNote]
    remarks: Sequence[ImportNote]
    senders: Sequence[str]
    """The people whose games were taken."""
    others_game_count: int
    """How many games of other senders were left out."""
    is_stored: bool
    """Whether the import was carried out, and not only previewed."""
    old_encodings: Sequence[str] = ()
    """The encodings that the file was taken to be in, other than Unicode."""

    @property
    def summary(self) -> str:
        """One line that says what was imported, and counts what wasn't.

        For example: `Imported 3 rounds; 2 already here; 1 passed over; read as Windows-1252`.
        """
        parts = [self._describe_what_is_new()]
        for outcome, words in _OUTCOME_WORDS.items():
            count = self._count_with_outcome(outcome)
            if count:
                pronoun = "it" if count == 1 else "them"  # as in "since you deleted them here"
                parts.append(f"{count:,} {words.format(pronoun)}")
        if self.skipped:
            parts.append(f"{len(self.skipped):,} passed over")
        if self.others_game_count:
            parts.append(f"{self.others_game_count:,} by other people left out")
        if self.old_encodings:  # the file wasn't Unicode, so its encoding was guessed
            parts.append(f"read as {listed(self.old_encodings)}")
        return "; ".join(parts)

    def _describe_what_is_new(self) -> str:
        """Return a phrase such as `Imported 3 rounds and 2 results from Ann`, or `Nothing new`."""
        outcomes = self.merge.outcomes
        new_things = _game_count_phrases(
            {table: outcomes[table, MergeOutcome.NEW] for table in _NOUNS_BY_TABLE}
        )
        # The totals are overall Wordle statistics, which are stored in the table "progress".
        has_new_totals = outcomes["progress", MergeOutcome.NEW] > 0
        if has_new_totals:
            if self.totals:
                new_things.append(f"the totals of {counted(self.totals.played, 'game')}")
            else:
                new_things.append("the totals")
        parts = []
        if new_things:
            whose = f" from {listed(self.senders)}" if self.senders else ""
            parts.append(f"{listed(new_things)}{whose}")
        if friends_game_count := self.merge.friends_games[MergeOutcome.NEW]:
            parts.append(_friends_results_phrase(friends_game_count))
        if not parts:
            return "Nothing new"
        verb = "Imported" if self.is_stored else "This would import"
        return f"{verb} {', and '.join(parts)}"

    def _count_with_outcome(self, wanted: MergeOutcome) -> int:
        """Return the number of imported items, of any type, that had this outcome in the merge."""
        outcomes = self.merge.outcomes
        counts = [count for (_table, outcome), count in outcomes.items() if outcome is wanted]
        return sum(counts) + self.merge.friends_games[wanted]

    @property
    def sample_lines(self) -> list[str]:
        """A line for each of the earliest games and for the latest, with `…` for any in between.

        They let the player check that the file's dates and scores were read correctly.
        """
        games = sorted(self.games, key=lambda game: game.day)
        if len(games) <= _FIRST_GAMES_SHOWN + 1:
            return [_describe_game(game) for game in games]
        first_lines = [_describe_game(game) for game in games[:_FIRST_GAMES_SHOWN]]
        return [*first_lines, "…", _describe_game(games[-1])]

    @property
    def details(self) -> list[str]:
        """One line for each conflict with the history, each remark, and each skipped item."""
        clashes = [_describe_clash(clash) for clash in self.merge.clashes]
        notes = [*_without_repeats(self.remarks), *self.skipped]
        return clashes + [str(note) for note in notes]


def _without_repeats(notes: Sequence[ImportNote]) -> list[ImportNote]:
    """Merge the notes that have the same text into one.

    The merged note has the first one's place and a count of the rest, as in `line 3 and 12 more`.
    """
    counts = Counter(note.text for note in notes)
    first_places: dict[str, str] = {}
    for note in notes:
        first_places.setdefault(note.text, note.place)
    merged = []
    for text, place in first_places.items():
        repeats = counts[text] - 1
        if repeats and place:  # a note with no place has nowhere to show the count
            place = f"{place} and {repeats:,} more"
        merged.append(ImportNote(place, text))
    return merged


def _describe_game(game: Played) -> str:
    """Return a line with a game's date, score and any guesses: `31 Jan 2026  1/6  CRANE`."""
    date = game.day
    line = f"{date.day:>2} {date:%b %Y}  {_score_text(game)}"
    if isinstance(game, Record):  # a bare result has a score, but no words
        line += f"  {capital(' '.join(game.guesses))}"
    return line.rstrip()


def _describe_clash(clash: Clash) -> str:
    """Return a sentence about two conflicting versions of the same game.

    It says which version counts in the statistics, and how the other one is kept: `The Wordle of
    3 May 2025 was played in two ways: 4/6 counts, and 3/6 is kept beside it`.
    """
    counted_game, other = clash
    date = counted_game.day
    name = f"The {counted_game.setup.game.title()} of {date.day} {date:%B %Y}"
    # Only a full record can become a practice round. A bare result has no words.
    kept = "as a practice round" if isinstance(other, Record) else "beside it"
    ways = f"{_score_text(counted_game)} counts, and {_score_text(other)} is kept {kept}"
    return f"{name} was played in two ways: {ways}"


def _score_text(game: Played) -> str:
    """Return a game's score, such as `4/6`, or a phrase to stand for it if the game isn't over."""
    return game.result if game.over else "the unfinished one"


def first_and_count(notes: Sequence[ImportNote]) -> str:
    """Return the text of the first note, followed by `(and 3 more)` if there are three others."""
    if len(notes) == 1:
        return str(notes[0])
    return f"{notes[0]} (and {len(notes) - 1:,} more)"


def undo_summary(undone: Undone) -> str:
    """Return a sentence that says what undoing an import removed, and which rounds it kept.

    For example: `Undid the import of 3 rounds, but kept 1 round that you have played since`.
    """
    rows_by_table: Counter[str] = Counter(change.table for change in undone.taken_back)
    removed = _game_count_phrases(rows_by_table)
    if any(change.key == TOTALS for change in undone.taken_back):
        removed.append("the totals")  # these are overall Wordle statistics, and not games
    if friends_game_count := sum(map(_count_added_friends_games, undone.taken_back)):
        removed.append(_friends_results_phrase(friends_game_count))
    summary = f"Undid the import of {listed(removed)}" if removed else "Undid the last import"
    if undone.played_since:
        kept = counted(undone.played_since, "round")
        return f"{summary}, but kept {kept} that you have played since"
    return summary


def _count_added_friends_games(change: Change) -> int:
    """Return how many of friends' games an import added, in changing one row."""
    if change.table != "progress" or change.after is None:
        return 0
    count_before = count_friends_games(*change.before) if change.before else 0
    return count_friends_games(*change.after) - count_before


def _friends_results_phrase(count: int) -> str:
    return "a friend's result" if count == 1 else f"{count:,} friends' results"


def _game_count_phrases(rows_by_table: Mapping[str, int]) -> list[str]:
    """Turn counts of rows, by database table, into phrases such as `3 rounds` and `1 result`.

    Tables that don't hold games, and counts of zero, are left out.
    """
    return [
        counted(rows_by_table[table], noun)
        for table, noun in _NOUNS_BY_TABLE.items()
        if rows_by_table.get(table)
    ]
