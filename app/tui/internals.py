"""All that we use of Textual's private parts, which is why its minor version is pinned."""

import codecs
import sys
from functools import partial
from importlib import import_module
from traceback import format_exc

from rich.text import Text
from textual.app import App
from textual.keys import _character_to_key
from textual.screen import Screen


def key_name(character: str) -> str:
    return _character_to_key(character)


class PatchedApp(App[None]):
    def __init__(self) -> None:
        if sys.platform != "win32":
            # A byte that isn't UTF-8, as from a terminal set to Latin-1, would end all input.
            driver = import_module("textual.drivers.linux_driver")
            lenient = partial(codecs.getincrementaldecoder("utf-8"), "replace")
            vars(driver)["getincrementaldecoder"] = lambda encoding: lenient
        super().__init__()

    def make_switchable(self, first: Screen[None]) -> None:
        """Textual can't otherwise switch its default screen for another."""
        first._push_result_callback(self, None)

    def write_at_once(self, text: str) -> None:
        """Straight to the terminal, without waiting for the loop that paints."""
        if self._driver:
            self._driver.write(text)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, the secret among them."""
        self.panic(Text(f"{format_exc()}\nwordgames-tui has crashed. Your rounds are saved."))
