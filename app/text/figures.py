"""Numbers and other values, as a player reads them."""

from datetime import timedelta


def duration(time: timedelta) -> str:
    hours, minutes = divmod(-(-int(time.total_seconds()) // 60), 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m"


def mean(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def spelled(choice: object) -> str:
    """The value of an option or a setting."""
    return ("on" if choice else "off") if isinstance(choice, bool) else str(choice)


def clock(time: timedelta) -> str:
    return "{}:{:02}".format(*divmod(round(time.total_seconds()), 60))
