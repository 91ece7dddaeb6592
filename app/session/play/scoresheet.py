"""One player's record of a sitting, in step with their history."""

from collections.abc import Callable

from app.session.play.moves import MovedOn
from app.session.player import Player
from core import Record, Words


class Scoresheet:
    """Each change is committed before it shows, so what a player sees is saved."""

    def __init__(self, player: Player, record: Record, *, alone: bool) -> None:
        """Unless the player is `alone`, it is stored only once it is over: it has the other
        person's secret, which their own history and exports would give away.
        """
        self._alone = alone
        self.player, self.record, self.rules = player, record, player.rules_of(record)
        self.listing = record.setup.words is Words.SCRABBLE and not record.over
        """Whether the candidates are listed at each turn."""
        self.count_asked = False

    def change(self, change: Callable[[Record], Record]) -> None:
        """Raises `MovedOn`, and changes nothing, if the round isn't as the player saw it."""
        if not self._alone:
            changed = change(self.record)
            self.record = self.player.save(changed) if changed.over else changed
            return
        seen, moved_on = _moves(self.record), False

        def unless_moved_on(latest: Record) -> Record:
            nonlocal moved_on
            moved_on = _moves(latest) != seen
            return latest if moved_on else change(latest)

        self.record = self.player.save(self.record, unless_moved_on)
        if moved_on:
            self.rules = self.player.rules_of(self.record)  # a daily may be in another mode there
            raise MovedOn("This round moved on in another window; here it is now")


def _moves(record: Record) -> object:
    return record.setup, record.guesses, record.rival and record.rival.guesses, record.over
