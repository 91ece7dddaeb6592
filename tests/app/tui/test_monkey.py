"""Random keys, clicks, pastes and resizes. For a long run, set MONKEY_EVENTS."""

import asyncio
import os
from random import Random

import pytest
from textual import events

from app.storage.history import History
from tests.app.driver import playing
from tests.histories import exported, made_up

SEEDS = 4
EVENTS = int(os.environ.get("MONKEY_EVENTS", 1200)) // SEEDS
KEYS = [
    *"⏎⏎⏎⏎⎋⎋⌫⌦⇥⇥←→→↑↓↓   ....;;,%=!/#?12348dacxsorvtbgy05é'[",
    *("crane⏎", "story⏎", "royg⏎", "word⏎", "01000⏎", "11⏎", "!⏎", "!⏎r", "⎋⎋⎋a↓→⏎", "⎋⎋⎋a→⏎⇥⏎"),
    *("⎋⎋⎋2/←⏎⇥", "⎋⎋⎋3/←⏎⇥⇥", "⎋⎋⎋o↓→⏎", "⎋⎋⎋o↓↓↓↓→⏎", "x⇥", "radio⏎"),
    *("/→⏎", "/↓→↓→⏎", "/↓↓→→⏎", "/←⏎", "⎋⎋⎋3⇥", "⎋⎋⎋s→↓⏎"),
]
PASTES = ["crane\r\nslate\r\n", "[/b]", "crane=bygbb\n", "\x00\t", "É" * 300, "PY3VF-A2CRG-ESFH"]
SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (40, 16), (41, 30), (130, 17), (20, 5)]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_crashes_and_the_history_replays(seed):
    rng = Random(seed + EVENTS)
    History().merge(made_up(8))
    async with playing(animated=seed % 2) as player:
        app = player.app
        app.action_quit = lambda: None
        sent = 0
        while sent < EVENTS:
            chance, keys = rng.random(), rng.choice(KEYS)
            sent += len(keys) if chance < 0.75 else 1
            if chance < 0.75:
                player.send(keys)
            elif chance < 0.93:
                x, y, button = *map(rng.randrange, app.size), rng.choice([1, 1, 3])
                for event in (events.MouseDown, events.MouseUp):
                    app.post_message(event(None, x, y, 0, 0, button, False, False, False))
            elif chance < 0.98:
                app.post_message(events.Paste(rng.choice(PASTES)))
            else:
                await player.drain()
                await player.pilot.resize_terminal(*rng.choice(SIZES))
            if rng.random() < 0.2:
                await player.drain()
                await asyncio.sleep(0.02)  # for a frame to be painted
            assert not [note.message for note in app._notifications if note.severity == "error"]
        while app.message_queue_size:
            await player.drain()
        await player.pilot.pause()
    history = History()
    records = history.finished() + history.unfinished()
    assert exported(records) == records
    assert not history.notice
