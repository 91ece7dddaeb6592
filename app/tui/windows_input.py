"""Reading the keyboard of a Windows console. It can be imported only there."""

import codecs
from collections.abc import Callable
from ctypes import byref, wintypes
from typing import cast

from textual._xterm_parser import XTermParser
from textual.drivers import win32
from textual.message import Message

# Windows's numbers for the two kinds of input record that matter here.
_KEY_EVENT = 1
_RESIZE_EVENT = 4

_BATCH_SIZE = 1024  # the most records that are read at once
_WAIT_MILLISECONDS = 100  # between looks at whether the app has ended


class ConsoleReader(win32.EventMonitor):
    """A replacement for Textual's console reader, which dies on half of a surrogate pair.

    An emoji such as a coloured square arrives as two input records, each with one UTF-16 code unit,
    and a batch of records may end between the two.
    """

    def run(self) -> None:
        """Send the console's keys and changes of size to the app, until the app ends."""
        send = cast(Callable[[Message], None], self.process_event)  # its annotation is too narrow
        parser = XTermParser()
        decoder = codecs.getincrementaldecoder("utf-16-le")(errors="replace")
        while not self.exit_event.is_set():
            for event in parser.tick():  # a lone Esc is a key once nothing has followed it
                send(event)

            records = _next_records()
            typed = "".join(_typed_character(record) for record in records)
            # The decoder joins surrogate pairs, and keeps a trailing half for the next batch.
            text = decoder.decode(typed.encode("utf-16-le", "surrogatepass"))
            if text:
                for event in parser.feed(text):
                    send(event)

            resizes = [record for record in records if record.EventType == _RESIZE_EVENT]
            if resizes:
                size = resizes[-1].Event.WindowBufferSizeEvent.dwSize
                self.on_size_change(size.X, size.Y)


def _next_records() -> list[win32.INPUT_RECORD]:
    """Wait briefly for console input, and return the input records that have arrived, if any."""
    console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
    if win32.wait_for_handles([console], _WAIT_MILLISECONDS) is None:
        return []
    records = (win32.INPUT_RECORD * _BATCH_SIZE)()
    count = wintypes.DWORD()
    win32.KERNEL32.ReadConsoleInputW(console, byref(records), _BATCH_SIZE, byref(count))
    return list(records[: count.value])


def _typed_character(record: win32.INPUT_RECORD) -> str:
    """Return the character that a console input record types, or "" if it types none.

    As in Textual's own reader, only key presses count, and a press that has modifier state but no
    virtual key code is ignored.
    """
    key = record.Event.KeyEvent
    if record.EventType != _KEY_EVENT or not key.bKeyDown:
        return ""
    if key.dwControlKeyState and not key.wVirtualKeyCode:
        return ""
    return str(key.uChar.UnicodeChar)
