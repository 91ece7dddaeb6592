"""Random keys, clicks, pastes and resizes. For a long run, set MONKEY_EVENTS."""

import asyncio
import os
from random import Random

import pytest
from textual import events

from app.storage.history import History
from tests.app.driver import playing
from tests.app.short_lists import use_short_lists
from tests.app.tui import keys
from tests.histories import exported, made_up

SEEDS = 4
EVENTS_PER_SEED = int(os.environ.get("MONKEY_EVENTS", 1200)) // SEEDS
CHANCE_OF_A_FRAME = 0.2
FRAME_SECONDS = 0.02

# A key that is listed several times is pressed more often.
SINGLE_KEYS = [
    *["enter"] * 4,
    *["escape"] * 2,
    *["backspace", "delete", "tab", "tab"],
    *["left", "right", "right", "up", "down", "down"],
    *"   ....;;,%=!/#?12348dacxsorvtbgy05é'[",
]

# Runs of keys reach the places that single keys would seldom find.
TO_THE_MENU = [keys.BACK] * 3
RUNS = {
    "a guess": [*"crane", "enter"],
    "another guess": [*"story", "enter"],
    "an unknown word": [*"aeiou", "enter", keys.GUESS_ANYWAY],
    "a code": [*"royg", "enter"],
    "a short word": [*"word", "enter"],
    "Wordle's feedback": [*"01000", "enter"],
    "Mastermind's feedback": [*"11", "enter"],
    "giving up": [keys.GIVE_UP, "enter"],
    "a review": [keys.GIVE_UP, "enter", keys.REVIEW],
    "the assistant": [*TO_THE_MENU, keys.COACH, "down", "right", "enter"],
    "the computer": [*TO_THE_MENU, keys.COACH, "right", "enter", keys.DRAW_SECRET, "enter"],
    "a match": [*TO_THE_MENU, keys.MASTERMIND, keys.SET_UP, "left", "enter", keys.DRAW_SECRET],
    "another opponent": [*TO_THE_MENU, keys.JOTTO, keys.SET_UP, "left", "enter", "tab", "tab"],
    "another language": [*TO_THE_MENU, keys.SETTINGS, "down", "right", "enter"],
    "another count": [*TO_THE_MENU, keys.SETTINGS, *["down"] * 4, "right", "enter"],
    "a new challenge": [keys.CHALLENGE, keys.MAKE_CHALLENGE],
    "a word of many languages": [*"radio", "enter"],
    "the first option's next choice": [keys.SET_UP, "right", "enter"],
    "the next two options": [keys.SET_UP, "down", "right", "down", "right", "enter"],
    "the third option": [keys.SET_UP, "down", "down", "right", "right", "enter"],
    "the first option's previous choice": [keys.SET_UP, "left", "enter"],
    "a duel": [*TO_THE_MENU, keys.JOTTO, keys.DRAW_SECRET],
    "a past round": [*TO_THE_MENU, "s", keys.NEXT_PAGE, "down", "enter"],
}
BURSTS = [*([key] for key in SINGLE_KEYS), *RUNS.values()]
BUTTONS = [1, 1, 3]  # left twice as often as right
PASTES = ["crane\r\nslate\r\n", "[/b]", "crane=bygbb\n", "\x00\t", "É" * 300, "PY3VF-A2CRG-ESFH"]
SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (40, 16), (41, 30), (130, 17), (20, 5)]


def post_click(app, x, y, button):
    for event_type in (events.MouseDown, events.MouseUp):
        event = event_type(
            None, x, y, delta_x=0, delta_y=0, button=button, shift=False, meta=False, ctrl=False
        )
        app.post_message(event)


async def act_at_random(player, rng):
    """Press keys, click, paste or resize, and return how many events that was."""
    app = player.app
    chance = rng.random()
    burst = rng.choice(BURSTS)
    if chance < 0.75:
        player.post_keys(*burst)
        return len(burst)

    if chance < 0.93:
        x = rng.randrange(app.size.width)
        y = rng.randrange(app.size.height)
        post_click(app, x, y, rng.choice(BUTTONS))
    elif chance < 0.98:
        app.post_message(events.Paste(rng.choice(PASTES)))
    else:
        await player.drain()
        await player.pilot.resize_terminal(*rng.choice(SIZES))
    return 1


def errors_shown(app):
    return [note.message for note in app._notifications if note.severity == "error"]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_crashes_and_the_history_replays(seed, monkeypatch):
    rng = Random(seed + EVENTS_PER_SEED)
    History().merge(made_up(8))
    use_short_lists(monkeypatch, "radio", "word")

    async with playing(animated=seed % 2 == 1) as player:
        app = player.app
        app.action_quit = lambda: None
        events_sent = 0
        while events_sent < EVENTS_PER_SEED:
            events_sent += await act_at_random(player, rng)
            if rng.random() < CHANCE_OF_A_FRAME:
                await player.drain()
                await asyncio.sleep(FRAME_SECONDS)
            assert errors_shown(app) == []
        while app.message_queue_size and not app._exception:
            await player.drain()
        await player.pilot.pause()

    history = History()
    records = history.finished() + history.unfinished()
    assert exported(records) == records
    assert not history.notice
