"""How many colours a terminal has."""

from collections.abc import Mapping

from rich.console import Console


def colour_depth(environment: Mapping[str, str]) -> str | None:
    """Return Rich's name for a terminal's colour system, or None if it has no colours.

    `environment` has the terminal's environment variables. They are read here because on Windows,
    Rich would describe this process's own console, which isn't a visitor's terminal.
    """
    terminal = environment.get("TERM")
    if terminal is None:  # Windows's own consoles don't set it
        return Console(force_terminal=True, _environ=environment).color_system
    terminal = terminal.strip().lower()
    if terminal in ("dumb", "unknown"):
        return None
    if environment.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    if terminal.endswith(("256color", "kitty")):
        return "256"
    return "standard"
