"""One player's record of a round in progress, kept in step with their history."""

from collections.abc import Callable

from app.session.play.moves import MovedOn
from app.session.player import Player
from core import Challenge, GameError, Record, Source, Words


class Scoresheet:
    """A player's `Record` of the round, and what they have asked to be shown in it.

    Each change is stored before it shows, so whatever a player sees has been saved.
    """

    def __init__(self, player: Player, record: Record, *, in_live_room: bool = False) -> None:
        """Begin a player's scoresheet, which keeps their record of one round."""
        self.player = player
        self.record = record
        self.rules = player.rules_of(record)
        self.in_live_room = in_live_room
        """Whether the round is played live with others on a server. If so, it is stored only at the
        end, since the player's history would reveal the secret. If not, each change is stored."""
        self.listing = record.setup.words is Words.SCRABBLE and not record.over
        """Whether the candidates are listed at each turn. With Scrabble words, this starts on."""
        self.count_asked = False
        """Whether the player has asked for the number of candidates."""
        self.secret_is_shared = in_live_room or record.daily is not None or _is_challenge(record)
        """Whether other people play the same secret, and compare their games."""

    def for_next_game(self, game: Record) -> "Scoresheet":
        """Return a new scoresheet for the same player, for the next game of their match.

        If another copy of the program has already begun that game, its stored record is used.
        """
        if self.in_live_room:  # nothing is stored yet, and the rival's name carries over
            assert self.record.rival
            game_with_named_rival = game.against(self.record.rival.name)
            return Scoresheet(self.player, game_with_named_rival, in_live_room=True)
        begun_in_another_window = self.player.history.get(game.id)
        if begun_in_another_window is not None:
            return Scoresheet(self.player, begun_in_another_window)
        return Scoresheet(self.player, game)

    def store(self) -> None:
        """Store the record as it stands."""
        self.change(lambda record: record)

    def change(self, edit: Callable[[Record], Record]) -> None:
        """Apply `edit` to the record, and store the result unless the round is in a live room.

        Another copy of the program may have played this round since it was read here. In that case
        the change isn't made: the record is replaced by the stored one, and `MovedOn` is raised.
        """
        if self.in_live_room:
            self.record = edit(self.record)
            return

        known_record = self.record
        moved_on = False

        def edit_unless_moved_on(latest: Record) -> Record:
            nonlocal moved_on
            moved_on = not _same_position(latest, known_record)
            return latest if moved_on else edit(latest)

        self.record = self.player.save(self.record, edit_unless_moved_on)
        if moved_on:
            # The other copy may have begun the same daily in another mode.
            self.rules = self.player.rules_of(self.record)
            raise MovedOn("This round moved on in another window; here it is now")


def _is_challenge(record: Record) -> bool:
    """Whether the round was opened from a challenge code.

    Such a round is recognised by its id, which is derived from its set-up and its secrets.
    """
    if record.source is not Source.CHOSEN:
        return False
    try:
        return record.id == Challenge(record.setup, record.secrets).id
    except GameError:  # not every set-up has a code
        return False


def _same_position(first: Record, second: Record) -> bool:
    """Whether two copies of a round agree on its set-up, its guesses and whether it is over.

    The player's letter notes and the help that they used may differ.
    """
    return (
        first.setup == second.setup
        and first.guesses == second.guesses
        and _rivals_guesses(first) == _rivals_guesses(second)
        and first.over == second.over
    )


def _rivals_guesses(record: Record) -> tuple[str, ...] | None:
    return record.rival.guesses if record.rival else None
