"""Advice, cancelling and reviews with the lists loaded, and typing while the solver runs.

python -m tests.benchmarks.coach
"""

import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import inf
from random import Random
from statistics import median

from app.session.coach.review import Review
from app.session.player import Player
from app.text.rounds import game_name
from app.words.library import Library
from core import Cancelled, Game, Record, Round, Setup
from core.solver import Solver
from tests.benchmarks.measure import compile_all, key_to_paint, megabytes, seconds_until
from tests.histories import NOON
from tests.processes import GAME
from tests.terminal.terminal import Terminal

PATIENCE = 2  # seconds
OPENERS = {Game.WORDLE: "crane", Game.MASTERMIND: "RROY", Game.JOTTO: "world"}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def casual_rounds(setup, count, any_word=False):
    """Each position of rounds in which every guess after the first is a likely candidate."""
    rng, rules = Random(0), Library().rules(setup, any_word=any_word)
    for _ in range(count):
        round = Round.against(rules, *setup.draw(Library().rules(setup), rng), tries=setup.tries)
        round = round.play(OPENERS[setup.game])
        while not round.over:
            yield round
            round = round.play(rng.choice(round.boards[0].candidates[:20]))
        yield round


def advice():
    for game in Game:
        rounds = [round for round in casual_rounds(Setup(game), 40) if not round.over]
        times = [seconds(lambda r=r: Solver().suggest(r.boards, r.tries_left)) for r in rounds]
        print(f"{game}, advice in mid-game: median {1000 * median(times):.0f} ms of {len(times)}")
    first, gaps = [], []
    for game in Game:
        for any_word in (False, True):
            start = next(casual_rounds(Setup(game), 1, any_word))
            for round in (start.rewound(0), start):
                first.append(seconds(lambda r=round: next(Solver().advise(r.boards, r.tries_left))))
                gaps.append(longest_wait(round))
    print(f"first answer, slowest of {len(first)} openings and second turns: {max(first):.2f} s")
    print(f"longest wait to notice a cancellation: {1000 * max(gaps):.0f} ms")


def proofs():
    for game in Game:
        rounds = [round for round in casual_rounds(Setup(game), 40) if not round.over]
        rounds = [round for round in rounds if 2 < len(round.boards[0].candidates) <= 100]
        times = sorted(map(seconds_to_prove, rounds))
        judged = (
            Solver(effort="quick").suggest(r.boards, r.tries_left, including=r.guesses[:1])
            for r in rounds
        )
        print(
            f"{game}, proofs for 3 to 100 candidates: median {1000 * median(times):.0f} ms of "
            f"{len(times)}, {times.count(inf)} over {PATIENCE} s; "
            f"the quick effort proves {sum(advice.proved for advice in judged)}"
        )


def seconds_to_prove(round):
    deadline = time.perf_counter() + PATIENCE
    solver = Solver(effort="exact", cancelled=lambda: time.perf_counter() > deadline)
    with suppress(Cancelled):
        return seconds(lambda: solver.suggest(round.boards, round.tries_left))
    return inf


def longest_wait(round):
    polls = [time.perf_counter()]

    def cancelled():
        polls.append(time.perf_counter())
        return polls[-1] - polls[0] > 3

    with suppress(Cancelled):
        list(Solver(cancelled=cancelled).advise(round.boards, round.tries_left))
    return max(after - before for before, after in pairwise(polls))


def reviewed(setup, round):
    record = Record("timed", setup, round.secrets, NOON).advanced(round, NOON)
    list(Review(Player.local(stored=False), record).run(bool))


def reviews():
    for game in Game:
        six = [r for r in casual_rounds(Setup(game), 150) if r.over and len(r.guesses) == 6][:5]
        times = [seconds(partial(reviewed, Setup(game), r)) for r in six]
        print(f"{game}, review of six guesses: median {median(times):.2f} s of {len(times)}")


def largest_reviews():
    for setup in (
        Setup("wordle", length=11, words="scrabble"),
        Setup("wordle", length=8, words="scrabble", boards=4),
        Setup("jotto", length=6, words="scrabble"),
        Setup("mastermind", pegs=6, colors=10),
    ):
        rng, rules = Random(0), Library().rules(setup)
        round = Round.against(rules, *setup.draw(rules, rng), tries=setup.tries)
        while not round.over:
            round = round.play(rng.choice(round.unsolved[0].candidates))
        took = seconds(partial(reviewed, setup, round))
        print(f"{game_name(setup)}, review of {len(round.guesses)} guesses: {took:.1f} s")


def typing(env):
    """While the assistant ranks the openers, which is the longest job on any screen."""
    with Terminal(GAME, env=env) as terminal:
        terminal.wait_for("Settings")
        terminal.send("a\r")
        terminal.wait_for("Best openers")
        terminal.settle(1)
        idle = median(key_to_paint(terminal, "q\x7f" * 25))
        terminal.send("*")
        terminal.wait_for("thinking")
        busy = median(key_to_paint(terminal, "q\x7f" * 25))
        assert "thinking" in terminal.text
    print(f"key to paint while the solver runs: {1000 * busy:.2f} ms, {busy / idle:.2f}× idle")


def largest(env):
    for options, guess in (
        ("wordle --length 11", "information"),
        ("wordle --length 11 --words scrabble", "information"),
        ("mastermind --pegs 6 --colors 10", "rroygb"),
    ):
        start = time.perf_counter()
        with Terminal([*GAME, "play", *options.split(), "--seed", "3"], env=env) as terminal:
            seconds_until(terminal, "guess 1 of")
            opened = time.perf_counter() - start
            terminal.settle(0.5)
            terminal.send("..")
            advised = seconds_until(terminal, "to go")
            slowest = max(key_to_paint(terminal, "r\x7f" * 50))
            terminal.send(f"{guess}\r")
            scored = seconds_until(terminal, "guess 2 of")
            print(
                f"{options}: first frame {opened:.2f} s, first advice {advised:.2f} s, slowest key "
                f"{1000 * slowest:.0f} ms, a guess {1000 * scored:.0f} ms, "
                f"{megabytes(terminal):.0f} MB"
            )


if __name__ == "__main__":
    compile_all()
    advice()
    proofs()
    reviews()
    largest_reviews()
    with tempfile.TemporaryDirectory() as home:
        typing({"WORDGAMES_HOME": home})
        largest({"WORDGAMES_HOME": home})
