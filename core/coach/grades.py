"""The grade of a guess, from good to a blunder."""

from enum import StrEnum

from core.coach.race import NEGLIGIBLE, RaceJudgement
from core.ledger import GOOD


class Grade(StrEnum):
    """How much a guess gave away. The best grade is listed first, and the others are slips."""

    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# These are in guesses. Of real players' guesses after the opener, they make about 45% good,
# 29% inaccuracies, 17% mistakes and 9% blunders.
LEAST_COST_OF_AN_INACCURACY = GOOD
LEAST_COST_OF_A_MISTAKE = 0.25
LEAST_COST_OF_A_BLUNDER = 0.5

# These are in the chance of winning a duel or a match.
_LEAST_WIN_COST_OF_A_MISTAKE = 0.1
_LEAST_WIN_COST_OF_A_BLUNDER = 0.2


def grade_of(cost: float, race: RaceJudgement | None = None) -> Grade:
    """Grade a guess by its cost in guesses, or by what it did to a race if that is worse."""
    grades = [_grade_by_cost(cost)]
    if race:
        grades.append(_grade_in_race(race))
    return max(grades, key=list(Grade).index)


def _grade_by_cost(cost: float) -> Grade:
    if cost >= LEAST_COST_OF_A_BLUNDER:
        return Grade.BLUNDER
    if cost >= LEAST_COST_OF_A_MISTAKE:
        return Grade.MISTAKE
    if cost >= LEAST_COST_OF_AN_INACCURACY:
        return Grade.INACCURACY
    return Grade.GOOD


def _grade_in_race(race: RaceJudgement) -> Grade:
    if not race.is_mistake:
        return Grade.GOOD
    if race.win_cost >= _LEAST_WIN_COST_OF_A_BLUNDER:
        return Grade.BLUNDER
    gave_up_every_chance = race.played_chance < NEGLIGIBLE
    if race.win_cost >= _LEAST_WIN_COST_OF_A_MISTAKE or gave_up_every_chance:
        return Grade.MISTAKE
    return Grade.INACCURACY
