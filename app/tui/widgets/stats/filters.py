"""Which rounds the dashboard counts, and the line that says so."""

from collections.abc import Sequence

from app.session.history.statistics import Reports, Statistics
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, gap, joined, shortened
from core import Mode

_SESSION = {"all time": False, "this session": True}
_ASSISTED = {"all rounds": None, "unaided": False, "assisted": True}
_MODES = {
    "any mode": tuple(Mode),
    "hard mode": (Mode.HARD, Mode.STRICT),
    "normal mode": (Mode.NORMAL,),
}
_LABELS = {"t": list(_SESSION), "a": list(_ASSISTED), "h": list(_MODES)}
_WIDE = 60


class Filters:
    """Each is known by its key."""

    def __init__(self) -> None:
        self._chosen = {key: labels[0] for key, labels in _LABELS.items()}

    def step(self, key: str) -> None:
        labels = _LABELS[key]
        self._chosen[key] = labels[(labels.index(self._chosen[key]) + 1) % len(labels)]

    def reports(self, statistics: Statistics) -> Reports:
        period, help, modes = self._chosen.values()
        return statistics.reports(
            session=_SESSION[period], assisted=_ASSISTED[help], modes=_MODES[modes]
        )

    def line(self, keys: Sequence[str], variant: str, variants: int, width: int) -> Line:
        """Those filters, after any variant. On a narrow line the mode shows only once chosen."""
        hidden = "h" if width < _WIDE and self._chosen["h"] == _LABELS["h"][0] else ""
        shown = [(key, self._chosen[key]) for key in keys if key != hidden]
        if variant:
            more = f" (of {variants})" if variants > 1 and width >= _WIDE else ""
            room = width - len(more) - sum(len(label) + 5 for _, label in shown) - 4
            shown.insert(0, ("v", shortened(variant, room) + more))
        keyed = [[Span(f"{k} ", "accent", k), Span(label, "", k)] for k, label in shown]
        plain = [[Span(label, "muted", k)] for k, label in shown]
        return first_to_fit(
            width, [gap(1), *joined(keyed, gap(3))], joined(plain, Span(" · ", "faint"))
        )
