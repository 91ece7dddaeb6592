"""The lines that tell the host who comes and goes."""

from collections.abc import Callable

from app.session.player import local_time


class Headcount:
    """Counts those who are playing. A name is safe to print, as `Settings.name` is."""

    def __init__(self, tell_host: Callable[[str], None]) -> None:
        self._tell_host = tell_host
        self._count = 0

    def note_arrival(self, name: str, *, is_guest: bool) -> None:
        self._count += 1
        self._tell(name, "arrived", is_guest=is_guest)

    def note_departure(self, name: str, *, is_guest: bool) -> None:
        self._count -= 1
        self._tell(name, "left", is_guest=is_guest)

    def _tell(self, name: str, verb: str, *, is_guest: bool) -> None:
        who = f"{name} (a guest)" if is_guest else name
        how_many = self._count or "Nobody"
        self._tell_host(f"{local_time():%H:%M}  {who} {verb}. {how_many} here.")
