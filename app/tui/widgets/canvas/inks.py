"""The styles that lines are drawn in, named for what they mean, and defined in inks.tcss."""

from typing import Any

from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.dom import DOMNode

from app.tui.styles import stylesheet


class Inks:
    """Like component classes, but looked up once for the whole app, and only when first used.

    Any ink also has an `:edge`, which draws in the colour of its background.
    """

    def __init__(self, app: App[Any], *, marks: bool) -> None:
        self._app = app
        self._mixed: dict[str, Style] = {"": Style()}
        self._depth = (
            "-ansi -nocolor" if app.no_color else "-ansi" if app.current_theme.ansi else ""
        )
        self.marks = marks
        """Whether tiles spell out their meaning, so that it doesn't rest on colour."""
        for name in ("inks", "few-colours") if self._depth else ("inks",):
            app.stylesheet.add_source(stylesheet(name), (name, ""))

    def __getitem__(self, ink: str) -> Style:
        if ink not in self._mixed:
            name, _, edge = ink.partition(":")
            self._mixed[ink] = Style(color=self[name].bgcolor) if edge else self._mix(name)
        return self._mixed[ink]

    def fills(self, ink: str) -> bool:
        """Whether a tile in this ink is a solid block rather than an outline."""
        return self[ink].bgcolor is not None or bool(self[ink].reverse)

    def _mix(self, ink: str) -> Style:
        kind, _, peg = ink.partition("-")
        node = DOMNode(classes=f"ink-{kind} {self._depth}")
        self._app.stylesheet.apply(node)
        styles = node.styles
        if self._app.no_color:
            return styles.text_style
        background = (
            Color.parse(self._app.theme_variables.get(ink, "transparent"))
            if peg
            else styles.background
        )
        return styles.text_style + Style(
            color=styles.color.rich_color if styles.has_rule("color") else None,
            bgcolor=None if background.is_transparent else background.rich_color,
        )
