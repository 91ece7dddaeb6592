"""Who is in a room, and which of them are connected."""

from collections.abc import Callable, Collection

from app.session.accounts import limits


class Members:
    """The people in a room. A `member` is an account's id."""

    def __init__(self, names: dict[int, str]) -> None:
        self.names = names
        """Each person's name, in the order that they joined."""
        self._listeners: dict[int, Callable[[], None]] = {}
        """What to call when there is news, for each person who is connected."""

    @property
    def connected(self) -> Collection[int]:
        return self._listeners.keys()

    @property
    def is_full(self) -> bool:
        return len(self.names) >= limits.MOST_IN_A_ROOM

    @property
    def first_to_join(self) -> int:
        return next(iter(self.names))

    def add(self, member: int, name: str) -> None:
        """Add or rename a person. A name that is taken gets a number, as in "Ann 2"."""
        taken_names = [taken.casefold() for other, taken in self.names.items() if other != member]
        distinct = name
        number = 1
        while distinct.casefold() in taken_names:
            number += 1
            distinct = f"{name} {number}"
        self.names[member] = distinct

    def remove(self, member: int) -> None:
        """Take a person out, and call their listener one last time."""
        self.names.pop(member, None)
        if listener := self._listeners.pop(member, None):
            listener()

    def connect(self, member: int, listener: Callable[[], None]) -> None:
        self._listeners[member] = listener

    def disconnect(self, member: int) -> None:
        self._listeners.pop(member, None)

    def notify(self, is_concerned: Callable[[int], bool] = lambda member: True) -> None:
        """Call the listener of each connected person whom some news concerns."""
        for member, listener in self._listeners.items():
            if is_concerned(member):
                listener()
