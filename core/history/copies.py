"""Merging two copies of one round, which were stored on different machines.

The outcome doesn't depend on which copy is the local one, so both machines end up with the same.
"""

from dataclasses import replace
from zlib import crc32

from core.history.record import Place, Record
from core.history.variant import Source


def reconcile(ours: Record, theirs: Record) -> tuple[Record, Record | None]:
    """Combine two records of the same round, and return the record to keep and any extra one.

    One copy takes precedence. If it has all the guesses of the other, the two are merged, and the
    extra record is None. Otherwise it is kept as it is, and the other becomes an extra practice
    round.
    """
    preferred, other = sorted((ours, theirs), key=_precedence)
    if preferred.continues(other):
        return _merge(preferred, other), None
    return preferred, as_practice(other)


def _can_borrow_review(copy: Record, other: Record) -> bool:
    """Whether a copy of a round lacks the coach's review, and the other's review would fit it."""
    # A review is stored as a verdict on each guess and an overall skill.
    lacks_review = not copy.verdicts
    other_has_review = other.skill is not None
    return lacks_review and other_has_review and copy.guesses == other.guesses


def _merge(leading: Record, other: Record) -> Record:
    """Merge two copies of a round, where `leading` has all the guesses of `other`.

    The result is `leading` with the earlier start, the help used in either, and the more recent
    letter notes. It borrows the other's review if it has none.
    """
    with_latest_notes = max(leading, other, key=_recency_of_notes)
    rival = None
    if leading.rival and with_latest_notes.rival:
        rival = leading.rival._replace(notes=with_latest_notes.rival.notes)

    help_used = leading.help
    if help_used != other.help:  # equal lists are left in their own order
        help_used = tuple(sorted({*leading.help, *other.help}))

    reviewed = other if _can_borrow_review(leading, other) else leading
    return replace(
        leading,
        started=min(leading.started, other.started),
        help=help_used,
        notes=with_latest_notes.notes,
        markings=with_latest_notes.markings,
        rival=rival,
        skill=reviewed.skill,
        verdicts=reviewed.verdicts,
    )


def _precedence(copy: Record) -> tuple[object, ...]:
    """Return a sort key that puts first the copy of a round that should count.

    A finished copy comes before an unfinished one. Of two finished copies the earlier counts,
    because by the later one the player may have known the secret. Next, the copy with more guesses
    comes first. The rest of the key only ensures that both machines break a tie the same way.
    """
    moves = _both_sides_guesses(copy)
    rival_start = (copy.rival.secret, copy.rival.opens) if copy.rival else None
    other_fields = repr((copy.setup, rival_start, copy.rival_resigned, copy.puzzle))
    tie_break = moves, copy.secrets, other_fields
    is_unfinished = not copy.over
    # `ended` is None for an unfinished copy, but then it only ever meets another None.
    return is_unfinished, copy.ended, -len(moves), tie_break


def _both_sides_guesses(copy: Record) -> tuple[str, ...]:
    """Return the player's guesses, followed by the rival's if there is a rival."""
    if copy.rival:
        return copy.guesses + copy.rival.guesses
    return copy.guesses


def _recency_of_notes(copy: Record) -> tuple[int, int, list[str]]:
    """Return a sort key that is greater for the copy whose letter notes are more recent.

    Notes have no timestamp, so the number of times that they were changed stands in for one. Ties
    are broken by the number of letters marked, and then by the letters themselves.
    """
    notes = list(copy.notes)
    if copy.rival:
        notes += copy.rival.notes
    letters_marked = len("".join(notes))
    times_changed = copy.markings
    return times_changed, letters_marked, notes


def as_practice(copy: Record) -> Record:
    """Turn the rejected copy of a round into a finished practice round, so that it isn't lost.

    Its new id is derived from its guesses and secrets, so every machine gives it the same one. It
    no longer counts as a daily or as a newspaper puzzle.
    """
    words = " ".join(_both_sides_guesses(copy) + copy.secrets)
    practice_id = f"{copy.id}-{crc32(words.encode()):08x}"
    # A game of a match becomes the last game of a match of its own, so that none follows it.
    place = Place(match=practice_id, number=copy.setup.games) if copy.place else None
    # A game played elsewhere may have any word as its secret. That must outlast the new source.
    any_word = copy.any_word or copy.source is Source.OUTSIDE
    return replace(
        copy,
        id=practice_id,
        source=Source.PRACTICE,
        ended=copy.ended or copy.started,  # an unfinished copy needs an end, to count as over
        any_word=any_word,
        daily=None,
        puzzle=None,
        place=place,
    )
