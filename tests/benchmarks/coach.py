"""Advice, cancelling and reviews with the lists loaded, and typing while the solver runs.

python -m tests.benchmarks.coach
"""

import tempfile
from contextlib import suppress
from itertools import pairwise
from math import inf
from random import Random
from statistics import median
from time import perf_counter

from app.session.coach.review import Review
from app.session.player import Player
from app.session.work import never
from app.text.rounds import game_name
from app.words.library import Library
from core import Cancelled, Effort, Game, Record, Round, Setup
from core.solver import Solver
from tests.benchmarks.measure import (
    TYPE_AND_ERASE,
    in_home,
    key_to_paint,
    peak_megabytes,
    seconds_until,
)
from tests.histories import NOON
from tests.processes import GAME, compile_program
from tests.terminal.terminal import BACKSPACE, ENTER, Terminal

OPENERS = {Game.WORDLE: "crane", Game.MASTERMIND: "RROY", Game.JOTTO: "world"}
LIKELY_CANDIDATES = 20  # a casual player guesses one of the first so many
ROUNDS = 40  # of each game, for the positions in them
ROUNDS_TO_FIND_REVIEWS = 150  # of each game, since few take just six guesses
REVIEWS = 5
PROOF_SECONDS = 2  # after which a proof is given up
SEARCH_SECONDS = 3  # after which a search is cancelled

LARGEST_SETUPS = [
    Setup("wordle", length=11, words="scrabble"),
    Setup("wordle", length=8, words="scrabble", boards=4),
    Setup("jotto", length=6, words="scrabble"),
    Setup("mastermind", pegs=6, colors=10),
]
GUESSES_IN_LARGEST_GAMES = {
    "wordle --length 11": "information",
    "wordle --length 11 --words scrabble": "information",
    "mastermind --pegs 6 --colors 10": "rroygb",
}


def casual_positions(game, rounds, any_word=False):
    """Yield each position of rounds in which every guess after the first is a likely candidate."""
    rng = Random(0)
    setup = Setup(game)
    rules = Library().rules(setup, any_word=any_word)
    for _ in range(rounds):
        secrets = setup.draw(Library().rules(setup), rng)
        round = Round.against(rules, *secrets, tries=setup.tries).play(OPENERS[game])
        while not round.over:
            yield round
            likely = round.boards[0].candidates[:LIKELY_CANDIDATES]
            round = round.play(rng.choice(likely))
        yield round


def mid_game_positions(game):
    return [round for round in casual_positions(game, ROUNDS) if not round.over]


# Advice


def report_advice(game):
    times = [seconds_to_final_advice(round) for round in mid_game_positions(game)]
    print(f"{game}, advice in mid-game: median {1000 * median(times):.0f} ms of {len(times)}")


def seconds_to_final_advice(round):
    start = perf_counter()
    Solver().suggest(round.boards, round.tries_left)
    return perf_counter() - start


def report_early_turns():
    answer_times = []
    waits = []
    for round in early_positions():
        answer_times.append(seconds_to_first_advice(round))
        waits.append(longest_wait_for_cancelling(round))
    print(
        f"first answer, slowest of {len(answer_times)} openings and second turns: "
        f"{max(answer_times):.2f} s"
    )
    print(f"longest wait to notice a cancellation: {1000 * max(waits):.0f} ms")


def early_positions():
    """Yield each game's opening and a second turn, which have the most candidates."""
    for game in Game:
        for any_word in (False, True):
            second_turn = next(casual_positions(game, 1, any_word))
            yield second_turn.rewound(0)
            yield second_turn


def seconds_to_first_advice(round):
    start = perf_counter()
    next(Solver().advise(round.boards, round.tries_left))
    return perf_counter() - start


def longest_wait_for_cancelling(round):
    """Return the most seconds for which the solver went without asking whether to stop."""
    start = perf_counter()
    asked_at = [start]

    def cancelled():
        now = perf_counter()
        asked_at.append(now)
        return now - start > SEARCH_SECONDS

    with suppress(Cancelled):
        list(Solver(cancelled=cancelled).advise(round.boards, round.tries_left))
    return max(later - earlier for earlier, later in pairwise(asked_at))


# Proofs


def report_proofs(game):
    positions = [
        round for round in mid_game_positions(game) if 3 <= len(round.boards[0].candidates) <= 100
    ]
    times = [seconds_to_prove(round) for round in positions]
    proved_quickly = sum(is_proved_by_quick_effort(round) for round in positions)
    print(
        f"{game}, proofs for 3 to 100 candidates: median {1000 * median(times):.0f} ms of "
        f"{len(times)}, {times.count(inf)} over {PROOF_SECONDS} s; "
        f"the quick effort proves {proved_quickly}"
    )


def seconds_to_prove(round):
    """Return infinity for a proof that is given up."""
    start = perf_counter()
    solver = Solver(effort=Effort.EXACT, cancelled=lambda: perf_counter() - start > PROOF_SECONDS)
    try:
        solver.suggest(round.boards, round.tries_left)
    except Cancelled:
        return inf
    return perf_counter() - start


def is_proved_by_quick_effort(round):
    solver = Solver(effort=Effort.QUICK)
    advice = solver.suggest(round.boards, round.tries_left, including=round.guesses[:1])
    return advice.proved


# Reviews


def report_reviews(game):
    finished = [round for round in casual_positions(game, ROUNDS_TO_FIND_REVIEWS) if round.over]
    of_six_guesses = [round for round in finished if len(round.guesses) == 6]
    times = [seconds_to_review(Setup(game), round) for round in of_six_guesses[:REVIEWS]]
    print(f"{game}, review of six guesses: median {median(times):.2f} s of {len(times)}")


def report_large_review(setup):
    rng = Random(0)
    rules = Library().rules(setup)
    round = Round.against(rules, *setup.draw(rules, rng), tries=setup.tries)
    while not round.over:
        round = round.play(rng.choice(round.unsolved[0].candidates))

    seconds = seconds_to_review(setup, round)
    print(f"{game_name(setup)}, review of {len(round.guesses)} guesses: {seconds:.1f} s")


def seconds_to_review(setup, round):
    start = perf_counter()
    record = Record("timed", setup, round.secrets, NOON).advanced(round, NOON)
    review = Review(Player.local(stored=False), record)
    list(review.run(never))
    return perf_counter() - start


# On screen


def report_typing(env):
    """Time keys while the assistant ranks the openers, which is the longest job on any screen."""
    with Terminal(GAME, env=env) as terminal:
        terminal.wait_for("Settings")
        terminal.send("a" + ENTER)  # opens the assistant
        terminal.wait_for("Best openers")
        terminal.settle(1)
        idle = median(key_to_paint(terminal, TYPE_AND_ERASE * 25))

        terminal.send("*")  # ranks the openers
        terminal.wait_for("thinking")
        busy = median(key_to_paint(terminal, TYPE_AND_ERASE * 25))
        assert "thinking" in terminal.text, "the solver finished before the typing did"
    print(f"key to paint while the solver runs: {1000 * busy:.2f} ms, {busy / idle:.2f}× idle")


def report_large_game(options, guess, env):
    type_and_erase = "r" + BACKSPACE  # R is a peg as well as a letter
    start = perf_counter()
    with Terminal([*GAME, "play", *options.split(), "--seed", "3"], env=env) as terminal:
        seconds_until(terminal, "guess 1 of")
        first_frame = perf_counter() - start

        terminal.settle(0.5)
        terminal.send("..")  # the second step of a hint is advice
        first_advice = seconds_until(terminal, "to go")
        slowest_key = max(key_to_paint(terminal, type_and_erase * 50))

        terminal.enter(guess)
        scoring = seconds_until(terminal, "guess 2 of")
        megabytes = peak_megabytes(terminal.process)
    print(
        f"{options}: first frame {first_frame:.2f} s, first advice {first_advice:.2f} s, "
        f"slowest key {1000 * slowest_key:.0f} ms, a guess {1000 * scoring:.0f} ms, "
        f"{megabytes:.0f} MB"
    )


def main():
    compile_program()
    for game in Game:
        report_advice(game)
    report_early_turns()
    for game in Game:
        report_proofs(game)
    for game in Game:
        report_reviews(game)
    for setup in LARGEST_SETUPS:
        report_large_review(setup)

    with tempfile.TemporaryDirectory() as home:
        report_typing(in_home(home))
        for options, guess in GUESSES_IN_LARGEST_GAMES.items():
            report_large_game(options, guess, in_home(home))


if __name__ == "__main__":
    main()
