"""The base class of the panel that is shown beside the board when no hint or list is open."""

from app.session.play.view import View
from app.tui.widgets.canvas.drawing import Drawing


class Status(Drawing):
    """A panel that shows the state of a round. Each play area names a subclass as its `STATUS`."""

    DEFAULT_CLASSES = "panel side"

    def show(self, view: View) -> None:
        """Bring the panel up to date with a view of the round."""
        raise NotImplementedError
