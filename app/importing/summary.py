"""What an import came to, in words."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from app.storage.last_import import Undone
from app.storage.merging import Clash, Merge, MergeOutcome
from app.storage.rows import TOTALS
from core import Record
from core.history.newspaper import Totals
from core.history.stats import Played
from core.phrases import counted, listed
from core.words.letters import capital

_GLIMPSED = 2
_NOUNS = {"rounds": "round", "results": "result"}


class ImportNote(NamedTuple):
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class ImportSummary(NamedTuple):
    merge: Merge
    games: Sequence[Played]
    totals: Totals | None
    passed: Sequence[ImportNote]
    remarks: Sequence[ImportNote]
    senders: Sequence[str]
    others: int
    """The games of other senders."""
    stored: bool
    old_encodings: Sequence[str] = ()
    """The encodings that the file was taken to be in, other than Unicode."""

    @property
    def summary(self) -> str:
        merge, whose = self.merge, f" from {listed(self.senders)}" if self.senders else ""
        taken = _counts({table: merge.fates[table, MergeOutcome.NEW] for table in _NOUNS})
        if merge.fates["progress", MergeOutcome.NEW]:
            totals = self.totals and f" of {counted(self.totals.played, 'game')}"
            taken.append(f"the totals{totals or ''}")
        verb = "Imported" if self.stored else "This would import"
        parts = [f"{verb} {listed(taken)}{whose}" if taken else "Nothing new"]
        fates = {
            MergeOutcome.UPDATED: "brought up to date",
            MergeOutcome.KNOWN: "already here",
            MergeOutcome.DELETED_THERE: "deleted, as on the other machine",
            MergeOutcome.DELETED_HERE: "left out, since you deleted it here",
        }
        for fate, words in fates.items():
            if count := sum(n for (_, each), n in merge.fates.items() if each is fate):
                parts.append(
                    f"{count:,} {words if count == 1 else words.replace(' it ', ' them ')}"
                )
        if self.passed:
            parts.append(f"{len(self.passed):,} passed over")
        if self.others:
            parts.append(f"{self.others:,} by other people left out")
        if self.old_encodings:
            parts.append(f"read as {listed(self.old_encodings)}")
        return "; ".join(parts)

    @property
    def glimpse(self) -> list[str]:
        """The first games and the last, by which to see that the file was understood."""
        games = sorted(self.games, key=attrgetter("day"))
        lines = [_glimpse(game) for game in games[:_GLIMPSED] + games[_GLIMPSED:][-1:]]
        return [*lines[:-1], "…", lines[-1]] if len(games) > len(lines) else lines

    @property
    def details(self) -> list[str]:
        """A line for each thing that the player might want to look into."""
        remarks = Counter(remark.text for remark in self.remarks)
        firsts = {remark.text: remark.place for remark in reversed(self.remarks)}
        return [
            *map(_clash, self.merge.clashes),
            *(
                str(_repeated(ImportNote(firsts[text], text), count))
                for text, count in remarks.items()
            ),
            *map(str, self.passed),
        ]


def _repeated(note: ImportNote, count: int) -> ImportNote:
    """The first of several notes that say the same, standing for them all."""
    if count == 1 or not note.place:
        return note
    return ImportNote(f"{note.place} and {count - 1:,} more", note.text)


def _glimpse(game: Played) -> str:
    words = capital(" ".join(game.guesses)) if isinstance(game, Record) else ""
    return f"{game.day.day:>2} {game.day:%b %Y}  {_score(game)}  {words}".rstrip()


def _clash(clash: Clash) -> str:
    counts, other = clash
    name = f"The {counts.setup.game.title()} of {counts.day.day} {counts.day:%B %Y}"
    kept = "as a practice round" if isinstance(other, Record) else "beside it"
    ways = f"{_score(counts)} counts, and {_score(other)} is kept {kept}"
    return f"{name} was played in two ways: {ways}"


def _score(played: Played) -> str:
    return played.result if played.over else "the unfinished one"


def first_of(notes: Sequence[ImportNote]) -> str:
    return f"{notes[0]}" + f" (and {len(notes) - 1:,} more)" * (len(notes) > 1)


def undo_summary(undone: Undone) -> str:
    """Say what an undo took back, and what it left."""
    changes = undone.taken_back
    things = _counts(Counter(change.table for change in changes))
    if any(change.key == TOTALS for change in changes):
        things.append("the totals")
    summary = f"Undid the import of {listed(things)}" if things else "Undid the last import"
    if undone.played_since:
        kept = counted(undone.played_since, "round")
        return f"{summary}, but kept {kept} that you have played since"
    return summary


def _counts(by_table: dict[str, int]) -> list[str]:
    return [counted(by_table[table], noun) for table, noun in _NOUNS.items() if by_table.get(table)]
