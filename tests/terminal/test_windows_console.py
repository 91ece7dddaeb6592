"""Input as a Windows console hands it over, in batches of records."""

import sys
from threading import Event
from unittest.mock import Mock

import pytest
from textual.events import Key, Paste

from app.tui.internals import PatchedApp

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

# The halves of a green square, in UTF-16.
FIRST_HALF = "\ud83d"
SECOND_HALF = "\udfe9"

PASTE_START = "\x1b[200~"
PASTE_END = "\x1b[201~"
KEY_EVENT = 1  # Windows's number for the record of a key


def events_from(batches, monkeypatch):
    """Return the events that Textual makes of these batches of characters."""
    from textual.drivers import win32

    all_read = Event()

    def read_next_batch(console, records_pointer, capacity, count_pointer):
        batch = batches.pop(0)
        for record, character in zip(records_pointer._obj, batch, strict=False):
            record.EventType = KEY_EVENT
            record.Event.KeyEvent.bKeyDown = True
            record.Event.KeyEvent.uChar.UnicodeChar = character
        count_pointer._obj.value = len(batch)
        if not batches:
            all_read.set()

    monkeypatch.setattr(win32, "wait_for_handles", lambda handles, timeout: handles[0])
    monkeypatch.setattr(win32.KERNEL32, "ReadConsoleInputW", read_next_batch)
    PatchedApp()  # making one patches Textual's reading of the console
    events = []
    win32.EventMonitor(Mock(), Mock(), all_read, events.append).run()
    return events


def test_a_square_that_is_split_between_batches_arrives_whole(monkeypatch):
    batches = [f"{PASTE_START}1/6 {FIRST_HALF}", f"{SECOND_HALF}{PASTE_END}", "a"]
    paste, key = events_from(batches, monkeypatch)
    assert isinstance(paste, Paste)
    assert paste.text == "1/6 🟩"
    assert isinstance(key, Key)
    assert key.character == "a"


@pytest.mark.parametrize("half", [FIRST_HALF, SECOND_HALF], ids=["first", "second"])
def test_keys_go_on_after_half_a_character(half, monkeypatch):
    keys = events_from([half, "a"], monkeypatch)
    assert [key.character for key in keys] == ["\N{REPLACEMENT CHARACTER}", "a"]
