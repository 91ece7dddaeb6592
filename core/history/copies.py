"""Two copies of one round, from two machines, made into one.

The outcome doesn't depend on which copy is whose, so both machines come to hold the same.
"""

from dataclasses import replace
from zlib import crc32

from core.history.record import Place, Record
from core.history.variant import Source


def reconcile(ours: Record, theirs: Record) -> tuple[Record, Record | None]:
    """Return the copy that counts and, if they were played differently, the other as practice."""
    leading, other = sorted((ours, theirs), key=_precedence)
    if leading.continues(other):
        return _merge(leading, other), None
    return leading, as_practice(other)


def _merge(leading: Record, other: Record) -> Record:
    """Return the copy that was played further, with the help, notes and review of either."""
    last_marked = max(leading, other, key=_recency_of_notes)
    rival = None
    if leading.rival and last_marked.rival:
        rival = leading.rival._replace(notes=last_marked.rival.notes)

    help = leading.help
    if help != other.help:
        help = tuple(sorted({*leading.help, *other.help}))

    only_other_is_reviewed = not leading.verdicts and other.skill is not None
    reviewed = other if only_other_is_reviewed and leading.guesses == other.guesses else leading

    return replace(
        leading,
        started=min(leading.started, other.started),
        help=help,
        notes=last_marked.notes,
        markings=last_marked.markings,
        rival=rival,
        skill=reviewed.skill,
        verdicts=reviewed.verdicts,
    )


def _precedence(copy: Record) -> tuple[object, ...]:
    """Return a sort key that puts first the copy which counts.

    That is the one finished first, since the other may have known the secret, or else the one
    played further. The rest of the key only makes both machines break a tie alike.
    """
    moves = _both_sides_guesses(copy)
    rival_start = (copy.rival.secret, copy.rival.opens) if copy.rival else None
    other_fields = repr((copy.setup, rival_start, copy.rival_resigned, copy.puzzle))
    return not copy.over, copy.ended, -len(moves), moves, copy.secrets, other_fields


def _both_sides_guesses(copy: Record) -> tuple[str, ...]:
    if copy.rival:
        return copy.guesses + copy.rival.guesses
    return copy.guesses


def _recency_of_notes(copy: Record) -> tuple[int, int, list[str]]:
    """Return a sort key by how often the notes have changed, and then by how many there are."""
    notes = list(copy.notes)
    if copy.rival:
        notes += copy.rival.notes
    letters_marked = len("".join(notes))
    return copy.markings, letters_marked, notes


def as_practice(copy: Record) -> Record:
    """Return the practice round that a copy becomes when another copy counts."""
    words = " ".join(_both_sides_guesses(copy) + copy.secrets)
    id = f"{copy.id}-{crc32(words.encode()):08x}"
    # A game of a match becomes the last game of a match of its own, so that none follows it.
    place = Place(match=id, number=copy.setup.games) if copy.place else None
    return replace(
        copy,
        id=id,
        source=Source.PRACTICE,
        ended=copy.ended or copy.started,
        any_word=copy.any_word or copy.source is Source.OUTSIDE,
        daily=None,
        puzzle=None,
        place=place,
    )
