"""The styles that lines are drawn in. They are component classes, defined in inks.tcss."""

from rich.style import Style
from textual.widget import Widget

from core import Mastermind

_TEXT = ("strong", "muted", "faint", "accent", "alert", "good", "selected", "chosen")
_BARS = ("bar", "latest")
_TILES = ("empty", "draft", "cursor", "plain", "won", "miss", "misplaced", "exact")
_KEYS = ("key", "used", "gone")
_PEGS = tuple(f"peg-{peg.lower()}" for peg in Mastermind().alphabet)

INK_CLASSES = {f"ink--{name}" for name in (*_TEXT, *_BARS, *_TILES, *_KEYS, *_PEGS)}


class Inks(dict[str, Style]):
    """One set serves a whole screen, because each component class costs time in every widget.

    Any ink also has an `:edge`, which draws block characters in the colour of its background.
    """

    def __init__(self, screen: Widget, *, marks: bool) -> None:
        super().__init__({"": Style()})
        self._screen = screen
        self.marks = marks
        """Whether tiles spell out their meaning, so that it doesn't rest on colour."""

    def __missing__(self, ink: str) -> Style:
        name, _, edge = ink.partition(":")
        if edge:
            style = Style(color=self[name].bgcolor)
        else:
            styles = self._screen.get_component_styles(f"ink--{name}")
            style = styles.partial_rich_style
            if styles.background.is_transparent or self._screen.app.no_color:
                style = style.without_color + Style(color=style.color)
        self[ink] = style
        return style

    def fills(self, ink: str) -> bool:
        """Whether a tile in this ink is a solid block rather than an outline."""
        return self[ink].bgcolor is not None or bool(self[ink].reverse)
