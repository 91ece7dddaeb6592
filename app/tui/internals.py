"""All that we use of Textual's private parts, which is why its minor version is pinned."""

import codecs
import sys
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from inspect import unwrap
from traceback import format_exc

from rich.console import Console
from rich.text import Text
from textual import constants
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Key, MouseEvent, Paste
from textual.filter import Monochrome
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip


def key_name(character: str) -> str:
    return _character_to_key(character)


def colour_depth(environment: Mapping[str, str]) -> str | None:
    """As Rich names it."""
    return Console(force_terminal=True, _environ=environment).color_system


def share_the_process() -> None:
    """Lets many apps run at once, each in a thread of its own."""
    app = vars(import_module("textual.app"))
    # Each app would take the standard streams, and those that overlap don't give them back.
    app["redirect_stdout"] = app["redirect_stderr"] = nullcontext
    # Styles remember their codes for whichever depth of colour was wanted first.
    vars(constants)["COLOR_SYSTEM"] = "truecolor"
    # Blank strips would be shared by all apps, and the caches within them aren't for threads.
    Strip.blank = classmethod(unwrap(vars(Strip)["blank"].__func__))  # type: ignore[assignment]


def forget_departed_apps() -> None:
    """These caches have an app's parts in their keys, and so keep all of it in memory."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()


class KeyParser:
    """From a terminal's text to its keys, pastes and clicks. Other reports are dropped."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> list[Message]:
        """Without text, it tells whether a lone Esc has waited long enough to be a key."""
        try:
            found = [*(self._parser.feed(text) if text else self._parser.tick())]
        except (OverflowError, ValueError):  # a sequence that no terminal sends
            self._parser, found = XTermParser(), []
        return [each for each in found if isinstance(each, Key | Paste | MouseEvent)]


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

    def show_colour(self, wanted: bool) -> None:
        """Textual goes by this process's environment, which isn't a remote player's."""
        self._filters = [each for each in self._filters if not isinstance(each, Monochrome)]
        self._filters += [] if wanted else [Monochrome()]
        self.no_color = not wanted

    def write_at_once(self, text: str) -> None:
        """Straight to the terminal, without waiting for the loop that paints."""
        if self._driver:
            self._driver.write(text)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, the secret among them."""
        self.panic(Text(f"{format_exc()}\nwordgames-tui has crashed. Your rounds are saved."))
