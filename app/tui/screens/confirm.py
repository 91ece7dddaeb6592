"""A question before something that can't be undone."""

from collections.abc import Callable
from inspect import isawaitable

from textual.app import ComposeResult
from textual.widgets import Static

from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key


class Confirm(Dialog):
    """A dialog that asks the player to confirm an action, and calls `then` if they agree.

    `action` is a phrase such as "Give up", and `consequence` says what it would lead to.
    """

    BINDINGS = [key("enter,y", "confirm", "Yes"), key("escape,n", "close", "No")]

    def __init__(self, action: str, consequence: str, then: Callable[[], object]) -> None:
        """Ask about an `action` such as "Give up", and call `then` if the player agrees."""
        super().__init__()
        self.heading = f"{action}?"
        self._consequence = consequence
        self._on_confirmed = then

    def body(self) -> ComposeResult:
        yield Static(self._consequence, markup=False)
        yield Static("[b]Enter[/] yes    [b]Esc[/] no", classes="hint")

    async def action_confirm(self) -> None:
        """Close the dialog and call the confirmation callback, awaiting it if it is async."""
        await self.action_close()
        result = self._on_confirmed()
        if isawaitable(result):
            await result
