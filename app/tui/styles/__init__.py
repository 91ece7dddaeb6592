"""The layout of every screen, in TCSS, and the inks that drawings use."""

from pathlib import Path


def stylesheet(name: str) -> str:
    """Return the text of one of this folder's stylesheets, for a widget's DEFAULT_CSS.

    Giving it as a CSS_PATH instead would have Textual parse every sheet again.
    """
    return Path(__file__).with_name(f"{name}.tcss").read_text(encoding="utf-8")
