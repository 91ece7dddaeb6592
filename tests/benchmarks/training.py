"""Puzzles: how soon they come, whether a habit's drills catch it, and what their ratings predict.

python -m tests.benchmarks.training [TABLE...]

A table has games that people played, as for `tests.benchmarks.real_games`.
"""

import csv
import sys
from random import Random
from statistics import fmean, median
from time import process_time

from app.session.coach.training import Trainer
from app.session.player import Player
from app.session.work import appraiser, never
from core import Board, Game, GameError, Opponent, Setup, Vocabulary
from core.coach.drills import Drill, DrillMaker, Task
from core.coach.simulated_players import GRADES, TEMPTATIONS
from core.solver import opponent_move

PLAYER = Player.local(seed=0, stored=False)
COACH = appraiser(never, Vocabulary.EVERYDAY)
SETUPS = [Setup("wordle"), Setup("wordle", mode="hard"), Setup("mastermind"), Setup("jotto")]


def setter(setup, seed=1):
    return DrillMaker(PLAYER.library.rules(setup, any_word=True), setup.tries, COACH, Random(seed))


def name(setup):
    return " ".join([setup.game, *setup.traits])


def speed(setup):
    times = {}
    for task in Task:
        trainer = Trainer(PLAYER, setup.game, task.value, hard=setup.mode == "hard")
        for _ in range(13):
            start = process_time()
            list(trainer.deal(never))
            times.setdefault(task, []).append(process_time() - start)
    first, every = times[Task.RECALL][0], [t for each in times.values() for t in each[1:]]
    print(
        f"{name(setup)}: first {first:.2f} s, then median {median(every):.3f} s, slowest "
        f"{max(every):.2f} s, {sum(t > 0.3 for t in every)} of {len(every)} over 0.3 s;",
        {task.value: round(max(each[1:]), 2) for task, each in times.items()},
    )


def fails(drill, guess):
    return COACH.judge([drill.board], drill.tries, guess).faulted


def habits(setup):
    made, rng = setter(setup), Random(2)
    for habit in TEMPTATIONS:
        start = process_time()
        try:
            drills = [made.drill(Task.MIDDLE, 1000, habit) for _ in range(12)]
        except GameError:
            print(f"{name(setup)}, {habit}: it doesn't arise")
            continue
        each = (process_time() - start) / len(drills)
        shares = [
            fmean(fails(d, pupil.guess(d.board, d.tries, rng)) for d in drills for _ in range(4))
            for pupil in (GRADES[3]._replace(habit=habit), GRADES[3])
        ]
        print(
            "{}, {}: fails {:.0%} with it, {:.0%} without".format(name(setup), habit, *shares),
            f"{each:.2f} s",
        )


def by_thirds(outcomes):
    """How often the easiest, the middle and the hardest third were failed."""
    failed = [failure for _, failure in sorted(outcomes, key=lambda outcome: outcome[0])]
    third = len(failed) // 3
    shares = (fmean(part) for part in (failed[:third], failed[third:-third], failed[-third:]))
    return f"{', '.join(f'{share:.0%}' for share in shares)} of {len(failed)}"


def opponents(setup):
    """The game's own opponents, which think in other ways and had no part in the ratings."""
    made, rng = setter(setup, 3), Random(4)
    drills = [made.drill(Task.SPLIT, rng.uniform(500, 1900)) for _ in range(60)]
    levels = Opponent.NOVICE, Opponent.CASUAL, Opponent.STRONG
    outcomes = [
        (drill.rating, fails(drill, opponent_move(drill.board, level, rng).guess))
        for drill in drills
        for level in levels
    ]
    print(f"{name(setup)}, the opponents fail {by_thirds(outcomes)}")


def people(table):
    """At each turn of theirs that could have been a puzzle."""
    outcomes = []
    with open(table, newline="", encoding="utf-8") as file:  # noqa: PTH123
        for row in csv.DictReader(file):
            made = setter(SETUPS[row["hard_mode"] == "yes"], len(outcomes))
            board = Board(made.rules)
            for turn, guess in enumerate(row["guesses"].split()):
                if 3 <= len(board.likely) <= 24 and turn < 5:
                    drill = Drill(Task.MIDDLE, board, 6 - turn)
                    outcomes.append((made.rate(drill), fails(drill, guess)))
                board = board.with_clue(guess, made.rules.score(guess, row["answer"]))
    print(f"{table.rpartition('/')[2]}, people fail {by_thirds(outcomes)}")


if __name__ == "__main__":
    for each in SETUPS:
        speed(each)
    for each in SETUPS:
        habits(each)
    for each in SETUPS:
        if each.game is not Game.WORDLE:
            opponents(each)
    for table in sys.argv[1:]:
        people(table)
