"""The kind of panel that stands beside the board while nothing else is asked for."""

from app.session.play.view import View
from app.tui.widgets.canvas.drawing import Drawing


class Status(Drawing):
    """A panel that says how a round stands. Each kind of play area names its own subclass."""

    DEFAULT_CLASSES = "panel side"

    def show(self, view: View) -> None:
        """Bring the panel up to date with a view of the round."""
        raise NotImplementedError
