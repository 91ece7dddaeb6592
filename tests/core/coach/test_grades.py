import pytest

from core.coach.grades import Grade, grade_of
from core.coach.race import RaceJudgement


@pytest.mark.parametrize(
    ("cost", "grade"),
    [
        (0, Grade.GOOD),
        (0.049, Grade.GOOD),
        (0.05, Grade.INACCURACY),
        (0.14, Grade.INACCURACY),
        (0.25, Grade.MISTAKE),
        (0.5, Grade.BLUNDER),
    ],
)
def test_a_guess_is_graded_by_its_cost(cost, grade):
    assert grade_of(cost) is grade


@pytest.mark.parametrize(
    ("cost", "best_chance", "played_chance", "grade"),
    [
        (0, 0.5, 0.48, Grade.GOOD),
        (0, 0.5, 0.43, Grade.INACCURACY),
        (0, 0.5, 0.35, Grade.MISTAKE),
        (0, 0.06, 0, Grade.MISTAKE),
        (0.1, 0.5, 0.25, Grade.BLUNDER),
        (0.3, 0.5, 0.5, Grade.MISTAKE),
    ],
)
def test_a_guess_in_a_race_gets_the_worse_of_its_two_grades(
    cost, best_chance, played_chance, grade
):
    race = RaceJudgement(
        standing=None,
        best=None,
        win_chance=best_chance,
        played_chance=played_chance,
        quickest_chance=best_chance,
        chance_if_found_next=0.5,
    )
    assert grade_of(cost, race) is grade
