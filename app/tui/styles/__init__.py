"""All layout, in TCSS."""

from pathlib import Path


def stylesheet(name: str) -> str:
    """For a screen's DEFAULT_CSS. Its CSS_PATH would have Textual parse every sheet again."""
    return Path(__file__).with_name(f"{name}.tcss").read_text(encoding="utf-8")
