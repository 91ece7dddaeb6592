"""The SSH server under load, timed at real clients. Linux only.

python -m tests.benchmarks.server [racers [seconds]]
python -m tests.benchmarks.server visits [count]
"""

import asyncio
import gc
import os
import re
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from time import perf_counter
from typing import NamedTuple

from app.session.accounts import limits
from app.words.library import Library
from core import Round, Setup
from tests.app.server.clients import MENU, Visitor, at_friends_page, new_key
from tests.app.server.servers import secret_of_race, server_process
from tests.benchmarks.measure import cpu_seconds, current_megabytes
from tests.processes import children_of, compile_program, descendants_of

RULES = Library().rules(Setup("wordle"))
OPENERS = ["slate", "crane", "adieu", "audio", "stare", "house", "raise", "least"]
NAMES_IN_A_ROOM = ("Ann", "Bob", "Cyd", "Dee")
REVIEWERS = 2
GUESSES = 4  # in every round
KEYS_A_GUESS = 6
SECONDS_A_KEY = 1 / 3
SECONDS_A_RACE = GUESSES * KEYS_A_GUESS * SECONDS_A_KEY
VISITS_A_REPORT = 50
REVIEW_REFUSED = "share of the solver"


def casual_guesses(secret, rng):
    """Return guesses that end with the secret. Each fits the clues, if another word does."""
    opener = rng.choice([word for word in OPENERS if word != secret])
    round = Round.against(RULES, secret).play(opener)
    while len(round.guesses) < GUESSES - 1:
        fitting = [word for word in round.boards[0].candidates if word != secret]
        unused_openers = [word for word in OPENERS if word not in (secret, *round.guesses)]
        round = round.play(rng.choice(fitting or unused_openers))
    return [*round.guesses, secret]


async def seconds_to_paint(visitor, keys, pattern):
    """Press keys, and time the wait for a pattern that no room-mate's move could bring about."""
    visitor.output = b""
    start = perf_counter()
    visitor.press(*keys)
    await visitor.receives(pattern)
    return perf_counter() - start


async def gather_in_room(address, names, guests=()):
    """Return the code of a new room for Wordle, and the visitors in it."""
    visitors = [await at_friends_page(address, name, guest=name in guests) for name in names]
    host, *others = visitors
    code = await host.open_room("wordle")
    for visitor in others:
        await visitor.join_room(code)
    return code, visitors


async def start_race(visitors):
    """Have everybody get ready, and return the seconds that each waited for the race."""
    waits = [seconds_to_paint(visitor, ["enter"], "guess 1") for visitor in visitors]
    return await asyncio.gather(*waits)


class Load:
    """A spell of racing and reviewing, and the seconds that each key and review took in it."""

    def __init__(self, seconds, rng):
        self._rng = rng
        self._end = perf_counter() + seconds
        self._letter_times = []
        self._enter_times = []
        self._rematch_times = []
        self._review_times = []
        self._reviews_refused = 0

    async def keep_racing(self, code, visitors):
        await asyncio.sleep(self._rng.random() * SECONDS_A_RACE)  # so that rooms are out of step
        while perf_counter() < self._end:
            waits = await start_race(visitors)
            self._rematch_times += waits
            secret = secret_of_race(code)
            await asyncio.gather(*(self._race(visitor, secret) for visitor in visitors))

    async def _race(self, visitor, secret):
        await asyncio.sleep(self._rng.random() * SECONDS_A_KEY)  # so that racers are out of step
        next_key_at = perf_counter()

        async def press_on_time(key, pattern):
            nonlocal next_key_at
            await asyncio.sleep(next_key_at - perf_counter())
            next_key_at += SECONDS_A_KEY
            return await seconds_to_paint(visitor, [key], pattern)

        for number, guess in enumerate(casual_guesses(secret, self._rng), start=1):
            for letter in guess:
                self._letter_times.append(await press_on_time(letter, f" {letter.upper()} "))
            result = f"{number}/6" if guess == secret else f"guess {number + 1}"
            self._enter_times.append(await press_on_time("enter", result))
        await visitor.receives("for a rematch")

    async def keep_reviewing(self, visitor):
        """Ask for one review after another, each of a new game."""
        while perf_counter() < self._end:
            await seconds_to_paint(visitor, ["r"], "Guesses")
            secret = self._rng.choice(RULES.lexicon.drawable())
            guesses = " ".join(casual_guesses(secret, self._rng))
            seconds = await seconds_to_paint(visitor, [*guesses, "enter"], f"par |{REVIEW_REFUSED}")
            self._review_times.append(seconds)
            if REVIEW_REFUSED.encode() in visitor.output:
                self._reviews_refused += 1

            await seconds_to_paint(visitor, ["escape"], "Guesses")
            await seconds_to_paint(visitor, ["escape"], MENU)

    def report(self):
        report_times("all keys", self._letter_times + self._enter_times + self._rematch_times)
        report_times("letter", self._letter_times)
        report_times("enter", self._enter_times)
        report_times("rematch", self._rematch_times)
        report_times("review", self._review_times)
        print(f"  reviews refused: {self._reviews_refused}")


def report_times(name, times):
    if len(times) < 2:  # too few to have percentiles
        return
    percentile_95 = quantiles(times, n=20)[-1]
    print(
        f"  {name}: {len(times)}, median {median(times) * 1000:.0f}, "
        f"95% {percentile_95 * 1000:.0f}, worst {max(times) * 1000:.0f} ms"
    )


async def report_load(title, server, load, rooms, reviewers):
    start = perf_counter()
    cpu_before = cpu_seconds_of_all(server)
    own_cpu_before = cpu_seconds(server)
    racing = [load.keep_racing(code, visitors) for code, visitors in rooms]
    reviewing = [load.keep_reviewing(visitor) for visitor in reviewers]
    await asyncio.gather(*racing, *reviewing)

    seconds = perf_counter() - start
    cores = (cpu_seconds_of_all(server) - cpu_before) / seconds
    own_cores = (cpu_seconds(server) - own_cpu_before) / seconds
    print(f"{title}: {cores:.2f} cores, of which the server's own process has {own_cores:.2f}")
    load.report()
    report_memory(server)


class Process(NamedTuple):
    pid: int


def all_processes(server):
    return [server, *map(Process, descendants_of(server.pid))]


def cpu_seconds_of_all(server):
    return sum(map(cpu_seconds, all_processes(server)))


def proportional_megabytes(process):
    """Return a process's memory, with each shared page divided among those that share it."""
    summary = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
    return int(re.search(r"^Pss:\s+(\d+)", summary, re.MULTILINE)[1]) / 1024


def report_memory(server):
    total = sum(map(proportional_megabytes, all_processes(server)))
    # A visitor's process is forked from a child of the server's.
    visitors = [each for child in children_of(server.pid) for each in children_of(child)]
    sizes = [proportional_megabytes(Process(pid)) for pid in visitors]
    each = f"; a visitor {fmean(sizes):.0f}, at most {max(sizes):.0f}" if sizes else ""
    print(f"  memory: {total:.0f} MB in all{each}")


async def measure_load(racers=40, seconds=60):
    rng = Random(1)
    async with server_process() as (server, address):
        first_visitor = await Visitor.at(address, new_key())
        await first_visitor.sees(MENU)
        await first_visitor.quit()
        report_memory(server)

        room_count = racers // len(NAMES_IN_A_ROOM)
        rooms = [await gather_in_room(address, NAMES_IN_A_ROOM) for _ in range(room_count)]
        gc.freeze()  # the clients' own pauses would count as the server's
        await report_load(f"{racers} racing", server, Load(seconds, rng), rooms, reviewers=[])

        if racers + REVIEWERS > limits.MOST_VISITORS:
            _code, leavers = rooms.pop()
            await asyncio.gather(*(visitor.quit() for visitor in leavers))
        reviewers = [await Visitor.at(address, new_key()) for _ in range(REVIEWERS)]
        for reviewer in reviewers:
            await reviewer.sees(MENU)
        title = f"{len(rooms) * len(NAMES_IN_A_ROOM)} with two reviewing"
        await report_load(title, server, Load(seconds, rng), rooms, reviewers)


async def visit_as_pair(address, rng):
    """Have a newcomer with a key and a guest race once, and then drop their connections."""
    code, pair = await gather_in_room(address, ["Ann", "Bob"], guests=["Bob"])
    await start_race(pair)

    secret = secret_of_race(code)
    for visitor in pair:
        visitor.output = b""
        visitor.enter(*casual_guesses(secret, rng))
    for visitor in pair:
        await visitor.receives("played |Play is")

    leave_room = ["/", "enter"]
    await seconds_to_paint(pair[0], leave_room, "Play live")
    for visitor in pair:
        visitor.drop_connection()


async def measure_visits(count=500):
    rng = Random(1)
    async with server_process() as (server, address):
        for visits in range(2, count + 1, 2):
            await visit_as_pair(address, rng)
            if visits % VISITS_A_REPORT == 0:
                print(f"after {visits} visits: {current_megabytes(server):.0f} MB", flush=True)


def main(arguments):
    compile_program()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDGAMES_HOME"] = home
        if arguments[:1] == ["visits"]:
            asyncio.run(measure_visits(*map(int, arguments[1:])))
        else:
            asyncio.run(measure_load(*map(int, arguments)))


if __name__ == "__main__":
    main(sys.argv[1:])
