"""Who plays a room's next game: who is ready, who sits out, and whose turn it is for a pair."""

from collections.abc import Container

from app.storage.rooms import StoredLineup


class Lineup:
    """The people in a room, as candidates for its next game. A `member` is an account's id."""

    def __init__(self, stored: StoredLineup, members: list[int]) -> None:
        self.ready: set[int] = set()
        self.sitting_out = set(stored.sitting_out)
        """Those who only watch, until they next get ready."""
        self._queue = stored.queue or members  # a new room has no queue yet
        """Everybody, beginning with whoever has waited longest for a duel or a match."""
        self._last_opponents = stored.last_opponents

    def to_stored(self) -> StoredLineup:
        return StoredLineup(
            queue=list(self._queue),
            sitting_out=sorted(self.sitting_out),
            last_opponents=dict(self._last_opponents),
        )

    def add(self, member: int) -> None:
        """Put a newcomer behind those who have yet to play in a pair, and ahead of the rest."""
        if member in self._queue:
            return
        yet_to_play = [other for other in self._queue if other not in self._last_opponents]
        self._queue.insert(len(yet_to_play), member)

    def remove(self, member: int) -> None:
        if member in self._queue:
            self._queue.remove(member)
        self.ready.discard(member)
        self.sitting_out.discard(member)
        self._last_opponents.pop(member, None)
        for other, opponent in self._last_opponents.items():
            if opponent == member:
                self._last_opponents[other] = None

    def toggle_ready(self, member: int) -> None:
        """Toggle whether somebody is ready. Whoever gets ready is no longer sitting out."""
        self.ready ^= {member}
        self.sitting_out.discard(member)

    def sit_out(self, member: int) -> None:
        self.sitting_out.add(member)
        self.ready.discard(member)

    @property
    def _willing(self) -> list[int]:
        return [member for member in self._queue if member not in self.sitting_out]

    def racers(self, connected: Container[int]) -> list[int]:
        """Return everybody who is connected and isn't sitting out."""
        return [member for member in self._willing if member in connected]

    def pair(self, connected: Container[int]) -> list[int]:
        """Return the two who have waited longest, or fewer if there aren't two.

        Somebody who is away is chosen only if nobody else can be. The first passes over their last
        opponent, or in a room of four the same pairs would always meet.
        """
        candidates = sorted(self._willing, key=lambda member: member not in connected)
        if len(candidates) <= 2:
            return candidates
        first, second, third, *_ = candidates
        have_just_met = self._last_opponents.get(first) == second
        if have_just_met and third in connected:
            return [first, third]
        return [first, second]

    def send_to_back(self, first: int, second: int) -> None:
        """Note that two people have begun a duel or a match."""
        pair = [member for member in self._queue if member in (first, second)]
        others = [member for member in self._queue if member not in pair]
        self._queue = others + pair
        self._last_opponents[first] = second
        self._last_opponents[second] = first
