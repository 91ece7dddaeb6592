"""Uses of Textual's private API, which are why its minor version is pinned.

The server has a few more, in `remote/internals.py`.
"""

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
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget


def key_name(character: str) -> str:
    """Return the name by which bindings know a character's key, such as "full_stop" for "."."""
    return _character_to_key(character)


def colour_depth(environment: Mapping[str, str]) -> str | None:
    """Return Rich's name for a terminal's colour system, or None if it has no colours.

    `environment` has the terminal's environment variables. They are read here because on Windows,
    Rich would describe this process's own console even when given a remote player's variables.
    """
    terminal = environment.get("TERM")
    if terminal is None:  # Windows's own consoles don't set it
        return Console(force_terminal=True, _environ=environment).color_system
    terminal = terminal.strip().lower()
    if terminal in ("dumb", "unknown"):
        return None
    if environment.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    if terminal.endswith(("256color", "kitty")):
        return "256"
    return "standard"


def repaint(widget: Widget, rows: Sequence[int]) -> None:
    """Repaint some lines of a widget's content, without laying the screen out again.

    `rows` has the lines' indices in ascending order, and must not be empty. If the app
    `paints_directly` and nothing can cover the widget, the lines are written straight to the
    terminal. That bypasses Textual's compositor, which visits every widget on the screen and takes
    most of the time spent on a key. Otherwise this asks for an ordinary refresh.
    """
    app = widget.app
    area = widget.content_region
    changed = Region(x=0, y=rows[0], width=area.width, height=rows[-1] - rows[0] + 1)
    paints_directly = isinstance(app, PatchedApp) and app.paints_directly
    terminal = app._driver  # None unless the app is running
    if not paints_directly or terminal is None or not _is_in_full_view(widget):
        widget.refresh(changed)
        return

    # Drop Textual's cached copy of these lines, or its next repaint would bring the old ones back.
    widget._styles_cache.set_dirty(changed.translate(widget.content_offset))
    for row in rows:
        if row < area.height:
            move_cursor = f"\x1b[{area.y + row + 1};{area.x + 1}H"  # terminals count from 1
            terminal.write(move_cursor + _line_for_terminal(widget, row))


def _line_for_terminal(widget: Widget, row: int) -> str:
    """Return one line of a widget's content, with the escape codes for its styles."""
    app = widget.app
    strip = widget.render_line(row)
    # Textual removes colour with a filter as it paints. Painting directly bypasses that step, so
    # the filters are applied here.
    if app.no_color:
        _, background = widget.background_colors
        for line_filter in app._filters:
            strip = strip.apply_filter(line_filter, background)
    return strip.render(app.console)


def _is_in_full_view(widget: Widget) -> bool:
    """Whether all of a widget's content is visible, so that it is safe to paint directly.

    It isn't while a notification might cover the widget, or while updates are being batched.
    """
    app = widget.app
    if not widget.is_attached or app._notifications or app._batch_count:
        return False
    placement = app.screen._compositor.visible_widgets.get(widget)
    if placement is None:
        return False
    _, visible_region = placement
    return visible_region.contains_region(widget.content_region)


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

    paints_directly = False
    """Whether `repaint` may write changed lines straight to the terminal."""

    def __init__(self) -> None:
        _patch_input_decoding()
        super().__init__()

    def make_switchable(self, default_screen: Screen[None]) -> None:
        """Allow the app's default screen to be replaced by `switch_screen`.

        Switching pops a screen's result callback, and Textual gives the default screen none.
        """
        default_screen._push_result_callback(self, None)

    def show_colour(self, enabled: bool) -> None:
        """Turn colour on or off, by removing or adding Textual's monochrome filter.

        Textual decides this from the process's own environment, which is wrong for a remote player.
        """
        self._filters = [kept for kept in self._filters if not isinstance(kept, Monochrome)]
        if not enabled:
            self._filters.append(Monochrome())
        self.no_color = not enabled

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
