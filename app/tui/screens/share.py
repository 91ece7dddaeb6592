"""Text to send to a friend: copied by every route there is, and shown in case none works."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from app.session.history.friends import Friends
from app.tui import clipboard
from app.tui.screens.dialog import Dialog
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import key
from app.tui.widgets.canvas.caption import MessageLine
from core import Record
from core.history.reply_code import LABEL

_UNSURE = "It may have been copied. If not, hold Shift and drag to select it."


class ShareDialog(Dialog):
    BINDINGS = [
        key("enter,space", "close"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text
        self._text, self._message = Static(text, markup=False), MessageLine()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._text, can_focus=False)
        yield self._message

    def on_mount(self) -> None:
        self.copy()

    def copy(self) -> None:
        self.app.copy_to_clipboard(self.text)  # the terminal's, which is the player's own anywhere
        if self.player.permissions.clipboard:
            self.think("copy", self._copy, self._copied)
        else:
            self._copied(natively=False)

    def _copy(self, _: object) -> Iterator[bool]:
        """By the system's own route too, since some terminals ignore a request without a sign."""
        yield clipboard.copy(self.text)

    def _copied(self, natively: bool) -> None:
        text, ink = ("Copied to the clipboard", "good") if natively else (_UNSURE, "muted")
        self._message.show(text, ink)

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


class ShareRound(ShareDialog):
    BINDINGS = [key("n", "rename", "Change your name")]

    def __init__(self, record: Record) -> None:
        super().__init__("Share", "")
        self._record = record
        self._write()

    def _write(self) -> None:
        self.text = Friends(self.player).share_text(self._record)
        self._text.update(self.text)
        self.heading = f"Share, as {self.player.settings.name}" if self._signed else "Share"

    @property
    def _signed(self) -> bool:
        return LABEL in self.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rename" or self._signed

    async def action_rename(self) -> None:
        def renamed() -> None:
            self._write()
            self.query_one("#dialog").border_title = self.heading
            self.copy()

        await self.app.push_screen(NamePrompt(renamed))
