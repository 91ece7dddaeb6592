"""Puzzles: how soon they come, whether a habit's drills catch it, and what their ratings predict.

python -m tests.benchmarks.training [TABLE...]

A table has games that people played, as for `tests.benchmarks.real_games`.
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from app.session.coach.training import Trainer
from app.session.player import Player
from app.session.work import never, new_coach
from core import Board, Game, GameError, Opponent, Setup, Vocabulary
from core.coach.drill_maker import DrillMaker
from core.coach.drill_positions import board_counts_for
from core.coach.drills import Drill, Task
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY, can_arise
from core.coach.simulated_players import GRADES
from core.coach.temptations import TEMPTATIONS
from core.solver import opponent_move
from tests.benchmarks.real_games import read_games

PLAYER = Player.local(seed=0, stored=False)
COACH = new_coach(never, Vocabulary.EVERYDAY)
SETUPS = [Setup("wordle"), Setup("wordle", mode="hard"), Setup("mastermind"), Setup("jotto")]
SEVERAL_BOARDS = [Setup("wordle", boards=2), Setup("wordle", boards=4)]

PUZZLES_A_TASK = 12
SLOW_SECONDS = 0.3

DRILLS_A_HABIT = 12
TRIES_A_DRILL = 4
DRILL_RATING = 1000
GOOD_PLAYER = GRADES[3]  # who is rated well above those drills

DRILLS_FOR_OPPONENTS = 60
WEAKER_LEVELS = (Opponent.NOVICE, Opponent.CASUAL, Opponent.STRONG)


def drill_maker(setup, seed):
    rules = PLAYER.library.rules(setup, any_word=True)
    return DrillMaker(rules, setup.tries, COACH, Random(seed), setup.boards)


def title(setup):
    return " ".join([setup.game, *setup.traits])


def fails(drill, guess):
    return COACH.judge(drill.boards, drill.tries, guess).is_mistake


# Speed


def report_speed(setup):
    first_times = {}
    slowest_by_task = {}
    later_times = []
    for task in Task:
        trainer = Trainer(PLAYER, setup.game, task.value, hard=setup.mode == "hard")
        first_times[task] = seconds_to_deal(trainer)  # which fills the caches
        times = [seconds_to_deal(trainer) for _ in range(PUZZLES_A_TASK)]
        slowest_by_task[task.value] = round(max(times), 2)
        later_times += times

    slow = sum(seconds > SLOW_SECONDS for seconds in later_times)
    print(
        f"{title(setup)}: first {first_times[Task.RECALL]:.2f} s, "
        f"then median {median(later_times):.3f} s, slowest {max(later_times):.2f} s, "
        f"{slow} of {len(later_times)} over {SLOW_SECONDS} s; {slowest_by_task}"
    )


def seconds_to_deal(trainer):
    start = process_time()
    list(trainer.deal(never))
    return process_time() - start


# Habits


def report_habits(setup):
    maker = drill_maker(setup, seed=1)
    rng = Random(2)
    for habit in habits_with_drills(setup):
        start = process_time()
        try:
            drills = [maker.drill(Task.MIDDLE, DRILL_RATING, habit) for _ in range(DRILLS_A_HABIT)]
        except GameError:
            print(f"{title(setup)}, {habit}: it doesn't arise")
            continue
        seconds_each = (process_time() - start) / len(drills)

        with_habit = share_failed(GOOD_PLAYER._replace(habit=habit), drills, rng)
        without_habit = share_failed(GOOD_PLAYER, drills, rng)
        print(
            f"{title(setup)}, {habit}: fails {with_habit:.0%} with it, "
            f"{without_habit:.0%} without {seconds_each:.2f} s"
        )


def habits_with_drills(setup):
    if setup.boards == 1:
        rules = PLAYER.library.rules(setup)
        return [habit for habit in TEMPTATIONS if can_arise(habit, rules)]
    return [habit for habit in SEVERAL_BOARDS_ONLY if setup.boards in board_counts_for(habit)]


def share_failed(player, drills, rng):
    failures = []
    for drill in drills:
        for _ in range(TRIES_A_DRILL):
            guess = player.guess(drill.boards, drill.tries, rng)
            failures.append(fails(drill, guess))
    return fmean(failures)


# Ratings


class Outcome(NamedTuple):
    rating: int
    failed: bool


def failures_by_thirds(outcomes):
    """Say how often the easiest, the middle and the hardest third were failed."""
    easiest_first = sorted(outcomes, key=lambda outcome: outcome.rating)
    failures = [outcome.failed for outcome in easiest_first]
    third = len(failures) // 3
    easiest = fmean(failures[:third])
    middle = fmean(failures[third:-third])
    hardest = fmean(failures[-third:])
    return f"{easiest:.0%}, {middle:.0%}, {hardest:.0%} of {len(failures)}"


def report_opponents(setup):
    """Try puzzles on the opponents, which think in other ways and had no part in the ratings."""
    maker = drill_maker(setup, seed=3)
    rng = Random(4)
    ratings = [rng.uniform(500, 1900) for _ in range(DRILLS_FOR_OPPONENTS)]
    drills = [maker.drill(Task.SPLIT, rating) for rating in ratings]

    outcomes = []
    for drill in drills:
        for level in WEAKER_LEVELS:
            move = opponent_move(drill.boards[0], level, rng)
            outcomes.append(Outcome(drill.rating, fails(drill, move.guess)))
    print(f"{title(setup)}, the opponents fail {failures_by_thirds(outcomes)}")


def report_people(table):
    """Rate each turn of people's games that could have been a puzzle."""
    outcomes = []
    for game in read_games(table):
        maker = drill_maker(game.setup, seed=len(outcomes))
        board = Board(maker.rules)
        for turn, guess in enumerate(game.guesses):
            tries_left = game.setup.tries - turn
            could_be_a_puzzle = 3 <= len(board.likely) <= 24 and tries_left > 1
            if could_be_a_puzzle:
                drill = Drill(Task.MIDDLE, (board,), tries_left)
                outcomes.append(Outcome(maker.rate(drill), fails(drill, guess)))
            board = board.with_clue(guess, maker.rules.score(guess, game.answer))
    print(f"{table.name}, people fail {failures_by_thirds(outcomes)}")


def main(tables):
    for setup in SETUPS:
        report_speed(setup)
    for setup in SETUPS + SEVERAL_BOARDS:
        report_habits(setup)
    for setup in SETUPS:
        if setup.game is not Game.WORDLE:
            report_opponents(setup)
    for table in tables:
        report_people(Path(table))


if __name__ == "__main__":
    main(sys.argv[1:])
