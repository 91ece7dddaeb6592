"""Text to send to a friend: copied by every route there is, and shown in case none works."""

from collections.abc import Iterator

import pyperclip
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.canvas.caption import MessageLine

_UNSURE = "It may have been copied. If it won't paste, hold Shift and drag to select it."


class ShareDialog(Dialog):
    BINDINGS = [
        key("enter,space", "close"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text
        self._message = MessageLine()

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self.text, markup=False), can_focus=False)
        yield self._message

    def on_mount(self) -> None:
        if self.player.permissions.clipboard:
            self.app.copy_to_clipboard(self.text)
            self.think("copy", self._copy, self._copied)

    def _copy(self, _: object) -> Iterator[bool]:
        """By the system's own route too, since some terminals ignore a request without a sign."""
        try:
            pyperclip.copy(self.text)
        except (OSError, pyperclip.PyperclipException):
            yield False
        else:
            yield True

    def _copied(self, natively: bool) -> None:
        text, ink = ("Copied to the clipboard", "good") if natively else (_UNSURE, "muted")
        self._message.show(text, ink)

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)
