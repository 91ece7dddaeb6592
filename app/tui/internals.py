"""Uses of Textual's private API, which are why its minor version is pinned."""

import codecs
import sys
from functools import partial
from importlib import import_module
from traceback import format_exc

from rich.text import Text
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Key, MouseEvent, Paste
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen


def key_name(character: str) -> str:
    """Return the name by which bindings know a character's key, such as "full_stop" for "."."""
    return _character_to_key(character)


class KeyParser:
    """Turns a terminal's text into its keys, pastes and clicks. Other reports are dropped."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> list[Message]:
        """Parse more text or, with none, return a lone Esc if it has waited long enough."""
        try:
            messages = list(self._parser.feed(text) if text else self._parser.tick())
        except (OverflowError, ValueError):  # a sequence that no terminal sends
            self._parser = XTermParser()
            return []
        return [message for message in messages if isinstance(message, Key | Paste | MouseEvent)]


def _patch_input_decoding() -> None:
    """Patch Textual's keyboard reader, which otherwise stops at an undecodable character."""
    if sys.platform == "win32":
        from app.tui.windows_input import ConsoleReader

        driver = import_module("textual.drivers.win32")
        vars(driver)["EventMonitor"] = ConsoleReader
    else:
        # A terminal that is set to Latin-1 sends bytes that aren't UTF-8.
        driver = import_module("textual.drivers.linux_driver")
        lenient_decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(driver)["getincrementaldecoder"] = lambda encoding: lenient_decoder


class PatchedApp(App[None]):
    """Textual's app, with the few changes that need its private API."""

    def __init__(self) -> None:
        _patch_input_decoding()
        super().__init__()

    def make_switchable(self, default_screen: Screen[None]) -> None:
        """Allow the app's default screen to be replaced by `switch_screen`.

        Switching pops a screen's result callback, and Textual gives the default screen none.
        """
        default_screen._push_result_callback(self, None)

    def write_at_once(self, text: str) -> None:
        """Write text straight to the terminal, without waiting for the next paint."""
        if self._driver:
            self._driver.write(text)

    def take_from_terminal(self, event: Message) -> None:
        """Handle a key, a paste or a click as if the terminal's driver had just read it."""
        if self._driver:
            self._driver.process_message(event)

    def _fatal_error(self) -> None:
        """Report a crash without local variables. Textual's report would show the secret."""
        self.panic(Text(f"{format_exc()}\nwordgames-tui has crashed."))
