"""Two copies of one round, from two machines, made into one.

The outcome doesn't depend on which copy is whose, so both machines come to hold the same.
"""

from dataclasses import replace
from zlib import crc32

from core.history.record import Place, Record, Source


def reconcile(ours: Record, theirs: Record) -> tuple[Record, Record | None]:
    """The round that counts and, if the two were played differently, the other as practice."""
    first, second = sorted((ours, theirs), key=_precedence)
    if not first.continues(second):
        return first, as_practice(second)
    marked = max(first, second, key=lambda copy: (copy.markings, _marks(copy)))
    same_moves = first.guesses == second.guesses
    reviewed = second if same_moves and not first.verdicts and second.skill is not None else first
    rival = first.rival and marked.rival and first.rival._replace(notes=marked.rival.notes)
    whole = replace(
        first,
        started=min(first.started, second.started),
        help=first.help if first.help == second.help else tuple(sorted({*ours.help, *theirs.help})),
        notes=marked.notes,
        markings=marked.markings,
        rival=rival,
        skill=reviewed.skill,
        verdicts=reviewed.verdicts,
    )
    return whole, None


def _precedence(copy: Record) -> tuple[object, ...]:
    """The one that was finished first, since the other may have known the secret."""
    return not copy.over, copy.ended, -len(_moves(copy)), _moves(copy), copy.secrets, _rest(copy)


def _rest(copy: Record) -> str:
    return repr((copy.setup, copy.rival and copy.rival[:2], copy.rival_resigned, copy.puzzle))


def _moves(copy: Record) -> tuple[str, ...]:
    return copy.guesses + (copy.rival.guesses if copy.rival else ())


def _marks(copy: Record) -> tuple[int, tuple[str, ...]]:
    marks = (*copy.notes, *(copy.rival.notes if copy.rival else ()))
    return len("".join(marks)), marks


def as_practice(copy: Record) -> Record:
    """Return the practice round that a copy becomes when another copy counts."""
    id = f"{copy.id}-{crc32(' '.join(_moves(copy) + copy.secrets).encode()):08x}"
    return replace(
        copy,
        id=id,
        source=Source.PRACTICE,
        ended=copy.ended or copy.started,
        any_word=copy.any_word or copy.source is Source.OUTSIDE,
        daily=None,
        puzzle=None,
        place=copy.place and Place(id, copy.setup.games),
    )
