"""Numbers and other values, as a player reads them."""

from datetime import timedelta


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-int(time.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def percent(share: float) -> str:
    """Never 0% or 100% unless it is."""
    if 0 < share < 0.0995:
        return "<0.1%" if share < 0.001 else f"{share:.1%}"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def mean(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def spelled(choice: object) -> str:
    """The value of an option or a setting."""
    return ("on" if choice else "off") if isinstance(choice, bool) else str(choice)
