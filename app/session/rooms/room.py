"""Friends who play together live: contest after contest, with a running score."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import RLock

from app.session.play.dealer import Dealer
from app.session.play.seat import Seat
from app.session.play.sitting import RoomLock
from app.session.player import Clock, Player
from app.session.rooms.chat import Chat
from app.session.rooms.contest import Contest
from app.session.rooms.lineup import Lineup
from app.session.rooms.members import Members
from app.session.rooms.news import News, keep_news
from app.session.rooms.noticeboard import ListedRoom, Noticeboard
from app.session.rooms.pair_contest import PairContest
from app.session.rooms.race_contest import RaceContest
from app.session.rooms.room_view import Person, RoomView
from app.session.rooms.waiting import WaitTimers
from app.storage.rooms import RoomFiles, StoredContest, StoredPlace, StoredRoom
from core import Absence, Record, Refusal, Setup

LONGEST_ABSENCE = timedelta(days=1)
"""How long a room lasts with nobody connected, and how long an absent player may delay a game."""

_READINESS = object()
"""The marker for a person whom the room is waiting for to get ready for the next game."""


class Room:
    """A group of people who play races, duels or matches together, and their running score.

    The latest race, duel or match is the room's contest. A `member` is the id of a person's
    account. Each person calls from a thread of their own, and an action that isn't allowed raises
    `Refusal`.
    """

    def __init__(
        self,
        stored: StoredRoom,
        files: RoomFiles,
        noticeboard: Noticeboard,
        player_of: Callable[[int], Player],
        clock: Clock,
        announce_change: Callable[[], None],
    ) -> None:
        """Open a room from its stored form, with nobody connected yet.

        `files` is where the room saves itself, and `player_of` returns the player who has an id.
        `announce_change` is called under the room's lock, after each change.
        """
        self.code = stored.code
        self.setup = Setup.from_dict(stored.setup)
        """What is played next."""
        self._is_listed = stored.listed
        self.closed = not stored.people
        """Whether everybody has left. Nobody can join a closed room."""
        self._files = files
        self._noticeboard = noticeboard
        self._player_of = player_of
        self._clock = clock
        self._announce_change = announce_change
        self.lock = RLock()
        self._members = Members(stored.people)
        self._wins = Counter(stored.wins)
        self._last_active = stored.active
        self._contests_dealt = stored.dealt
        """The number of contests (races, duels or matches) ever begun in the room."""
        self.game_number = 0
        """The number of games begun since the room was loaded, counting each game of a match."""
        self._lineup = Lineup(stored.lineup, list(stored.people))
        self._chat = Chat()
        self._waits = WaitTimers(self._utc_now)
        self._contest = self._open_contest(stored.contest) if stored.contest else None

    def _open_contest(self, stored: StoredContest) -> Contest:
        """Build a contest from its stored form, wired to lock and update the room at each move."""
        has_two_sides = stored.places[0].record.rival is not None
        kind = PairContest if has_two_sides else RaceContest
        return kind(stored, self._player_of, RoomLock(self.lock, self._after_change))

    def _utc_now(self) -> datetime:
        return self._clock().astimezone(UTC)

    def __contains__(self, member: int) -> bool:
        return member in self._members.names

    def _is_connected(self, member: int) -> bool:
        return member in self._members.connected

    def _require_member(self, member: int) -> None:
        if member not in self:  # they may have just been removed
            raise Refusal("You are no longer in that room")

    @property
    def ids_with_data(self) -> set[int]:
        """The ids of everybody that the room stores data about, including people who have left."""
        with self.lock:
            contestants = self._contest.storable_members if self._contest else []
            return {*self._members.names, *self._wins, *contestants, *self._chat.speakers}

    def has_unsaved_game_of(self, member: int) -> bool:
        """Whether a person has begun a game here that isn't in their history yet."""
        with self.lock:
            return self._contest is not None and self._contest.has_unsaved_game_of(member)

    @property
    def _contest_in_play(self) -> Contest | None:
        """The room's contest if one of its games is under way, and otherwise None."""
        if self._contest and self._contest.is_playing:
            return self._contest
        return None

    # Coming and going

    def join(self, member: int, name: str) -> None:
        """Add a person to the room, or rename one who is already in it.

        This raises `Refusal` if the room is closed or full.
        """
        with self._changing():
            if self.closed:
                raise Refusal(f"Room {self.code} is closed")
            if member not in self and self._members.is_full:
                raise Refusal(f"Room {self.code} is full")
            self._members.add(member, name)
            self._lineup.add(member)

    def fixed_name_of(self, member: int) -> str | None:
        """Return the name that a racer must keep for now, since a new one could tell the secret."""
        with self.lock:
            if self._contest and self._contest.could_spoil_race(member):
                return self._contest.names[member]
            return None

    def connect(self, member: int, listener: Callable[[], None]) -> None:
        """Mark a person in the room as online, and let them into a race that has just begun.

        They start as not ready for the next game. `listener` will be called, from any thread, after
        each change to the room.
        """
        with self._changing():
            self._lineup.ready.discard(member)
            if member not in self:
                return
            self._members.connect(member, listener)
            if self._contest and member not in self._lineup.sitting_out:
                self._contest.admit_latecomer(member, self._members.names[member])

    def disconnect(self, member: int) -> None:
        """Mark a person as offline and not ready. They stay in the room and in its contest."""
        with self._changing():
            self._members.disconnect(member)
            self._lineup.ready.discard(member)

    def leave(self, member: int) -> None:
        with self._changing():
            self._remove(member)

    def _remove(self, member: int, absence: Absence | None = None) -> None:
        """Take a person out of the room and its contest, and close the room if it is now empty.

        `absence` is why they were removed, or None if they chose to leave. Their listener is called
        one last time.
        """
        if self._contest and member in self._contest:
            self._contest.withdraw(member, absence)
        self._lineup.remove(member)
        self._members.remove(member)
        self.closed = not self._members.names

    def forget(self, member: int, absence: Absence | None = None) -> None:
        """Remove a person who is deleting their data, along with their wins and stored rounds.

        The room never writes to their history again. `absence` is the reason shown to an opponent,
        or None if the person chose to go.
        """
        with self.lock:
            if member not in self.ids_with_data:
                return
            if self._contest and member in self._contest.names:
                self._contest.forgotten.add(member)  # so that the contest stores nothing of theirs
            self._remove(member, absence)
            self._wins.pop(member, None)
            self._chat.forget(member)
            self._after_change()

    # Playing

    @property
    def latest_setup(self) -> Setup:
        """The set-up of the latest contest or, before the first, of the next."""
        return self._contest.setup if self._contest else self.setup

    def has_seat_for(self, member: int) -> bool:
        return self._contest is not None and self._contest.has_seat_for(member)

    def seat(self, member: int) -> Seat | None:
        """Return a person's seat at the latest contest, if they have one."""
        with self.lock:
            return self._contest.seat(member) if self._contest else None

    def toggle_ready(self, member: int) -> None:
        """Toggle whether a person is ready. The next game begins when all its players are."""
        with self._changing():
            if self._contest_in_play:
                raise Refusal("A game is under way: you can join the next one")
            self._require_member(member)
            self._lineup.toggle_ready(member)

    def sit_out(self, member: int) -> None:
        """Leave a person out of each new contest, until they next get ready."""
        with self._changing():
            self._require_member(member)
            self._lineup.sit_out(member)

    def choose_next(self, member: int, setup: Setup) -> None:
        """Change what is played next. Everybody must then say again that they are ready."""
        with self._changing():
            self._require_member(member)
            if setup == self.setup:
                return
            if self._contest and not self._contest.over:
                raise Refusal("You can change the game once this one is over")
            self.setup = setup
            self._lineup.ready.clear()

    def set_listed(self, member: int, listed: bool) -> None:
        """Show or hide the room on the friends' page, if `member` has been in it longest."""
        with self._changing():
            self._require_member(member)
            opener = self._members.first_to_join
            if member != opener:
                raise Refusal(f"Only {self._members.names[opener]} can change who may join")
            self._is_listed = listed

    def say(self, member: int, text: str) -> None:
        """Add a line to the chat. It is held back if its speaker could spoil a race."""
        with self.lock:
            self._require_member(member)
            is_held = self._contest is not None and self._contest.could_spoil_race(member)
            self._chat.add(member, self._members.names[member], text, held=is_held)

            def may_read(reader: int) -> bool:
                return not is_held or reader == member or self._knows_every_secret(reader)

            self._members.notify(may_read)

    def _knows_every_secret(self, member: int) -> bool:
        return self._contest is not None and self._contest.shows_letters_to(member)

    def _patience_left(self, member: int) -> dict[int, timedelta]:
        """Return how long `member` must still wait for each person who keeps them waiting.

        A watcher can't make a connected player lose a duel or a match.
        """
        time_left = self._waits.patience_left(member)
        contest = self._contest
        if not isinstance(contest, PairContest) or contest.over or member in contest:
            return time_left
        return {other: left for other, left in time_left.items() if not self._is_connected(other)}

    def go_on(self, member: int) -> None:
        """Remove everybody who has kept `member` waiting for too long, so that play can continue.

        This raises `Refusal` if nobody is overdue.
        """
        with self._changing():
            patience_left = self._patience_left(member)
            overdue = [other for other, left in patience_left.items() if left <= timedelta()]
            if not overdue:
                raise Refusal("Nobody has kept you waiting for long enough")
            for other in overdue:
                self._time_out(other)

    def _time_out(self, member: int) -> None:
        """Remove a person who took too long, and store a notice that will tell them why."""
        self._store_notice(member, self._timeout_notice(member))
        self._remove(member, Absence.TIMED_OUT)

    def _timeout_notice(self, member: int) -> News:
        """Return the notice for a person who is about to be removed for taking too long.

        They either lose a duel or a match, or are "left behind" while the others go on. In the
        second case, the notice says whether their round still goes into their history.
        """
        contest = self._contest
        if contest and contest.would_forfeit(member):
            return News.LOST_ON_TIME
        if contest and contest.has_round_to_save(member):
            return News.LEFT_BEHIND_WITH_ROUND
        return News.LEFT_BEHIND

    def _store_notice(self, member: int, news: News) -> None:
        """Store a notice about this room in a person's history, to be shown to them later."""
        keep_news(self._player_of(member), news, self.code, self.latest_setup)

    @property
    def _next_players(self) -> list[int]:
        """The ids of the next game's players, in the order that they joined the room."""
        if self._contest and self._contest.between_games:
            players = list(self._contest.names)
        elif self.setup.opponent:  # only a duel or a match names an opponent
            players = self._lineup.pair(self._members.connected)
        else:
            players = self._lineup.racers(self._members.connected)
        return [member for member in self._members.names if member in players]

    def _deal_next_game(self) -> None:
        """Begin the next game of an unfinished match, or else a new contest.

        A contest is a race or a duel, which has one game, or a match, which has several.
        """
        self._lineup.ready.clear()
        self.game_number += 1
        if self._contest and self._contest.between_games:
            self._contest.next_game()
        else:
            self._deal_contest()

    def _deal_contest(self) -> None:
        """Begin a new race, duel or match.

        The order of the players is reversed in every other contest, so that a pair takes turns to
        go first.
        """
        members = self._next_players
        if self._contests_dealt % 2 == 1:
            members.reverse()
        names = [self._members.names[member] for member in members]
        records = Dealer(self._player_of(members[0])).for_room(self.setup, names)
        places = [
            StoredPlace.of(member, name, record)
            for member, name, record in zip(members, names, records, strict=True)
        ]
        self._contest = self._open_contest(StoredContest(places))
        self._contests_dealt += 1
        if self.setup.opponent:
            self._lineup.send_to_back(*members)

    # Upkeep by the server

    def recover_after_restart(self) -> None:
        """Finish what a killed server left undone: saving an ended game, or deleting the room."""
        with self.lock:
            has_unsaved_game = self._contest is not None and self._contest.needs_saving
            if self.closed or has_unsaved_game:
                self._after_change()  # which saves an ended game, and deletes a closed room's file

    def prepare_for_shutdown(self) -> None:
        """End and save a game in progress that couldn't be restored after a restart.

        This happens in a duel when one player found the word and then deleted their data, while the
        other still has an equalizing turn to take. The room's file can't store half a duel, so the
        remaining player loses that turn, and gets a notice that says so.
        """
        with self.lock:
            contest = self._contest_in_play
            if contest is None:
                return
            survives_restart = contest.to_stored() is not None
            if survives_restart:
                return
            for member in contest.storable_members:
                self._store_notice(member, News.LAST_REPLY_LOST)
            contest.abandon(Absence.DISCONNECTED)
            self._after_change()

    def close_if_abandoned(self) -> None:
        """Close the room if nobody is connected, and it has been idle for `LONGEST_ABSENCE`.

        Any game in progress is abandoned, and each person gets a notice about it.
        """
        with self.lock:
            is_anybody_connected = bool(self._members.connected)
            idle_time = self._utc_now() - self._last_active
            if is_anybody_connected or idle_time < LONGEST_ABSENCE:
                return
            if contest := self._contest_in_play:
                for member in self._members.names:
                    self._store_notice(member, News.ROOM_ABANDONED)
                contest.abandon(Absence.TIMED_OUT)
            self._members.names.clear()
            self.closed = True
            self._after_change()

    def time_out_absentees(self) -> None:
        """Remove the disconnected players whose move has been awaited for `LONGEST_ABSENCE`.

        This is done only if they are keeping another player's round from being saved.
        """
        with self.lock:
            contest = self._contest_in_play
            if contest is None or not contest.delays_saving_a_round:
                return
            long_awaited = self._waits.awaited_for(LONGEST_ABSENCE)
            absentees = [member for member in long_awaited if not self._is_connected(member)]
            for member in absentees:
                self._time_out(member)
            if absentees:
                self._after_change()

    # After each change

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the room's lock during the block, and call `_after_change` unless it raises."""
        with self.lock:
            yield
            self._after_change()

    def _after_change(self) -> None:
        """Bring the room up to date after any change. The caller must hold the lock.

        This saves and scores a game that has ended, starts the next if everybody is ready, updates
        the wait timers, writes or deletes the room's file, and calls the listeners.
        """
        if self._contest:
            self._save_and_score(self._contest)
        if not self._contest_in_play:
            self._chat.release_held_lines()
        players = self._next_players
        has_enough_players = len(players) > 1  # nobody plays alone in a room
        are_all_ready = self._lineup.ready.issuperset(players)
        if has_enough_players and are_all_ready:
            self._deal_next_game()
        self._waits.update({member: self._awaited_action(member) for member in self._members.names})
        self._last_active = self._utc_now()
        if self.closed:
            self._files.remove(self.code)
        else:
            self._write_file()
        self._members.notify()
        self._update_noticeboard()
        self._announce_change()

    def _update_noticeboard(self) -> None:
        """List the room if it is open to all, and somebody is there to play with."""
        if self.closed or not self._is_listed or not self._members.connected:
            self._noticeboard.remove_room(self.code)
            return
        listing = ListedRoom(
            code=self.code,
            setup=self.setup,
            names=tuple(self._members.names.values()),
            playing=self._contest_in_play is not None,
            full=self._members.is_full,
        )
        self._noticeboard.show_room(listing)

    def _save_and_score(self, contest: Contest) -> None:
        """Save a game that has just ended, and count the win if its contest has ended too."""
        if contest.needs_saving:
            # Write the room's file first. If the server were killed between the two steps in the
            # other order, it would reopen an unfinished game whose secret is already in a history.
            self._write_file()
            contest.save_rounds()
        if contest.over and not contest.scored:
            contest.scored = True
            winner = contest.winner
            has_deleted_data = winner in contest.forgotten
            if winner is not None and not has_deleted_data:
                self._wins[winner] += 1

    def _awaited_action(self, member: int) -> object:
        """Return a value that identifies what the room is waiting for from a person, or None.

        The value is only compared with earlier ones: when it changes, the person's wait timer
        restarts. So during a game it changes with each new game, turn or choice of secret.
        """
        if contest := self._contest_in_play:
            if not contest.awaits_move_from(member):
                return None  # the game isn't waiting for this person
            record = contest.record(member)
            return self.game_number, record.turns, record.secrets
        # Between games, nobody is waited for until somebody else is ready.
        is_anybody_ready = bool(self._lineup.ready)
        has_yet_to_say_ready = member in self._next_players and member not in self._lineup.ready
        if is_anybody_ready and has_yet_to_say_ready:
            return _READINESS
        return None

    def _write_file(self) -> None:
        """Save the room's state to its file, so that it survives a restart of the server."""
        stored = StoredRoom(
            code=self.code,
            setup=self.setup.to_dict(),
            active=self._last_active,
            people=self._members.names,
            wins=dict(self._wins),
            dealt=self._contests_dealt,
            contest=self._contest.to_stored() if self._contest else None,
            lineup=self._lineup.to_stored(),
            listed=self._is_listed,
        )
        self._files.write(stored)

    # What each person may see

    def view(self, viewer: int) -> RoomView | None:
        """Return what a person may see of the room, or None if they are no longer in it."""
        with self.lock:
            if viewer not in self:
                return None
            contest = self._contest
            awaited = self._waits.awaited
            # How long until the viewer may go on without somebody who is keeping them waiting.
            time_left_to_wait = min(self._patience_left(viewer).values(), default=None)
            return RoomView(
                code=self.code,
                setup=self.latest_setup,
                next_setup=self.setup,
                listed=self._is_listed,
                mid_match=contest is not None and contest.between_games,
                started=contest.started if contest and contest.is_playing else None,
                chat=self._chat.read_by(
                    viewer, knows_every_secret=self._knows_every_secret(viewer)
                ),
                chat_is_held=contest is not None and contest.could_spoil_race(viewer),
                people=self._people_seen_by(viewer),
                game=self.game_number,  # a counter, which shows when a new game has begun
                seated=contest is not None and contest.has_seat_for(viewer),
                playing=self._contest_in_play is not None,
                due=viewer in awaited,  # the room is waiting for the viewer
                forfeits=contest is not None and contest.would_forfeit(viewer),
                round_kept=contest is not None and contest.has_round_to_save(viewer),
                awaited=[self._members.names[member] for member in awaited if member != viewer],
                time_left_to_wait=time_left_to_wait,
                racers=contest.racers_seen_by(viewer, self._members.connected) if contest else [],
                # A walkover is the outcome of a duel or a match that the opponent left early.
                walkover=contest.walkover_seen_by(viewer) if contest else None,
                watched=contest.watched_by(viewer) if contest else None,
            )

    def _people_seen_by(self, viewer: int) -> list[Person]:
        contest = self._contest_in_play
        next_players = self._next_players
        return [
            Person(
                name=name,
                you=member == viewer,
                wins=self._wins[member],
                present=self._is_connected(member),
                ready=member in self._lineup.ready,
                playing=contest is not None and member in contest,
                plays_next=member in next_players,
                sitting_out=member in self._lineup.sitting_out,
            )
            for member, name in self._members.names.items()
        ]

    # Who played best

    def rounds_to_review(self) -> list[Record]:
        """Return the latest race's finished rounds that the coach has yet to review."""
        with self.lock:
            return self._contest.rounds_to_review() if self._contest else []

    def add_review(self, reviewed: Record) -> None:
        """Keep the coach's verdicts on a round, and tell the racers who may see them."""
        with self.lock:
            contest = self._contest
            if contest is None:
                return
            contest.add_review(reviewed)
            self._members.notify(contest.shows_letters_to)
