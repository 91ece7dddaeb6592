"""A habit, in a player's words."""

from collections.abc import Sequence

from core import capital
from core.insights import Habit, Slip
from core.phrases import counted

# Its name, and what to do about it.
_HABITS = {
    "repeat": ("Repeating a guess", "Look over the board before you press Enter."),
    "trap": (
        "Walking into traps",
        "When look-alikes outnumber your tries, test what differs between them, several at once.",
    ),
    "missed-win": ("Not going for the win", "With only a few candidates left, play one of them."),
    "dead-letters": (
        "Playing what is ruled out",
        "Check the keyboard grid: what is known to be out can tell you nothing more.",
    ),
    "weak-split": (
        "Leaving large groups",
        "Think of what is still possible, and test what about half of it has.",
    ),
}


def habit_name(habit: Habit) -> str:
    return _HABITS.get(habit.lesson, (habit.lesson, ""))[0]


def habit_advice(habit: Habit) -> str:
    return _HABITS.get(habit.lesson, ("", ""))[1]


def habit_cost(habit: Habit) -> str:
    cost = f"{habit.guesses_lost:.1f} guesses lost in {counted(len(habit.slips), 'turn')}"
    return f"{cost}, and {habit.trend}" if habit.trend else cost


def headline(rounds: int, habits: Sequence[Habit]) -> str:
    if not rounds:
        return "Finish a round, and your habits will show here."
    found = "your habits, the costliest first" if habits else "every guess was a good one"
    return f"From {counted(rounds, 'round')}: {found}."


def example(slip: Slip) -> str:
    played, best = map(capital, (slip.record.guesses[slip.row], slip.verdict.best))
    day = slip.record.ended or slip.record.started
    return f"{played} instead of {best}: guess {slip.row + 1} on {day.day} {day:%B %Y}"
