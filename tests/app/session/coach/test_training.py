"""Puzzles, sittings, ratings, habits and replayed mistakes."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.coach.review import judge
from app.session.coach.training import Trainer
from app.session.history.statistics import Statistics
from app.session.work import Situation, never
from app.storage.history import History
from app.text.habits import habit_advice, training_effect_text
from core import Game, GameError, IgnoresClue, Mode, Refusal, Setup, Verdict, Vocabulary
from core.coach.drills import Task
from core.coach.lesson_kinds import Lesson
from core.coach.simulated_players import GRADES
from tests.app.command import run, run_json
from tests.app.files import bring, share
from tests.app.puzzles import (
    deal,
    everyday_coach,
    first_puzzle_where,
    miss,
    puzzle_on,
    right_answer,
    solve,
    trainer_for,
)
from tests.app.session.history.machines import send
from tests.histories import NOON, played, someone


def situation_of(puzzle):
    return Situation(puzzle.boards, puzzle.tries, Vocabulary.EVERYDAY)


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize("game", Game)
def test_every_kind_can_be_solved_in_every_game(game, task):
    puzzle = deal(trainer_for(task, game))
    solve(puzzle)
    assert puzzle.solved
    assert puzzle.score == 1
    assert puzzle.rating_change > 0
    assert History().all_records() == []


@pytest.mark.parametrize("task", Task)
def test_hard_mode_follows_the_player_and_its_puzzles_obey_it(task):
    mostly_hard = [share(900, 3, hard=True), share(901, 3, hard=True), share(902, 3)]
    bring("\n".join(mostly_hard))
    trainer = trainer_for(task)
    assert trainer.setup.mode is Mode.HARD

    puzzle = deal(trainer)
    if task is Task.TRAP:
        with pytest.raises(IgnoresClue):
            puzzle.answer("fuzzy")
    puzzle.give_up()
    [board] = puzzle.solution_steps[-1].after if puzzle.solution_steps else puzzle.boards
    for row, guess in enumerate(board.guesses):
        assert board.rules.accept(guess, board.clues[:row]) == guess


@pytest.mark.parametrize("seed", range(4))
def test_a_puzzle_judges_a_guess_as_a_review_does(seed):
    dealt = deal(trainer_for("split", seed=seed))
    for guess in dealt.only_board.likely[:3]:
        puzzle = puzzle_on(dealt.drill)
        puzzle.answer(guess)
        judgement = judge(situation_of(dealt), guess, never).judgement
        assert puzzle.solved == (not judgement.is_mistake)


def test_a_wrong_guess_counts_is_told_why_and_may_be_tried_again():
    trainer = trainer_for("middle")
    puzzle = deal(trainer)
    best = right_answer(puzzle)

    miss(puzzle)
    assert not puzzle.over
    assert puzzle.response.text == "You played that in row 1."
    assert puzzle.response.rows == {0}
    assert puzzle.rating_change < 0

    puzzle.answer("fuzzy")
    assert "FUZZY is a blunder" in puzzle.response.text
    assert best.upper() not in puzzle.response.text

    puzzle.answer(best)
    assert puzzle.solved
    assert puzzle.outcome == "Right, but only the first try counts"
    assert trainer.scores == [0]


def test_each_hint_halves_the_score_and_giving_up_counts():
    trainer = trainer_for("middle")
    hinted = deal(trainer)
    hinted.hint()
    hinted.hint()
    with pytest.raises(Refusal, match="no more hints"):
        hinted.hint()
    solve(hinted)
    assert trainer.scores == [0.25]

    given_up = deal(trainer)
    given_up.give_up()
    assert trainer.scores == [0.25, 0]
    assert given_up.rating_change < 0
    assert given_up.solution_steps[0].guess.upper() in given_up.response.text
    assert sum(group.size for group in given_up.groups(0, board_index=0)) == len(
        given_up.only_board.likely
    )


def test_recall_tells_what_was_missed_by_its_chance():
    puzzle = first_puzzle_where(
        lambda puzzle: len(puzzle.only_board.likely) > 3, trainer_for("recall")
    )
    likeliest, *_, least_likely = puzzle.only_board.likely
    puzzle.answer(least_likely)
    puzzle.answer("")  # which ends the list
    assert puzzle.over
    assert not puzzle.solved
    assert puzzle.response.text.startswith(f"You left out {likeliest.upper()} ")


def test_a_finish_starts_again_when_the_trap_closes():
    puzzle = deal(trainer_for("finish"))
    miss(puzzle)
    assert "the trap closes" in puzzle.response.text
    assert puzzle.boards == puzzle.drill.boards

    solve(puzzle)
    assert puzzle.solved
    assert puzzle.score == 0


def test_a_sitting_is_ten_puzzles_and_ratings_follow_results():
    trainer = trainer_for("only", Game.MASTERMIND, seed=3)
    for _ in range(9):
        solve(deal(trainer))
    assert not trainer.over

    deal(trainer).give_up()
    assert trainer.over
    assert trainer.summary.startswith("You solved 9 of 10. Your rating is up")
    assert Trainer(someone(), Game.MASTERMIND).ratings == trainer.ratings


def test_a_rush_ends_on_three_misses_or_three_minutes_and_keeps_its_best():
    now = NOON
    trainer = Trainer(someone(now=lambda: now, seed=1), Game.MASTERMIND, "rush")
    for answer in (solve, miss, solve, miss, miss):
        answer(deal(trainer))
    assert trainer.over
    assert trainer.summary == "The rush is over, with 2 puzzles solved. A new personal best!"

    first_of_next_rush = deal(trainer)
    now += timedelta(minutes=3)
    solve(first_of_next_rush)
    assert trainer.over
    assert trainer.summary.endswith("no puzzle solved. Your best is 2.")
    assert trainer.rating == 1000  # as at the start, since a rush isn't rated


def test_the_days_puzzle_is_the_same_for_everybody_and_comes_once():
    someone_elses = deal(trainer_for("daily", seed=1))
    trainer = trainer_for("daily", seed=2, hard=True)
    todays = deal(trainer)
    tomorrows = deal(Trainer(someone(now=NOON + timedelta(days=1)), Game.WORDLE, "daily"))
    assert todays.drill == someone_elses.drill
    assert todays.drill != tomorrows.drill

    solve(todays)
    with pytest.raises(Refusal, match="done today's"):
        deal(trainer)


@pytest.mark.parametrize(
    ("game", "rows"),
    [(Game.WORDLE, ("lapse", "halve")), (Game.JOTTO, ("agile", "hello", "forge"))],
)
def test_the_days_puzzle_is_the_one_that_earlier_releases_set(game, rows):
    new_year = NOON.replace(year=2027, month=1, day=1)
    [board] = deal(Trainer(someone(now=new_year), game, "daily")).drill.boards
    assert board.guesses[: len(rows)] == rows


def fails(simulated_player, puzzle, rng):
    guess = simulated_player.guess(puzzle.boards, puzzle.tries, rng)
    return judge(situation_of(puzzle), guess, never).judgement.is_mistake


@pytest.mark.parametrize(
    ("game", "habit"),
    [
        (Game.WORDLE, Lesson.TRAP),
        (Game.WORDLE, Lesson.LONG_SHOT),
        (Game.WORDLE, Lesson.DEAD_LETTERS),
        (Game.MASTERMIND, Lesson.TRAP),
        (Game.MASTERMIND, Lesson.ONE_COLOR),
        (Game.MASTERMIND, Lesson.MISSED_DEDUCTION),
        (Game.JOTTO, Lesson.ONE_CHANGE),
        (Game.JOTTO, Lesson.KNOWN_SCORE),
    ],
)
def test_a_habits_puzzles_catch_whoever_has_it(game, habit):
    expert = GRADES[-1]
    expert_with_habit = expert._replace(habit=habit)
    rng = Random(0)
    failures_with_habit = 0
    failures_without = 0
    for seed in range(5):
        puzzle = deal(trainer_for("mixed", game, seed=seed, habit=habit))
        failures_with_habit += fails(expert_with_habit, puzzle, rng)
        failures_without += fails(expert, puzzle, rng)
    assert failures_with_habit >= failures_without + 3


@pytest.mark.parametrize("habit", ["rare-letters", "known-letters", "doubled", "weak-split"])
def test_the_habits_that_waste_a_place_have_puzzles(habit):
    puzzle = deal(trainer_for("mixed", habit=habit))
    assert puzzle.drill.rating > 0


def test_a_habit_of_another_game_has_no_puzzles():
    with pytest.raises(GameError, match="doesn't arise in this game"):
        deal(trainer_for("mixed", Game.JOTTO, habit="one-colour"))


def round_with_a_doubled_letter(day, cost):
    """Return an analysed round, played so many days after a second past noon."""
    when = NOON + timedelta(days=day, seconds=1)
    record = played(Setup("wordle"), "crane", ["slate", "crane"], when=when)
    good = Verdict("good", skill=99, luck=50, best="slate")
    doubled = Verdict("doubled", skill=50, luck=50, best="x", guesses_lost=cost)
    return replace(record, verdicts=(good, doubled))


@pytest.mark.parametrize(("rounds_since", "trend"), [(3, "too early to tell"), (30, "improving")])
def test_insights_show_a_trained_habits_cost_before_and_since(rounds_since, trend):
    costs_before = [0, 0.5, 0.5] * 10
    costs = costs_before + [0] * rounds_since
    first_day = -len(costs_before)
    History().merge(
        round_with_a_doubled_letter(day, cost) for day, cost in enumerate(costs, first_day)
    )
    deal(trainer_for("mixed", habit="doubled")).give_up()  # the training begins at noon

    [habit] = Statistics(someone()).insights().habits
    assert training_effect_text(habit).endswith(
        f"0.33 a round before, 0.00 in the {rounds_since} rounds since ({trend})."
    )


def mend_mistakes(day):
    """Solve one sitting of replayed mistakes, and return how many it had."""
    trainer = Trainer(someone(now=NOON + timedelta(days=day)), Game.WORDLE, "mistakes")
    if trainer.waiting()["mistakes"] == 0:
        return 0
    openers = []
    while not trainer.over:
        puzzle = deal(trainer)
        solve(puzzle)
        openers.append(puzzle.only_board.guesses[0])
    for opener, next_opener in pairwise(openers):
        assert opener != next_opener, "two mistakes in a row came from one game"
    return len(openers)


def test_a_mended_mistake_comes_back_after_days_and_then_weeks():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "slate", "stale"]))
    someone().save(played(Setup("wordle"), "crane", ["react", "react", "crane"]))
    list(analyse(someone(), never))

    # Two of the three are from one game, so they may take two sittings.
    assert mend_mistakes(day=0) + mend_mistakes(day=0) == 3
    assert mend_mistakes(day=2) == 0
    assert mend_mistakes(day=3) + mend_mistakes(day=3) == 3
    assert mend_mistakes(day=12) == 0
    assert mend_mistakes(day=13) > 0


def test_progress_merges_between_machines(tmp_path):
    here = someone(History(tmp_path / "here" / "history.sqlite3"), seed=97)
    there = someone(History(tmp_path / "there" / "history.sqlite3"), seed=98)
    solve(deal(Trainer(here, Game.MASTERMIND)))
    solve(deal(Trainer(there, Game.MASTERMIND)))
    send(here, there)
    send(there, here)

    ratings = Trainer(here, Game.MASTERMIND).ratings
    assert ratings == Trainer(there, Game.MASTERMIND).ratings
    assert ratings[-1].puzzles == 2


def test_a_rating_of_format_2_is_where_the_trials_begin():
    History().save_value("progress", "rating:wordle", {"points": 1234.5, "puzzles": 40})
    History().save_value("progress", "trial:junk", ["wordle", "never"])
    assert Trainer(someone(), Game.WORDLE).ratings == [(1234.5, 40)]


def test_training_in_the_line_mode_follows_its_seed(monkeypatch, tmp_path):
    def train_in(folder):
        monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / folder))
        typed = "fuzzy\nxx\n!hint\n!giveup\n!step\n!rating\n!quit\n"
        return run("train", "--plain", "--seed", 1, input=typed).stdout

    said = train_in("one home")
    assert train_in("another") == said
    assert "Not quite. FUZZY is a" in said
    assert "Missed. The coach plays" in said
    assert "makes these groups" in said
    assert "has gone 1000, 9" in said
    assert run_json("stats") == {"stats": []}


@pytest.mark.parametrize("kind", ["rush", "daily"])
def test_a_contest_has_no_hints(kind):
    puzzle = deal(trainer_for(kind))
    with pytest.raises(Refusal, match="has no hints"):
        puzzle.hint()


def test_enough_words_recalled_stand_though_slips_end_the_puzzle():
    trainer = trainer_for("recall", Game.MASTERMIND)
    puzzle = first_puzzle_where(lambda puzzle: len(puzzle.only_board.likely) == 4, trainer)
    for word in puzzle.only_board.likely[:3]:
        puzzle.answer(word)
    for _ in range(3):
        miss(puzzle)
    assert puzzle.over
    assert puzzle.solved


def test_an_openers_two_hints_differ():
    puzzle = deal(trainer_for("mixed", Game.MASTERMIND, habit="opener"))
    puzzle.hint()
    puzzle.hint()
    assert puzzle.hints[0] != puzzle.hints[1]


def test_hints_halve_the_gain_and_never_make_a_right_answer_lose_points():
    trainer = trainer_for("only", Game.MASTERMIND)
    puzzle = deal(trainer)
    full_gain = trainer.record.points_for(puzzle.drill.rating, credit=1)
    assert puzzle.worth == f"Worth {full_gain} points, which a hint halves"

    puzzle.hint()
    puzzle.hint()
    promised = puzzle.worth
    solve(puzzle)
    assert puzzle.rating_change == pytest.approx(full_gain / 4, abs=1)
    assert promised.startswith(f"Now worth {puzzle.rating_change} point")
    assert Trainer(someone(), Game.MASTERMIND).ratings == trainer.ratings


@pytest.mark.parametrize("kind", ["trap", "finish"])
@pytest.mark.parametrize("game", [Game.WORDLE, Game.MASTERMIND])
def test_most_of_the_words_in_a_trap_could_lose(game, kind):
    trainer = trainer_for(kind, game)
    for _ in range(3):
        puzzle = deal(trainer)
        words = puzzle.only_board.likely
        judgements = [everyday_coach().judge(puzzle.boards, puzzle.tries, word) for word in words]
        risky = [judgement for judgement in judgements if judgement.played.risk > 0]
        assert len(risky) > len(words) / 2


def test_a_habits_rule_is_given_only_afterwards():
    puzzle = deal(trainer_for("mixed", Game.MASTERMIND, habit="one-colour"))
    rule = habit_advice("one-colour")
    assert rule not in puzzle.task
    assert puzzle.advice == ""

    puzzle.give_up()
    assert puzzle.advice == rule


def test_misses_can_be_revisited_until_they_are_solved_and_are_not_rated_again():
    trainer = trainer_for("rush", Game.MASTERMIND)
    solve(deal(trainer))
    missed_drills = []
    while not trainer.over:
        puzzle = deal(trainer)
        miss(puzzle)
        missed_drills.append(puzzle.drill)
    trials = list(trainer.record.trials)

    trainer.revisit()
    assert trainer.time_left is None
    for drill in missed_drills[:2]:
        puzzle = deal(trainer)
        assert puzzle.drill == drill
        solve(puzzle)
    deal(trainer).give_up()
    assert trainer.summary == "You solved 2 of 3 this time."

    trainer.revisit()
    solve(deal(trainer))
    assert trainer.summary == "You solved it this time."
    assert not trainer.can_revisit
    assert trainer.record.trials == trials


def test_the_line_mode_lists_the_kinds_and_a_sittings_misses():
    typed = "!kinds\n!revisit\n!giveup\n!revisit\n!quit\n"
    said = run("train", "mastermind", "--plain", "--kind", "daily", input=typed).stdout
    assert "!train daily: The same one for everybody (1 due)." in said
    assert "Misses can be revisited at the end of a sitting" in said
    assert "!revisit sets this again, unrated:\n  What is left, after " in said
    assert said.count("\nWhat is left.\n") == 2
