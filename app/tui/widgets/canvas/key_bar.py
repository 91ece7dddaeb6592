"""The footer: a screen's keys, in one order everywhere, and no more of them than fit.

Textual's own mounts a widget for each key, which alone would take the start-up over its budget.
"""

from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, centred, gap, joined, width_of

_FIRST = ("enter", "r", "space", "full_stop", "semicolon", "tab")
_LAST = ("question_mark", "escape")
_ALWAYS = ("enter", *_LAST)


class KeyBar(Drawing):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def draw(self, width: int, height: int) -> list[Line]:
        entries: dict[str, Line] = {}
        actions = set()
        for _, binding, *_ in self.screen.active_bindings.values():
            if binding.show and binding.action not in actions:  # its first key stands for it
                actions.add(binding.action)
                name, key = self.app.get_key_display(binding), binding.key
                entries[key] = [
                    Span(name, "accent", key),
                    Span(f" {binding.description}", "muted", key),
                ]

        keys = [key for key in dict.fromkeys([*_FIRST, *entries]) if key not in _LAST] + [*_LAST]
        keys = [key for key in keys if key in entries]

        def line() -> Line:
            return joined((entries[key] for key in keys), gap(2))

        for key in [key for key in reversed(keys) if key not in _ALWAYS]:
            if width_of(line()) > width:
                keys.remove(key)
        return [centred(line(), width)]
