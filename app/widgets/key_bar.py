"""The footer: a screen's keys, in one order everywhere, and no more of them than fit.

Textual's own mounts a widget for each key, which alone would take the start-up over its budget.
"""

from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, centred, gap, joined, width_of

_ALWAYS = {"enter": -1, "question_mark": 1, "escape": 2}  # and their places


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

        def line() -> Line:
            keys = sorted(entries, key=lambda key: _ALWAYS.get(key, 0))
            return joined((entries[key] for key in keys), gap(2))

        for key in [key for key in reversed(entries) if key not in _ALWAYS]:
            if width_of(line()) > width:
                del entries[key]
        return [centred(line(), width)]
