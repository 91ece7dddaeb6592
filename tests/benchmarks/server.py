"""The SSH server under load, timed at real clients. Linux only.

python -m tests.benchmarks.server [racers [seconds]]
python -m tests.benchmarks.server visits [count]
"""

import asyncio
import gc
import os
import sys
import tempfile
from random import Random
from statistics import median, quantiles
from time import perf_counter
from types import SimpleNamespace

from app.words.library import Library
from core import Round, Setup
from tests.app.server.clients import Visitor, gather_in_room, new_key, secret, server_process
from tests.benchmarks.measure import compile_all, cpu_seconds, megabytes

KEYS_A_SECOND, IN_A_ROOM, GUESSES = 3, 4, 4
RULES = Library().rules(Setup("wordle"))
OPENERS = ["slate", "crane", "adieu", "audio", "stare", "house", "raise", "least"]


def game(secret, rng):
    """Four guesses, as a casual player makes them: each fits the clues, if another word does."""
    round = Round.against(RULES, secret).play(rng.choice([o for o in OPENERS if o != secret]))
    while len(round.guesses) < GUESSES - 1:
        others = [word for word in round.boards[0].candidates if word != secret]
        fresh = [word for word in OPENERS if word not in (secret, *round.guesses)]
        round = round.play(rng.choice(others or fresh))
    return [*round.guesses, secret]


async def painted(visitor, keys, pattern):
    """The seconds until the bytes show it, which a room-mate's move alone can't bring about."""
    visitor.output, start = b"", perf_counter()
    visitor.send(keys)
    await visitor.receives(pattern)
    return perf_counter() - start


async def race(visitor, word, rng, times):
    await asyncio.sleep(rng.random() / KEYS_A_SECOND)
    guesses, due = game(word, rng), perf_counter()
    for number, guess in enumerate(guesses, 2):
        after = f"guess {number}" if number <= GUESSES else f"{GUESSES}/6"
        for keys, pattern in [*((c, f" {c.upper()} ") for c in guess), ("⏎", after)]:
            await asyncio.sleep(due - perf_counter())
            due += 1 / KEYS_A_SECOND
            times["enter" if keys == "⏎" else "letter"].append(
                await painted(visitor, keys, pattern)
            )
    await visitor.receives("for a rematch")


async def room(visitors, rng, until, times):
    while perf_counter() < until:
        waits = await asyncio.gather(*(painted(v, "⏎", "guess 1") for v in visitors))
        times["rematch"] += waits
        word = secret(visitors[0].room)
        await asyncio.gather(*(race(v, word, rng, times) for v in visitors))


async def reviews(visitor, rng, until, times):
    """One after another, each of a new game."""
    while perf_counter() < until:
        await painted(visitor, "r", "Guesses")
        guesses = " ".join(game(rng.choice(RULES.lexicon.drawable()), rng))
        times["review"].append(await painted(visitor, f"{guesses}⏎", "par |share of the solver"))
        times["refused"] += [0] * (b"share of the solver" in visitor.output)
        await asyncio.sleep(1)
        await painted(visitor, "⎋", "Play with friends")


async def load(racers=40, seconds=60):
    async with server_process() as (process, address):
        server, rng = SimpleNamespace(process=process), Random(1)
        names = "Ann", "Bob", "Cyd", "Dee"
        rooms = [await gather_in_room(address, "w⏎", *names) for _ in range(racers // IN_A_ROOM)]
        reviewers = [await Visitor.at(address, new_key()) for _ in range(2)]
        for reviewer in reviewers:
            await reviewer.sees("Play with friends")
        gc.freeze()  # the clients' own pauses would count as the server's
        for label, asking in ("racing", []), ("with two reviewing", reviewers):
            times = {name: [] for name in ("letter", "enter", "rematch", "review", "refused")}
            start, cpu = perf_counter(), cpu_seconds(server)

            async def staggered(visitors, start=start, times=times):
                await asyncio.sleep(rng.random() * 6 * GUESSES / KEYS_A_SECOND)
                await room(visitors, rng, start + seconds, times)

            reviewing = (reviews(visitor, rng, start + seconds, times) for visitor in asking)
            await asyncio.gather(*map(staggered, rooms), *reviewing)
            used = (cpu_seconds(server) - cpu) / (perf_counter() - start)
            keys = times["letter"] + times["enter"] + times["rematch"]
            print(f"{racers} {label}: {used:.0%} of a core, {megabytes(server):.0f} MB at most")
            for name, each in {"all keys": keys, **times}.items():
                if name == "refused":
                    print(f"  reviews refused: {len(each)}")
                elif len(each) > 1:
                    middle, high = median(each), quantiles(each, n=20)[-1]
                    figures = f"median {middle * 1000:.0f}, 95% {high * 1000:.0f}"
                    print(f"  {name}: {len(each)}, {figures}, worst {max(each) * 1000:.0f} ms")


async def visits(count=500):
    """In pairs, one with a new key and one a guest, who race once and drop their connections."""
    async with server_process() as (process, address):
        server, rng = SimpleNamespace(process=process), Random(1)
        for done in range(2, count + 1, 2):
            pair = await gather_in_room(address, "w⏎", "Ann", "Bob", guests=["Bob"])
            await asyncio.gather(*(painted(v, "⏎", "guess 1") for v in pair))
            keys = ("⏎".join([*game(secret(pair[0].room), rng), ""]) for _ in pair)
            await asyncio.gather(*map(painted, pair, keys, ["played |Play is"] * 2))
            await painted(pair[0], "/⏎", "Play live")
            for visitor in pair:
                visitor.drop()
            if done % 50 == 0:
                print(f"after {done} visits: {megabytes(server, 'VmRSS'):.0f} MB", flush=True)


if __name__ == "__main__":
    compile_all()
    with tempfile.TemporaryDirectory() as os.environ["WORDGAMES_HOME"]:
        job, numbers = (visits, sys.argv[2:]) if "visits" in sys.argv else (load, sys.argv[1:])
        asyncio.run(job(*map(int, numbers)))
