"""Input as a Windows console hands it over, in batches of records."""

import sys
from threading import Event
from unittest.mock import Mock

import pytest
from textual.events import Key, Paste

from app.tui.internals import PatchedApp

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

HIGH, LOW = "\ud83d", "\udfe9"  # the halves of a green square


def events_of(batches, monkeypatch):
    from textual.drivers import win32

    finished = Event()

    def read(console, records, most, count):
        batch = batches.pop(0)
        for record, character in zip(records._obj, batch, strict=False):
            record.EventType = 1
            record.Event.KeyEvent.bKeyDown = True
            record.Event.KeyEvent.uChar.UnicodeChar = character
        count._obj.value = len(batch)
        if not batches:
            finished.set()

    monkeypatch.setattr(win32, "wait_for_handles", lambda handles, timeout: handles[0])
    monkeypatch.setattr(win32.KERNEL32, "ReadConsoleInputW", read)
    PatchedApp()
    events = []
    win32.EventMonitor(Mock(), Mock(), finished, events.append).run()
    return events


def test_a_square_that_is_split_between_batches_arrives_whole(monkeypatch):
    paste, key = events_of([f"\x1b[200~1/6 {HIGH}", f"{LOW}\x1b[201~", "a"], monkeypatch)
    assert isinstance(paste, Paste)
    assert paste.text == "1/6 🟩"
    assert isinstance(key, Key)
    assert key.character == "a"


@pytest.mark.parametrize("half", [HIGH, LOW], ids=["high", "low"])
def test_keys_go_on_after_half_a_character(half, monkeypatch):
    keys = events_of([half, "a"], monkeypatch)
    assert [key.character for key in keys] == ["\N{REPLACEMENT CHARACTER}", "a"]
