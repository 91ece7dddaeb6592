"""Textual's private parts, which are why its minor version is pinned. A server needs some more."""

import codecs
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from traceback import format_exc

from rich.console import Console
from rich.text import Text
from textual.app import App
from textual.filter import Monochrome
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.widget import Widget


def key_name(character: str) -> str:
    return _character_to_key(character)


def colour_depth(environment: Mapping[str, str]) -> str | None:
    """Returns Rich's name for a terminal's colours.

    On Windows, Rich would answer for this process's console even when asked about a visitor's.
    """
    name = environment.get("TERM")
    if name is None:  # Windows's own consoles don't set it
        return Console(force_terminal=True, _environ=environment).color_system
    name = name.strip().lower()
    if name in ("dumb", "unknown"):
        return None
    if environment.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    if name.endswith(("256color", "kitty")):
        return "256"
    return "standard"


def repaint(widget: Widget, rows: Sequence[int]) -> None:
    """These lines of its content, in order, without a new layout.

    An app that `paints_directly` goes round the compositor whenever nothing can be in front of
    the widget. The compositor visits every widget on the screen, which is most of a key's cost.
    """
    app, area = widget.app, widget.content_region
    span = Region(0, rows[0], area.width, rows[-1] - rows[0] + 1)
    if not (getattr(app, "paints_directly", False) and app._driver and _in_full_view(widget)):
        widget.refresh(span)
        return
    widget._styles_cache.set_dirty(span.translate(widget.content_offset))
    for row in rows:
        if row < area.height:
            strip = widget.render_line(row)
            for each in app._filters if app.no_color else ():
                strip = strip.apply_filter(each, widget.background_colors[1])
            app._driver.write(f"\x1b[{area.y + row + 1};{area.x + 1}H{strip.render(app.console)}")


def _in_full_view(widget: Widget) -> bool:
    app = widget.app
    if not widget.is_attached or app._notifications or app._batch_count:
        return False
    place = app.screen._compositor.visible_widgets.get(widget)
    return place is not None and place[1].contains_region(widget.content_region)


def _survive_broken_characters() -> None:
    """In Textual, one character that can't be decoded ends all input."""
    if sys.platform == "win32":
        from app.tui.windows_input import ConsoleReader

        driver = import_module("textual.drivers.win32")
        vars(driver)["EventMonitor"] = ConsoleReader
    else:
        # A terminal that is set to Latin-1 sends bytes that aren't UTF-8.
        driver = import_module("textual.drivers.linux_driver")
        lenient = partial(codecs.getincrementaldecoder("utf-8"), "replace")
        vars(driver)["getincrementaldecoder"] = lambda encoding: lenient


class PatchedApp(App[None]):
    def __init__(self) -> None:
        _survive_broken_characters()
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
        self.panic(Text(f"{format_exc()}\nwordgames-tui has crashed."))
