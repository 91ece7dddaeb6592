"""The name that friends see."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from app.tui.screens.dialog import TextPrompt
from app.tui.screens.page import key
from core.history.rivalry import LONGEST_NAME


class NamePrompt(TextPrompt):
    """A dialog that asks for the player's name."""

    BINDINGS = [key("enter", "keep", "Keep it")]
    heading = "Your name"

    def __init__(self, on_renamed: Callable[[], object] = lambda: None) -> None:
        """Make a dialog that asks for the player's name, and suggests their present one.

        `on_renamed` is called after the name has been stored and the dialog has closed.
        """
        super().__init__()
        self._on_renamed = on_renamed
        self._field.placeholder = self.player.settings.name

    def body(self) -> ComposeResult:
        """Yield the dialog's widgets: the question, the name's field, and a line for errors."""
        yield Static(f"What do your friends call you? Up to {LONGEST_NAME} letters.")
        yield self._field
        yield self._message

    async def action_keep(self) -> None:
        """Store the name that was typed, or the present one if none was, and close."""
        present_name = self._field.placeholder
        self.player.settings.rename(self._field.value or present_name)
        await self.action_close()
        self._on_renamed()
