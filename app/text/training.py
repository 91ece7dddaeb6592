"""The names of the kinds of training, and what is said at the end of a sitting."""

from collections.abc import Sequence
from typing import NamedTuple

from app.text.habits import habit_name
from core.coach.drills import Drill
from core.phrases import counted


class _KindWording(NamedTuple):
    """What a kind of training is called, and what the player does in it."""

    name: str
    about: str


# The keys are the values of `TrainingKind`.
_KINDS = {
    "mixed": _KindWording("mixed", "A little of everything"),
    "mistakes": _KindWording("my mistakes", "Costly turns from your own games"),
    "openings": _KindWording("my openings", "What to play after your opener"),
    "daily": _KindWording("the day's puzzle", "The same one for everybody"),
    "rush": _KindWording("rush", "Three minutes against the clock"),
    "recall": _KindWording("recall", "Name everything that is left"),
    "middle": _KindWording("middle games", "Guess well, with no list to look at"),
    "finish": _KindWording("finishes", "Win against the hardest replies"),
    "trap": _KindWording("traps", "Find the guess that can't lose"),
    "split": _KindWording("splits", "Guess well, with the list in view"),
    "only": _KindWording("the only one", "Name the one that still fits"),
}


def kind_name(kind: str, habit: str = "") -> str:
    """Return the display name of what is being trained: the habit if any, or else the kind."""
    return habit_name(habit).lower() if habit else _KINDS[kind].name


def kind_description(kind: str) -> str:
    """Return a few words on what the player does in a kind of training."""
    return _KINDS[kind].about


def sitting_summary(scores: Sequence[float], change: int, rating: float) -> str:
    """Return how many puzzles of a sitting were solved, and how the player's rating moved.

    `scores` has a score for each puzzle, which is 0 if it wasn't solved. `rating` is the new
    rating, and `change` is the points gained or, if negative, lost.
    """
    tally = _tally(scores)
    if change > 0:
        return f"{tally} Your rating is up {change}, to {rating:.0f}."
    if change < 0:
        return f"{tally} Your rating is down {-change}, to {rating:.0f}."
    return tally


def revisit_summary(scores: Sequence[float]) -> str:
    """Return how many of a sitting's misses were solved when the player came back to them."""
    return _tally(scores, when=" this time")


def _tally(scores: Sequence[float], when: str = "") -> str:
    solved_count = sum(1 for score in scores if score)
    if len(scores) == 1:
        return f"You {'solved' if solved_count else 'missed'} it{when}."
    return f"You solved {solved_count or 'none'} of {len(scores)}{when}."


def rush_summary(solved: int, best: int) -> str:
    """Return a summary of a rush, which is a run of puzzles scored by how many are solved.

    `best` is the most that the player had solved in any earlier rush.
    """
    how_many = counted(solved, "puzzle") if solved else "no puzzle"
    tally = f"The rush is over, with {how_many} solved."
    if solved > best:
        return f"{tally} A new personal best!"
    if best == 0:
        return tally
    return f"{tally} Your best is {best}."


def position_name(drill: Drill, *, with_reply: bool) -> str:
    """Return a phrase by which a player knows a puzzle again, from its last row: "after MOIST"."""
    clues = max((board.clues for board in drill.boards), key=len)
    if not clues:
        return "on an empty board"
    guess, reply = clues[-1]
    position = f"after {drill.rules.capital(guess)}"
    if with_reply and len(drill.boards) == 1:
        return f"{position}: {drill.rules.name_reply(reply)}"
    return position
