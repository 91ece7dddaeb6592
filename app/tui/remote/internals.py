"""The private parts of Textual that it takes to run many apps in one process."""

from contextlib import nullcontext
from importlib import import_module
from typing import Any

from textual import constants
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.events import Key, MouseEvent, Paste
from textual.message import Message

_parse_rules = Stylesheet._parse_rules
_parsed: dict[object, list[RuleSet]] = {}


def share_the_process() -> None:
    """Lets many apps run at once, each in a thread of its own."""
    app = vars(import_module("textual.app"))
    # Each app would take the standard streams, and those that overlap don't give them back.
    app["redirect_stdout"] = app["redirect_stderr"] = nullcontext
    # Styles remember their codes for whichever depth of colour was wanted first.
    vars(constants)["COLOR_SYSTEM"] = "truecolor"
    # Each painted line has seven caches. They are most of what the garbage collector has to go
    # through, and those of a blank line, which all apps share, aren't safe for threads.
    nothing = _NoCache()
    vars(import_module("textual.strip"))["FIFOCache"] = lambda size: nothing
    Stylesheet._parse_rules = _parse_once  # type: ignore[method-assign]


class _NoCache(dict[object, None]):
    def __setitem__(self, key: object, value: object) -> None:
        """It stays empty."""


def _parse_once(self: Stylesheet, *source: Any, **options: Any) -> list[RuleSet]:
    """For each theme, and not again for each visitor."""
    key = source, tuple(options.items()), frozenset(self._variables.items())
    if key not in _parsed:
        _parsed[key] = _parse_rules(self, *source, **options)
    return _parsed[key]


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
