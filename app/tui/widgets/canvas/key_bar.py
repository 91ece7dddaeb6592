"""The footer, which shows a screen's keys in one order everywhere, and no more of them than fit.

Textual's own mounts a widget for each key, which alone would take the start-up over its budget.
"""

from collections.abc import Collection

from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, centred, gap, joined, width_of

_FIRST_KEYS = ("enter", "r", "space", "full_stop", "semicolon", "tab")
_LAST_KEYS = ("question_mark", "escape")
_ESSENTIAL_KEYS = ("enter", *_LAST_KEYS)
_ENTRY_GAP = gap(2)


class KeyBar(Drawing):
    """The line at the foot of a screen that names its keys. A click on one presses it."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the keys. If they are too wide, drop inessential ones, starting from the right."""
        entries = self._entries()
        shown = {key: entries[key] for key in _in_footer_order(entries)}
        inessential = [key for key in shown if key not in _ESSENTIAL_KEYS]
        line = joined(shown.values(), _ENTRY_GAP)
        while inessential and width_of(line) > width:
            del shown[inessential.pop()]
            line = joined(shown.values(), _ENTRY_GAP)
        return [centred(line, width)]

    def _entries(self) -> dict[str, Line]:
        """Return a clickable label, such as "esc Back", for each key binding to show, by key.

        If several keys are bound to one action, only the first of them is included.
        """
        entries = {}
        actions_shown = set()
        for active in self.screen.active_bindings.values():
            binding = active.binding
            if not binding.show or binding.action in actions_shown:
                continue
            actions_shown.add(binding.action)
            name = Span(self.app.get_key_display(binding), "accent", binding.key)
            description = Span(f" {binding.description}", "muted", binding.key)
            entries[binding.key] = [name, description]
        return entries


def _in_footer_order(keys: Collection[str]) -> list[str]:
    """Sort keys for the footer: `_FIRST_KEYS`, then the others as given, then `_LAST_KEYS`."""
    first = [key for key in _FIRST_KEYS if key in keys]
    last = [key for key in _LAST_KEYS if key in keys]
    between = [key for key in keys if key not in first and key not in last]
    return first + between + last
