"""Sentences about a player's handicap, and the habits that add up to it.

The handicap is the average number of guesses that the player's decisions lose in a round. A habit
is one kind of mistake that the player repeats, and is identified by its `Lesson`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.text.figures import Figure
from core import Game, capital
from core.coach.lesson_kinds import Lesson
from core.coach.story import Turn
from core.history.insights import FINE_MARGINS, CostlyGuess, Habit
from core.history.recent_handicap import RECENT_ROUNDS, RecentHandicap
from core.history.trends import Trend
from core.phrases import counted, spelled_out

_FEWEST_FOR_A_HABIT = 3
"""A mistake must be made this often in one round for its summary to call it a habit."""


class _HabitWording(NamedTuple):
    """What a habit is called, and what to do about it."""

    name: str
    advice: str


_HABITS = {
    Lesson.REPEAT: _HabitWording(
        "Repeating a guess",
        "Look over the board before you press Enter.",
    ),
    Lesson.RACE: _HabitWording(
        "Not watching the race",
        "Look at your rival's rows: when they are about to finish, play only a word that fits.",
    ),
    Lesson.OPENER: _HabitWording(
        "Your opener",
        "Pick one that costs next to nothing, and keep to it.",
    ),
    Lesson.FIXED_OPENING: _HabitWording(
        "Finishing a fixed opening",
        "Look over the boards after each opening word, and stop once one of them can be won.",
    ),
    Lesson.CERTAIN_WORD: _HabitWording(
        "Leaving a certain word",
        "Play a word as soon as you know it: it costs nothing, and gives clues on every board.",
    ),
    Lesson.WRONG_BOARD: _HabitWording(
        "Guessing on the harder board",
        "When you go for a win, do it on the board with the fewest words left.",
    ),
    Lesson.ONE_BOARD: _HabitWording(
        "One board at a time",
        "When no board is nearly won, find a word that tests letters for several of them.",
    ),
    Lesson.TRAP: _HabitWording(
        "Walking into traps",
        "When candidates outnumber your tries, test what differs between them, several at once.",
    ),
    Lesson.LONG_SHOT: _HabitWording(
        "Long shots",
        "Plurals, past tenses and rare words are hardly ever the answer: look for a commoner word.",
    ),
    Lesson.KNOWN_SCORE: _HabitWording(
        "Asking what you already know",
        "Try to score a guess yourself before you play it. If you can, play another.",
    ),
    Lesson.ONE_COLOR: _HabitWording(
        "One colour at a time",
        "Mix two or three in a guess, and its reply tells you about their places too.",
    ),
    Lesson.ONE_CHANGE: _HabitWording(
        "One change at a time",
        "A single change is easy to read, but tells little. Change several things at once.",
    ),
    Lesson.MISSED_DEDUCTION: _HabitWording(
        "Missing a deduction",
        "After each reply, go back over the earlier rows, and mark what must be in or out.",
    ),
    Lesson.IGNORED_CLUE: _HabitWording(
        "Overlooking a clue",
        "Before a try for the win, check it against every row.",
    ),
    Lesson.MISSED_WIN: _HabitWording(
        "Not going for the win",
        "With only a few candidates left, play one of them.",
    ),
    Lesson.TOO_EAGER: _HabitWording(
        "Going for the win too soon",
        "Among three or more look-alikes, one guess that tests several beats trying each.",
    ),
    Lesson.DEAD_LETTERS: _HabitWording(
        "Playing what is ruled out",
        "Check the keyboard grid: what is known to be out can tell you nothing more.",
    ),
    Lesson.DOUBLED: _HabitWording(
        "Doubling too soon",
        "Until there is a reason for a double, test something new.",
    ),
    Lesson.KNOWN_LETTERS: _HabitWording(
        "Keeping the greens",
        "While many words are left, a green's place is better spent on a new letter.",
    ),
    Lesson.RARE_LETTERS: _HabitWording(
        "Testing rare letters",
        "Think of some words that still fit, and test the letters that many of them have.",
    ),
    Lesson.WEAK_SPLIT: _HabitWording(
        "Leaving large groups",
        "Think of what is still possible, and test what about half of it has.",
    ),
    FINE_MARGINS: _HabitWording(
        "Fine margins",
        "These were good guesses, a shade short of the best.",
    ),
}


_WORD_FOR_TREND = {
    Trend.STEADY: "steady",
    Trend.IMPROVING: "improving",
    Trend.WORSENING: "worsening",
}


def habit_name(lesson: str) -> str:
    """Return the display name of the habit with this lesson key, or the key if it is unknown."""
    return _HABITS[lesson].name if lesson in _HABITS else lesson


def habit_advice(lesson: str) -> str:
    """Return advice for the habit with this lesson key, or "" if the key is unknown."""
    return _HABITS[lesson].advice if lesson in _HABITS else ""


def round_habit_text(turns: Sequence[Turn]) -> str:
    """Return a sentence on the costliest habit of a round on one board, or "" if none.

    A small mistake that recurs can cost more than the worst guess.
    """
    costs_by_lesson: dict[Lesson, list[float]] = {}
    for turn in turns:
        if len(turn.boards) == 1 and turn.judgement.is_mistake:
            costs_by_lesson.setdefault(turn.judgement.lesson, []).append(turn.cost)
    costs_by_lesson.pop(Lesson.WEAK_SPLIT, None)  # such guesses have no one fault in common
    habits = [
        lesson for lesson, costs in costs_by_lesson.items() if len(costs) >= _FEWEST_FOR_A_HABIT
    ]
    if not habits:
        return ""
    costliest = max(habits, key=lambda lesson: sum(costs_by_lesson[lesson]))
    costs = costs_by_lesson[costliest]
    turn_count = spelled_out(len(costs), "turn")
    return f"One habit cost {sum(costs):.2f} over {turn_count}: {habit_name(costliest).lower()}."


def habit_cost(habit: Habit) -> str:
    """Return the guesses that a habit loses per round, how often it occurred, and any trend.

    For example: "0.12 a round, from 9 turns, and improving".
    """
    turns = counted(len(habit.costly_guesses), "turn")
    cost = f"{habit.per_round:.2f} a round, from {turns}"
    if habit.trend is Trend.UNKNOWN:
        return cost
    return f"{cost}, and {_WORD_FOR_TREND[habit.trend]}"


def handicap_figure(handicap: RecentHandicap, unanalysed_count: int) -> Figure:
    """Return the handicap of the latest rounds (the mean guesses lost in each) with its label.

    While any rounds haven't been analysed, the label is "handicap so far". After that it gives the
    handicap of the rounds before or, if there are too few, the margin of error.
    """
    latest = handicap.latest
    if unanalysed_count:
        label = "handicap so far"
    elif handicap.before:
        label = f"handicap (was {handicap.before.value:.2f})"
    else:
        label = f"handicap ±{latest.high - latest.value:.2f}"
    return Figure(label, f"{latest.value:.2f}")


def still_waiting(rounds: int) -> str:
    """Return a short note of how many rounds have yet to be analysed."""
    return f"{rounds:,} to analyse"


def left_out(rounds: int) -> str:
    """Return a sentence on how many rounds the handicap doesn't include yet."""
    return f"The handicap leaves out {counted(rounds, 'round')} still to be analysed."


def handicap_sentences(by_game: Mapping[Game, RecentHandicap], unanalysed_count: int) -> list[str]:
    """Return a sentence for each game's handicap, or one that says why there is none yet."""
    if by_game:
        return [_describe_handicap(game, handicap) for game, handicap in by_game.items()]
    if unanalysed_count:
        return ["Your habits will show here as your rounds are analysed."]
    return ["Finish a round, and your habits will show here."]


def _describe_handicap(game: Game, handicap: RecentHandicap) -> str:
    """Describe a game's latest handicap with its interval, and then the one before."""
    latest = handicap.latest
    rounds = counted(latest.rounds, "round")
    if latest.rounds == RECENT_ROUNDS:
        rounds = f"your latest {rounds}"
    sentence = (
        f"{game.title()} handicap: {latest.value:.2f} guesses behind par "
        f"({latest.low:.2f} to {latest.high:.2f}), over {rounds}."
    )
    before = handicap.before
    if before is None:
        return sentence
    return f"{sentence} It was {before.value:.2f} over the {before.rounds} before."


def example_text(mistake: CostlyGuess) -> str:
    """Return a line about one costly guess, as an example of a habit.

    For example: "FUZZY instead of CLINT: 0.42 lost on guess 2, 3 May 2026".
    """
    played = capital(mistake.record.guesses[mistake.row])
    best = capital(mistake.verdict.best)
    cost = f"{mistake.verdict.guesses_lost:.2f} lost on guess {mistake.row + 1}"
    when = mistake.record.ended or mistake.record.started  # an unfinished round has no end
    return f"{played} instead of {best}: {cost}, {when.day} {when:%B %Y}"


def training_effect_text(habit: Habit) -> str:
    """Return a comparison of a habit's cost before and since the player began to train it.

    The cost is in guesses per round. The result is "" if the habit has never been trained.
    """
    effect = habit.training_effect
    if not effect:
        return ""

    trained = f"Trained since {effect.began.day} {effect.began:%B %Y}"
    if not effect.rounds:
        return f"{trained}. It cost {effect.before:.2f} a round before: now play some."

    before = f"{effect.before:.2f} a round before"
    since = f"{effect.since:.2f} in the {counted(effect.rounds, 'round')} since"
    return f"{trained}: {before}, {since} ({describe_change(effect.trend)})."


def describe_change(trend: Trend) -> str:
    """Return a short phrase on whether a difference between two costs is a real change."""
    if trend is Trend.UNKNOWN:
        return "too early to tell"
    if trend is Trend.STEADY:
        return "that could be chance"
    return _WORD_FOR_TREND[trend]  # "improving" or "worsening"
