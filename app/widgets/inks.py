"""The styles that lines are drawn in, named for what they mean. Their colours are the theme's."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

# Ink: (text colour, background, attributes). A tile without a background is drawn as an outline.
_INKS = {
    "": ("", "", ""),
    "strong": ("", "", "bold"),
    "muted": ("muted", "", ""),
    "faint": ("faint", "", ""),
    "accent": ("accent", "", "bold"),
    "alert": ("alert", "", "bold"),
    "good": ("good", "", "bold"),
    "selected": ("on-accent", "accent", "bold"),
    "chosen": ("", "draft", "bold"),
    "bar": ("bar", "", ""),
    "latest": ("exact", "", ""),
    "near": ("misplaced", "", ""),
    "empty": ("faint", "empty", ""),
    "field": ("", "empty", ""),
    "draft": ("", "draft", "bold"),
    "plain": ("", "key", "bold"),
    "miss": ("on-miss", "miss", "bold"),
    "misplaced": ("on-tile", "misplaced", "bold"),
    "exact": ("on-tile", "exact", "bold"),
    "won": ("on-tile", "exact", "bold"),
    "key": ("", "key", "bold"),
    "used": ("muted", "draft", ""),
    "gone": ("faint", "gone", ""),
    "out": ("faint", "gone", ""),
}
# Where there are no shades to tell inks apart, attributes do it.
_IN_16_COLOURS = {"chosen": "bold underline", "used": "underline"}
_WITHOUT_COLOUR = {
    **_IN_16_COLOURS,
    **dict.fromkeys(("exact", "won", "selected"), "bold reverse"),
    **dict.fromkeys(("miss", "empty", "gone", "out", "faint", "bar"), "dim"),
    "key": "none",
    "misplaced": "bold underline",
}


class Inks:
    """Any ink also has an `:edge`, which draws in the colour of its background."""

    def __init__(self, theme: Theme, *, marks: bool, no_color: bool) -> None:
        self._mixed: dict[str, Style] = {}
        self._theme, self._no_color = theme, no_color
        self.marks = marks
        """Whether tiles spell out their meaning, so that it doesn't rest on colour."""

    def __getitem__(self, ink: str) -> Style:
        if ink not in self._mixed:
            name, _, edge = ink.partition(":")
            self._mixed[ink] = Style(color=self[name].bgcolor) if edge else self._mix(name)
        return self._mixed[ink]

    def fills(self, ink: str) -> bool:
        """Whether a tile in this ink is a solid block rather than an outline."""
        return self[ink].bgcolor is not None or bool(self[ink].reverse)

    def _mix(self, ink: str) -> Style:
        *names, attributes = ("on-tile", ink, "bold") if ink.startswith("peg-") else _INKS[ink]
        if self._no_color:
            return Style.parse(_WITHOUT_COLOUR.get(ink, attributes))
        if self._theme.ansi:  # many terminals show bold black as grey
            on_colour = names[0] in ("on-tile", "on-accent")
            attributes = _IN_16_COLOURS.get(ink, "" if on_colour else attributes)
        colours = (self._theme.variables.get(name) for name in names)
        text, background = (Color.parse(each).rich_color if each else None for each in colours)
        return Style.parse(attributes) + Style(color=text, bgcolor=background)
