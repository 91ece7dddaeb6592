"""A handicap and its habits, in a player's words."""

from collections.abc import Mapping

from core import Game, capital
from core.history.insights import FINE_MARGINS, Habit, Handicap, Slip
from core.phrases import counted

# Its name, and what to do about it.
_HABITS = {
    "repeat": ("Repeating a guess", "Look over the board before you press Enter."),
    "opener": ("Your opener", "Pick one that costs next to nothing, and keep to it."),
    "trap": (
        "Walking into traps",
        "When look-alikes outnumber your tries, test what differs between them, several at once.",
    ),
    "long-shot": (
        "Long shots",
        "Plurals, past tenses and rare words are hardly ever the answer: look for a commoner word.",
    ),
    "ignored-clue": ("Overlooking a clue", "Before a try for the win, check it against every row."),
    "missed-win": ("Not going for the win", "With only a few candidates left, play one of them."),
    "too-eager": (
        "Going for the win too soon",
        "Among three or more look-alikes, one guess that tests several beats trying each.",
    ),
    "dead-letters": (
        "Playing what is ruled out",
        "Check the keyboard grid: what is known to be out can tell you nothing more.",
    ),
    "doubled": ("Doubling too soon", "Until there is a reason for a double, test something new."),
    "known-letters": (
        "Keeping the greens",
        "While many words are left, a green's place is better spent on a new letter.",
    ),
    "rare-letters": (
        "Testing rare letters",
        "Think of some words that still fit, and test the letters that many of them have.",
    ),
    "weak-split": (
        "Leaving large groups",
        "Think of what is still possible, and test what about half of it has.",
    ),
    FINE_MARGINS: ("Fine margins", "These were good guesses, a shade short of the best."),
}


def habit_name(lesson: str) -> str:
    return _HABITS.get(lesson, (lesson, ""))[0]


def habit_advice(lesson: str) -> str:
    return _HABITS.get(lesson, ("", ""))[1]


def habit_cost(habit: Habit) -> str:
    cost = f"{habit.per_round:.2f} a round, from {counted(len(habit.slips), 'turn')}"
    return f"{cost}, and {habit.trend}" if habit.trend else cost


def handicap_figure(handicap: Handicap, waiting: int) -> dict[str, str]:
    """Return it by its label, which has the interval once no round is waiting to be analysed."""
    qualifier = "so far" if waiting else f"±{handicap.high - handicap.value:.2f}"
    return {f"handicap {qualifier}": f"{handicap.value:.2f}"}


def still_waiting(rounds: int) -> str:
    return f"{rounds:,} to analyse"


def left_out(rounds: int) -> str:
    return f"The handicap leaves out {counted(rounds, 'round')} still to be analysed."


def handicaps(found: Mapping[Game, Handicap], waiting: int) -> list[str]:
    if not found and waiting:
        return ["Your habits will show here as your rounds are analysed."]
    if not found:
        return ["Finish a round, and your habits will show here."]
    return [
        f"{game.title()} handicap: {each.value:.2f} guesses behind par "
        f"({each.low:.2f} to {each.high:.2f}), over {counted(each.rounds, 'round')}."
        for game, each in found.items()
    ]


def example(slip: Slip) -> str:
    played, best = map(capital, (slip.record.guesses[slip.row], slip.verdict.best))
    day = slip.record.ended or slip.record.started
    cost = f"{slip.verdict.guesses_lost:.2f} lost on guess {slip.row + 1}"
    return f"{played} instead of {best}: {cost}, {day.day} {day:%B %Y}"


def cure_text(habit: Habit) -> str:
    """Of a habit that has been trained. It claims a change only on evidence."""
    if not (cure := habit.cure):
        return ""
    trained = f"Trained since {cure.began.day} {cure.began:%B %Y}"
    if not cure.rounds:
        return f"{trained}. It cost {cure.before:.2f} a round before: now play some."
    verdict = {"": "too early to tell", "steady": "that could be chance"}.get(
        cure.trend, cure.trend
    )
    since = f"{cure.since:.2f} in the {counted(cure.rounds, 'round')} since"
    return f"{trained}: {cure.before:.2f} a round before, {since} ({verdict})."
