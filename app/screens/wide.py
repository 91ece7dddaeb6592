"""Wordle on several boards, or with words too long to leave room for a panel beside them."""

from app.play import Play
from app.screens.game import GameScreen
from app.styles import stylesheet


class WideScreen(GameScreen):
    DEFAULT_CSS = stylesheet("wide")
    SCOPED_CSS = False

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.add_class("-wide")
