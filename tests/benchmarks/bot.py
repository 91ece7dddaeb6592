"""The Discord bot under load, in a process of its own, on the tests' mock. Linux only.

python -m tests.benchmarks.bot
"""

import asyncio
import os
import signal
import sys
import tempfile
from itertools import count, product
from random import Random
from statistics import median
from time import perf_counter
from types import SimpleNamespace

from assets import languages, load_lexicon
from core import OPTIONS, Game
from tests.app.bot import loopback
from tests.app.bot.mock import Discord
from tests.app.bot.payloads import TOKEN
from tests.app.bot.person import Person
from tests.benchmarks.measure import megabytes

AT_ONCE, IN_ALL = 200, 2000
GIANT = {"game": "mastermind", "pegs": 6, "colors": 10}
_TICK = 0.005
_rng, _ids = Random(1), count(100)


def watched_bot():
    """The real command, which also prints its event loop's longest delay when it is signalled."""
    from app.bot.client import Bot

    keep_tidy, delays = Bot.keep_tidy, []

    def report():
        print(max(delays, default=0), flush=True)
        delays.clear()

    async def watch():
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, report)
        while True:
            start = perf_counter()
            await asyncio.sleep(_TICK)
            delays.append(perf_counter() - start - _TICK)

    Bot.keep_tidy = lambda bot: asyncio.wait([*map(asyncio.create_task, (keep_tidy(bot), watch()))])
    loopback.main()


def words(number, length=5, language="en"):
    return _rng.sample(load_lexicon(length=length, language=language).secrets, number)


def codes(number):
    return ["".join(_rng.choices("ROYGBPWCMT", k=6)) for _ in range(number)]


async def play(discord, guesses, *, hints=0, review=False, **options):
    """A new player, who never stops to think."""
    person = Person(discord, next(_ids))
    board = await person.slash("play", **options)
    for guess in guesses:
        if "Guess" in board.buttons:
            board = await person.slash("guess", word=guess)
        for _ in range(hints if "Hint" in board.buttons else 0):
            await person.press(board, "Hint")
    if review and "Give up" in board.buttons:
        await person.press(board, "Give up")
        await person.press(board, "Yes, give up")
    await person.slash("review" if review else "leaderboard")


async def crowd(discord, guesses=6):
    """All begin in the same instant, while the largest game is being reviewed, over and over."""

    async def reviews():
        while not players.done():
            await Person(discord, next(_ids)).slash("review", guesses=" ".join(words(6)))

    giant = Person(discord, next(_ids))
    board = await giant.slash("play", **GIANT)
    for code in codes(8):
        await giant.press(board, "Guess", code)
    await giant.press(board, "Give up")
    await giant.press(board, "Yes, give up")
    review = asyncio.create_task(giant.slash("review"))
    rounds = (play(discord, words(guesses), daily=n % 2 == 0) for n in range(AT_ONCE))
    players = asyncio.gather(*rounds)
    await review
    await reviews()
    await players


async def thousands(discord):
    for _ in range(IN_ALL // AT_ONCE):
        await asyncio.gather(*(play(discord, words(2), daily=True) for _ in range(AT_ONCE)))


async def largest(discord):
    """Fills the caches: every word list, and the largest sets of candidates."""
    for length, boards in product(OPTIONS[Game.WORDLE]["length"], (1, 8)):
        await play(discord, words(2, length), hints=1, review=True, length=length, boards=boards)
        await Person(discord, next(_ids)).slash("solve", length=length)
    for language in languages()[1:]:
        await play(discord, words(2, language=language), hints=1, review=True, language=language)
        await Person(discord, next(_ids)).slash("solve", language=language)
    await asyncio.gather(*(play(discord, codes(1), hints=3, **GIANT) for _ in range(4)))
    for _ in range(3):
        rounds = (play(discord, codes(3), adversary=True, **GIANT) for _ in range(40))
        await asyncio.gather(*rounds)


async def main(home):
    phases = {
        f"{AT_ONCE} players at once, and reviews": crowd,
        f"{IN_ALL:,} more, {AT_ONCE} at a time": thousands,
        f"{AT_ONCE} at once again": crowd,
        "The largest games": largest,
    }
    async with Discord() as discord:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __spec__.name, str(discord.port), "bot"),
            env=os.environ | {"WORDGAMES_HOME": home, "DISCORD_TOKEN": TOKEN},
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            await process.stdout.readline()  # the invitation
            await discord.connected.wait()
            for name, phase in phases.items():
                await measure(name, phase, discord, process)
        finally:
            start = perf_counter()
            process.terminate()
            print(f"SIGTERM: status {await process.wait()} after {perf_counter() - start:.1f} s")
    assert not discord.faults, discord.faults


async def measure(name, phase, discord, process):
    known, start = len(discord.asked), perf_counter()
    await phase(discord)
    seconds, asked = perf_counter() - start, list(discord.asked.values())[known:]
    waits = [each.acknowledged - each.sent for each in asked]
    refused = sum(bool(each.answer and each.answer.text.startswith("⚠")) for each in asked)
    process.send_signal(signal.SIGUSR1)
    delay = float(await process.stdout.readline())
    print(
        f"{name}: {len(asked):,} interactions in {seconds:.0f} s, {refused} refused\n"
        f"  acknowledged in {median(waits) * 1000:.0f} ms, {max(waits) * 1000:.0f} ms at worst; "
        f"event loop held up for {delay * 1000:.0f} ms at worst; "
        f"peak memory {megabytes(SimpleNamespace(process=process)):.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        watched_bot()
    else:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(main(folder))
