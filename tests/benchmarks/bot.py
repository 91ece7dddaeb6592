"""The Discord bot under load, in a process of its own, on the tests' mock. Linux only.

python -m tests.benchmarks.bot
"""

import asyncio
import os
import signal
import sys
import tempfile
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from assets import languages, load_lexicon
from core import OPTIONS, Game
from tests.app.bot.mock import Discord
from tests.app.bot.payloads import TOKEN
from tests.app.bot.person import Person
from tests.benchmarks.measure import in_home, peak_megabytes

AT_ONCE = 200
IN_ALL = 2000
AGAINST_THE_ADVERSARY = 40  # at once
LARGEST_MASTERMIND = {"game": "mastermind", "pegs": 6, "colors": 10}

_rng = Random(1)
_user_ids = count(100)


def newcomer(discord):
    return Person(discord, next(_user_ids))


def random_words(number, length=5, language="en"):
    return _rng.sample(load_lexicon(length=length, language=language).secrets, number)


def random_codes(number):
    """Return guesses for the largest Mastermind."""
    return ["".join(_rng.choices("ROYGBPWCMT", k=6)) for _ in range(number)]


async def give_up(person, board):
    await person.press(board, "Give up")
    await person.press(board, "Yes, give up")


async def play(discord, guesses, *, hints=0, review=False, **options):
    """Have a newcomer play without a pause, and then ask for a review or else the leaderboard."""
    person = newcomer(discord)
    board = await person.slash("play", **options)
    for guess in guesses:
        if "Guess" in board.buttons:
            board = await person.slash("guess", word=guess)
        if "Hint" in board.buttons:
            for _ in range(hints):
                await person.press(board, "Hint")

    if not review:
        await person.slash("leaderboard")
        return
    if "Give up" in board.buttons:
        await give_up(person, board)
    await person.slash("review")


# The phases


async def crowd(discord):
    """Have everybody begin in the same instant, while one review follows another."""
    reviewer = newcomer(discord)
    board = await reviewer.slash("play", **LARGEST_MASTERMIND)
    for code in random_codes(8):
        await reviewer.press(board, "Guess", code)
    await give_up(reviewer, board)
    largest_review = asyncio.create_task(reviewer.slash("review"))

    rounds = [play(discord, random_words(6), daily=number % 2 == 0) for number in range(AT_ONCE)]
    playing = asyncio.gather(*rounds)
    await largest_review
    while not playing.done():
        await newcomer(discord).slash("review", guesses=" ".join(random_words(6)))
    await playing


async def thousands(discord):
    for _ in range(IN_ALL // AT_ONCE):
        rounds = [play(discord, random_words(2), daily=True) for _ in range(AT_ONCE)]
        await asyncio.gather(*rounds)


async def largest_games(discord):
    """Fill the caches with every word list, and with the largest sets of candidates."""
    for length in OPTIONS[Game.WORDLE]["length"]:
        for boards in (1, 8):
            guesses = random_words(2, length)
            await play(discord, guesses, hints=1, review=True, length=length, boards=boards)
            await newcomer(discord).slash("solve", length=length)

    _english, *other_languages = languages()
    for language in other_languages:
        guesses = random_words(2, language=language)
        await play(discord, guesses, hints=1, review=True, language=language)
        await newcomer(discord).slash("solve", language=language)

    with_hints = [play(discord, random_codes(1), hints=3, **LARGEST_MASTERMIND) for _ in range(4)]
    await asyncio.gather(*with_hints)

    for _ in range(3):
        against_adversary = [
            play(discord, random_codes(3), adversary=True, **LARGEST_MASTERMIND)
            for _ in range(AGAINST_THE_ADVERSARY)
        ]
        await asyncio.gather(*against_adversary)


# Measuring


async def report_phase(title, phase, discord, bot):
    asked_before = len(discord.asked)
    start = perf_counter()
    await phase(discord)
    seconds = perf_counter() - start

    interactions = list(discord.asked.values())[asked_before:]
    waits = [interaction.acknowledged - interaction.sent for interaction in interactions]
    refusals = sum(was_refused(interaction) for interaction in interactions)
    delay = await longest_delay_of_loop(bot)
    print(
        f"{title}: {len(interactions):,} interactions in {seconds:.0f} s, {refusals} refused\n"
        f"  acknowledged in {median(waits) * 1000:.0f} ms, {max(waits) * 1000:.0f} ms at worst; "
        f"event loop held up for {delay * 1000:.0f} ms at worst; "
        f"peak memory {peak_megabytes(bot):.0f} MB",
        flush=True,
    )


def was_refused(interaction):
    return interaction.answer is not None and interaction.answer.text.startswith("⚠")


async def longest_delay_of_loop(bot):
    """Return the seconds of the bot's longest delay since it was last asked."""
    bot.send_signal(signal.SIGUSR1)
    return float(await bot.stdout.readline())


async def start_bot(discord, home):
    command = [sys.executable, "-m", "tests.benchmarks.watched_bot", str(discord.port), "bot"]
    env = os.environ | in_home(home) | {"DISCORD_TOKEN": TOKEN}
    return await asyncio.create_subprocess_exec(*command, env=env, stdout=asyncio.subprocess.PIPE)


async def stop_bot(bot):
    start = perf_counter()
    bot.terminate()
    status = await bot.wait()
    print(f"SIGTERM: status {status} after {perf_counter() - start:.1f} s")


async def main():
    phases = {
        f"{AT_ONCE} players at once, and reviews": crowd,
        f"{IN_ALL:,} more, {AT_ONCE} at a time": thousands,
        f"{AT_ONCE} at once again": crowd,
        "The largest games": largest_games,
    }
    with tempfile.TemporaryDirectory() as home:
        async with Discord() as discord:
            bot = await start_bot(discord, home)
            try:
                await bot.stdout.readline()  # the invitation
                await discord.connected.wait()
                for title, phase in phases.items():
                    await report_phase(title, phase, discord, bot)
            finally:
                await stop_bot(bot)
    assert not discord.faults, discord.faults


if __name__ == "__main__":
    asyncio.run(main())
