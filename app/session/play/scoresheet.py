"""One player's record of a sitting, in step with their history."""

from collections.abc import Callable
from contextlib import suppress

from app.session.play.moves import MovedOn
from app.session.player import Player
from core import Challenge, GameError, Record, Source, Words


class Scoresheet:
    """Each change is committed before it shows, so what a player sees is saved."""

    def __init__(self, player: Player, record: Record, *, alone: bool = True) -> None:
        """Unless the player is `alone`, the record stays out of their history, which would give
        away the secret that they are racing or duelling for. Their room keeps it meanwhile.
        """
        self.alone = alone
        self.player, self.record, self.rules = player, record, player.rules_of(record)
        self.listing = record.setup.words is Words.SCRABBLE and not record.over
        """Whether the candidates are listed at each turn."""
        self.count_asked = False
        self.compared = not alone or record.daily is not None or _is_a_challenge(record)
        """Whether others play the same secret."""

    def turned_to(self, game: Record) -> "Scoresheet":
        """The sheet for a match's next game, which another window may have begun."""
        if self.alone:
            return Scoresheet(self.player, self.player.history.get(game.id) or game)
        assert self.record.rival
        return Scoresheet(self.player, game.against(self.record.rival.name), alone=False)

    def change(self, change: Callable[[Record], Record]) -> None:
        """Raises `MovedOn`, and changes nothing, if the round isn't as the player saw it."""
        if not self.alone:
            self.record = change(self.record)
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


def _is_a_challenge(record: Record) -> bool:
    with suppress(GameError):
        return (
            record.source is Source.CHOSEN
            and record.id == Challenge(record.setup, record.secrets).id
        )
    return False


def _moves(record: Record) -> object:
    return record.setup, record.guesses, record.rival and record.rival.guesses, record.over
