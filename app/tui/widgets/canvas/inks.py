"""Inks: the styles that lines are drawn in, named for what they mean and defined in inks.tcss.

Three kinds of name are made from others:

- `peg-r` is the ink `peg` on the background of the theme's variable `$peg-r`.
- `exact:edge` draws in the colour of the background of `exact`, as a tile's edges need.
- `good:on-key` draws in the colour of `good`, on the background of `key`.
"""

from typing import Any

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode

from app.tui.styles import stylesheet


class Inks:
    """A lookup from the name of an ink, such as "accent", to its style in the current theme.

    Inks are like Textual's component classes, but each is looked up only once for the whole app,
    when it is first used.
    """

    def __init__(self, app: App[Any], *, shows_signs: bool) -> None:
        """Make the app's table of inks, which are named styles such as "muted" and "alert".

        The stylesheets that define them are added to the app's own.
        """
        self.shows_signs = shows_signs
        """Whether tiles show signs, such as brackets, so that they can be read without colour."""
        self._app = app
        self._styles: dict[str, Style] = {"": Style()}
        """The styles looked up so far, by ink. Text with no ink has no style."""
        self._terminal_classes = _terminal_classes(app)
        self._add_stylesheet("inks")
        if self._terminal_classes:
            self._add_stylesheet("few-colours")

    def __getitem__(self, ink: str) -> Style:
        """Return the Rich style that an ink's name, such as "muted", stands for. It is cached."""
        if ink not in self._styles:
            self._styles[ink] = self._look_up(ink)
        return self._styles[ink]

    def fills(self, ink: str) -> bool:
        """Whether this ink paints a background, so that a tile in it is solid and not outlined."""
        style = self[ink]
        return style.bgcolor is not None or bool(style.reverse)

    def _add_stylesheet(self, name: str) -> None:
        self._app.stylesheet.add_source(stylesheet(name), (name, ""))

    def _look_up(self, ink: str) -> Style:
        """Compute the Rich style for an ink's name, by applying the stylesheet to a dummy node.

        Three forms of name are special. "exact:edge" is for the characters that form a tile's edge,
        whose text colour is the background of the ink "exact". "peg-r" is the ink "peg", with the
        theme variable "peg-r" as its background. "good:on-key" is the colour of "good" on a key.
        """
        if ink.endswith(":edge"):
            tile_style = self[ink.removesuffix(":edge")]
            return Style(color=tile_style.bgcolor)

        if ink.endswith(":on-key"):
            text_style = self[ink.removesuffix(":on-key")]
            return Style(color=text_style.color, bgcolor=self["key"].bgcolor)

        base_name, _, peg_colour = ink.partition("-")
        node = DOMNode(classes=f"ink-{base_name} {self._terminal_classes}")
        self._app.stylesheet.apply(node)
        styles = node.styles
        if self._app.no_color:
            return styles.text_style  # only bold, underline and the like

        background = styles.background
        if peg_colour:
            background = Color.parse(self._app.theme_variables.get(ink, "transparent"))
        return styles.text_style + Style(
            color=styles.color.rich_color if styles.has_rule("color") else None,
            bgcolor=None if background.is_transparent else background.rich_color,
        )


def _terminal_classes(app: App[Any]) -> str:
    """Return the CSS classes that select the rules of few-colours.tcss for this terminal.

    They are separated by spaces. A full-colour theme needs none, and gets "".
    """
    if app.no_color:
        return "-ansi -nocolor"
    if app.current_theme.ansi:
        return "-ansi"
    return ""
