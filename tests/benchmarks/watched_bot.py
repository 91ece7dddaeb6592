"""The real `bot` command, which prints its event loop's longest delay at each SIGUSR1.

`tests.benchmarks.bot` starts this, with the port of its mock.
"""

import asyncio
import signal
from time import perf_counter

from app.bot.client import Bot
from tests.app.bot import loopback

TIMER_SECONDS = 0.005


async def watch_event_loop():
    delays = []

    def report():
        print(max(delays, default=0), flush=True)
        delays.clear()

    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, report)
    while True:
        due = perf_counter() + TIMER_SECONDS
        await asyncio.sleep(TIMER_SECONDS)
        delays.append(perf_counter() - due)


def main():
    # The bot's housework lasts as long as its event loop, so the watch is started along with it.
    keep_tidy = Bot.keep_tidy

    async def keep_tidy_and_watch(bot):
        await asyncio.gather(keep_tidy(bot), watch_event_loop())

    Bot.keep_tidy = keep_tidy_and_watch
    loopback.main()


if __name__ == "__main__":
    main()
