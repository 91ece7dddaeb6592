"""Text to send to a friend. It is copied to the clipboard, and also shown in case that fails."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from app.session.history.friends import Friends
from app.session.work import Stop
from app.tui import clipboard
from app.tui.screens.dialog import Dialog
from app.tui.screens.name import NamePrompt
from app.tui.screens.page import key
from app.tui.widgets.canvas.caption import MessageLine
from core import Record
from core.history.reply_code import ReplyCode


class ShareDialog(Dialog):
    """A dialog that shows some text, and copies it as it opens."""

    BINDINGS = [
        key("enter,space", "close"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]

    def __init__(self, heading: str, text: str) -> None:
        """Make a dialog that shows a text to be copied, with a line to report on the copying."""
        super().__init__()
        self.heading = heading
        self.text = text
        self._text_widget = Static(text, markup=False)
        self._message = MessageLine()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._text_widget, can_focus=False)
        yield self._message

    def on_mount(self) -> None:
        self.copy()

    def copy(self) -> None:
        """Copy the text through the terminal and, if permitted, to the system's clipboard too.

        Copying through the terminal reaches the player's own clipboard even over SSH, but some
        terminals silently ignore the request.
        """
        self.app.copy_to_clipboard(self.text)
        if self.player.permissions.clipboard:
            self.start_work("copy", self._copy_through_system, self._report_copying)
        else:
            self._report_copying(is_confirmed=False)

    def _copy_through_system(self, stop: Stop) -> Iterator[bool]:
        """Put the text on the system's clipboard, and yield whether it got there."""
        yield clipboard.copy(self.text)

    def _report_copying(self, is_confirmed: bool) -> None:
        """Say that the text was copied or, if that isn't certain, how to copy it by hand."""
        if is_confirmed:
            self._message.show("Copied to the clipboard", "good")
        else:
            self._message.show("It may have been copied. If not, hold Shift and drag to select it.")

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


class ShareRound(ShareDialog):
    """A dialog with a finished round's share text, in which the player's name can be changed."""

    BINDINGS = [key("n", "rename", "Change your name")]

    def __init__(self, record: Record) -> None:
        """Make the dialog for sharing a finished round. Its text is filled in from the record."""
        super().__init__("Share", text="")
        self._record = record
        self._update_share_text()

    def _update_share_text(self) -> None:
        """Rebuild the share text and the dialog's heading, with the player's current name."""
        self.text = Friends(self.player).share_text(self._record)
        self._text_widget.update(self.text)
        if self._text_includes_name:
            self.heading = f"Share, as {self.player.settings.name}"

    @property
    def _text_includes_name(self) -> bool:
        """Whether the share text has the player's name.

        The name is part of the code that lets a friend load the player's guesses. Not every round
        has such a code.
        """
        return ReplyCode.of(self._record, self.player.settings.name) is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether an action is available. Renaming is offered only if the text has the name."""
        if action == "rename":
            return self._text_includes_name
        return True

    async def action_rename(self) -> None:
        await self.app.push_screen(NamePrompt(self._share_under_new_name))

    def _share_under_new_name(self) -> None:
        """Rebuild the text after the player's name has changed, show it, and copy it again."""
        self._update_share_text()
        self.query_one("#dialog").border_title = self.heading
        self.copy()
