"""A race in a room, in which everybody looks for the same secrets."""

from collections.abc import Callable, Container
from dataclasses import replace

from app.session.accounts import limits
from app.session.play.sitting import RoomLock, Sitting
from app.session.player import Player
from app.session.rooms.contest import Contest, SideOfSitting
from app.session.rooms.race_review import RACE_VOCABULARY
from app.session.rooms.racer import Racer, visible_clues
from app.session.rooms.watched import WatchedRace
from app.storage.rooms import StoredContest, StoredPlace
from app.text.friends import YOU, final_score
from core import Record
from core.history.rivalry import NamedGame, winners


class RaceContest(Contest):
    """A race of any game. Each racer has a `Sitting` of their own."""

    def __init__(
        self, stored: StoredContest, player_of: Callable[[int], Player], room_lock: RoomLock
    ) -> None:
        super().__init__(stored, player_of, room_lock)
        self._reviewed_records: dict[int, Record] = {}
        """Each racer's round once it has been reviewed. It has no verdicts if that failed."""

    def _seat_players(self, stored_places: list[StoredPlace]) -> None:
        for place in stored_places:
            self._seat_racer(place.member, place.record)

    def _seat_racer(self, member: int, record: Record) -> None:
        sitting = Sitting(self._scoresheet(member, record), room_lock=self._room_lock)
        # A finished round is held open while the race is on, which is until its rounds are saved.
        sitting.race_is_on = not self._rounds_are_saved
        self._places[member] = SideOfSitting(sitting, side=0)

    def admit_latecomer(self, member: int, name: str) -> None:
        """Add a new player to a race that has started, with the same secret, if they may join."""
        is_too_late = bool(self.finishers()) or self.over
        has_taken_part = member in self.names
        is_full = len(self.names) >= limits.MOST_IN_A_ROOM
        if is_too_late or has_taken_part or is_full:
            return
        first_record = self._first_record
        started = self._player_of(member).clock()
        record = Record(first_record.id, first_record.setup, first_record.secrets, started)
        self._seat_racer(member, record)
        self.names[member] = name

    @property
    def winner(self) -> int | None:
        """The id of the racer with the best result, or None if nobody won.

        A tie goes to the racer who finished first.
        """
        # `winners` compares named games, but the names play no part in the comparison.
        games = {member: NamedGame("", self.record(member)) for member in self.finishers()}
        best_games = winners(list(games.values()))
        for member, game in games.items():
            if game in best_games:
                return member
        return None

    # Saving its rounds

    def save_rounds(self) -> None:
        super().save_rounds()
        # Each racer's game was held open while others were playing, and can now end.
        for place in self._places.values():
            place.sitting.race_is_on = False
        for racer in self._reviewed_records:
            self._save_review(racer)

    def _is_worth_saving(self, record: Record) -> bool:
        """Whether a round is finished or has a guess.

        A racer who left can then finish it alone, so that a lost connection doesn't break a streak.
        """
        return record.over or bool(record.guesses)

    @property
    def delays_saving_a_round(self) -> bool:
        """Whether a racer who has finished or left is waiting for the others to finish."""
        return any(
            self.has_round_to_save(member) and not self.awaits_move_from(member)
            for member in self.storable_members
        )

    # What each person may see

    def could_spoil_race(self, member: int) -> bool:
        if member not in self.names or self.over:
            return False
        has_solved_a_board = any(board.solved for board in self.round(member).boards)
        return has_solved_a_board or self.record(member).over

    def shows_letters_to(self, viewer: int) -> bool:
        """Whether somebody may see what the racers have guessed, which could reveal a secret.

        They may once they have solved every board, or the race is over. But a racer who left
        without finishing never may, since their round is kept for them to finish alone.
        """
        if viewer not in self.names:
            return self.over
        record = self.record(viewer)
        return record.solved or (record.over and self.over)

    def racers_seen_by(self, viewer: int, connected: Container[int]) -> list[Racer]:
        finishers = self.finishers()
        unfinished = [member for member in self.names if member not in finishers]
        return [
            self._racer_seen_by(viewer, member, is_connected=member in connected)
            for member in finishers + unfinished
        ]

    def _racer_seen_by(self, viewer: int, member: int, *, is_connected: bool) -> Racer:
        """Return the progress of the racer `member`, hiding letters that `viewer` may not see."""
        is_viewer = member == viewer
        sees_all_letters = self.shows_letters_to(viewer)
        record = self.record(member)
        round = self.round(member)
        visible_record = None
        if sees_all_letters and record.over:
            visible_record = self._reviewed_records.get(member, record)
        return Racer(
            name=YOU if is_viewer else self.names[member],
            you=is_viewer,
            present=is_connected,
            gone=member in self._leavers,
            clues=visible_clues(round, with_letters=is_viewer or sees_all_letters),
            solved_in=tuple(len(board.clues) if board.solved else None for board in round.boards),
            score=final_score(record) if record.over else "",
            time=record.ended - self.started if record.ended else None,
            record=visible_record,
            awaits_review=visible_record is not None and member not in self._reviewed_records,
            is_forgotten=member in self.forgotten,
        )

    def _as_watched_by(self, watcher: int) -> WatchedRace:
        first_racer = next(iter(self.names))
        round = self.round(first_racer)
        secrets = round.secrets if self.shows_letters_to(watcher) else ()
        return WatchedRace(round.rules, secrets)

    # Who played best

    def rounds_to_review(self) -> list[Record]:
        unreviewed = [racer for racer in self.finishers() if racer not in self._reviewed_records]
        return [self.record(racer) for racer in unreviewed]

    def add_review(self, reviewed: Record) -> None:
        for racer in self.finishers():
            record = self.record(racer)
            if record.id == reviewed.id and record.guesses == reviewed.guesses:
                with_verdicts = replace(record, skill=reviewed.skill, verdicts=reviewed.verdicts)
                self._reviewed_records[racer] = with_verdicts
                self._save_review(racer)

    def _save_review(self, racer: int) -> None:
        """Spare a racer's own process the same review, once their history has the round."""
        reviewed = self._reviewed_records.get(racer)
        if not self._rounds_are_saved or racer in self.forgotten or reviewed is None:
            return
        player = self._player_of(racer)
        if reviewed.verdicts and player.settings.vocabulary is RACE_VOCABULARY:
            player.save_review(reviewed)
