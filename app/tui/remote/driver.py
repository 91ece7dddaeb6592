"""Textual's way to a terminal that is at the other end of a connection."""

from collections.abc import Callable
from typing import Any

from textual.driver import Driver

from app.tui.escape_codes import ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN


class RemoteDriver(Driver):
    """Sends what the app paints to a function. The app is given its input directly."""

    def __init__(self, send: Callable[[str], None], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._send = send

    def write(self, data: str) -> None:
        self._send(data)

    def start_application_mode(self) -> None:
        self.write(ENTER_FULL_SCREEN)

    def disable_input(self) -> None:
        """Do nothing, since this driver reads no input."""

    def stop_application_mode(self) -> None:
        self.write(LEAVE_FULL_SCREEN)
