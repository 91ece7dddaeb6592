"""What stands beside the board while nothing else is asked for."""

from app.session.play.view import View
from app.tui.widgets.canvas.drawing import Drawing


class Status(Drawing):
    DEFAULT_CLASSES = "panel side"

    def show(self, view: View) -> None:
        raise NotImplementedError
