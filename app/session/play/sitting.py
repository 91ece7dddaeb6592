"""A round, a duel or a match in progress, secrets and all. Front ends reach it through a seat."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from math import inf
from threading import RLock
from typing import NamedTuple

from app.session.play.computer_opponent import ComputerOpponent, studies_its_secret
from app.session.play.moves import Chose, Dealt, Ended, Event, Guessed
from app.session.play.scoresheet import Scoresheet
from app.session.work import ComputerMove, Stop, never
from core import (
    Duel,
    NotAWord,
    Notes,
    Opponent,
    Record,
    Refusal,
    Repeat,
    Round,
    RoundOver,
    Setup,
)
from core.games.race import Race
from core.history import match

PLAYER_SIDE = 0
RIVAL_SIDE = 1
"""The side of the computer, of a friend at the player's keyboard, or of a guest in a room."""

UNCHOSEN = ""
"""Stands for a secret that is still to be chosen."""

Position = Round | Duel
"""How play stands: a round, or a duel if there are two sides."""


class Phase(Enum):
    """What one side is doing."""

    CHOOSING = auto()
    """It is to choose a secret."""
    AWAITING_SECRET = auto()
    """It has chosen its secret, and the other side hasn't."""
    GUESSING = auto()
    """It is to guess."""
    AWAITING_TURN = auto()
    """The other side is to guess."""
    AWAITING_RACERS = auto()
    """It has no more guesses to make, but its race is still on."""
    OVER = auto()
    """The round has ended for everybody."""


class RoomLock(NamedTuple):
    """The lock and the change callback that a live room shares with the games in it.

    They are needed because the players of a room make their moves on different threads.
    """

    lock: AbstractContextManager[object]
    changed: Callable[[], None]
    """Called under the lock, after each change."""


class _Replay(NamedTuple):
    """A record, and the position that it leads to."""

    record: Record
    position: Position


class Sitting:
    """A game in progress. It holds the secrets, and keeps the turns in order.

    Each side reaches it through a `Seat`. The first scoresheet holds the player's record. There is
    a second only if the rival is a guest, which is a person in a live room who has a history of
    their own. A move that can't be made raises a `Refusal` that says why.
    """

    def __init__(self, *sheets: Scoresheet, room_lock: RoomLock | None = None) -> None:
        """Start a game on the player's scoresheet, followed by an online rival's if there is one.

        A game in a live room shares that room's lock, and tells the room of each change.
        """
        if room_lock is None:
            room_lock = RoomLock(RLock(), changed=lambda: None)
        self.lock = room_lock.lock
        self._announce_change = room_lock.changed
        self._player = sheets[PLAYER_SIDE].player
        self._rival_is_online = len(sheets) > 1
        """Whether the rival is another person in a live room, with a scoresheet of their own."""
        self.events: list[Event] = []
        """All that has happened on either side, in order."""
        self.adjourned = False
        """Whether the game was broken off, and takes no more moves."""
        self.race_is_on = False
        """Whether others are still racing, so that the round isn't over even for a winner."""
        self._begin_game(sheets)

    def _begin_game(self, sheets: tuple[Scoresheet, ...]) -> None:
        """Start a game on these scoresheets, and reset the state left by any earlier game."""
        self._sheets = sheets
        self.remark = ""
        """What the computer said of its last guess."""
        self._last_replay: _Replay | None = None
        self._computer: ComputerOpponent | None = None
        if self.against_computer:
            self._computer = ComputerOpponent(self._player, self.record(PLAYER_SIDE).setup)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Hold the lock during a move, and afterwards notify the room if any record has changed.

        Raise a `Refusal` if the game has been broken off.
        """
        with self.lock:
            if self.adjourned:
                raise Refusal("This game was broken off")
            records_before = [sheet.record for sheet in self._sheets]
            try:
                yield
            finally:
                records_after = [sheet.record for sheet in self._sheets]
                if records_after != records_before:
                    self._announce_change()

    # How things stand

    def sheet(self, side: int) -> Scoresheet:
        """Return the scoresheet that holds a side's moves.

        A rival in a live room has their own. Any other rival's moves are on the player's.
        """
        return self._sheets[side if self._rival_is_online else PLAYER_SIDE]

    def record(self, side: int) -> Record:
        """Return the round's record from a side's point of view, secrets included."""
        record = self.sheet(side).record
        return record.mirrored() if self._shares_players_sheet(side) else record

    def _shares_players_sheet(self, side: int) -> bool:
        """Whether this is a rival whose moves are kept only in the player's record."""
        return side == RIVAL_SIDE and not self._rival_is_online

    @property
    def _position(self) -> Position:
        """The current round or duel, rebuilt from the player's record.

        It is needed for every view, so it is cached until the record changes.
        """
        sheet = self._sheets[PLAYER_SIDE]
        record = sheet.record
        replay = self._last_replay
        if replay is None or replay.record is not record:
            replay = _Replay(record, _position_of(record, sheet))
            self._last_replay = replay
        return replay.position

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Each side's round, indexed by side."""
        return _rounds_of(self._position)

    @property
    def against_computer(self) -> bool:
        """Whether the computer plays the rival's side."""
        opponent = self.record(PLAYER_SIDE).setup.opponent  # a friend, or a level of the computer
        return opponent is not None and opponent is not Opponent.FRIEND

    def phase(self, side: int) -> Phase:
        """Return what a side is doing now: choosing a secret, guessing, waiting or finished."""
        if self.record(PLAYER_SIDE).over:
            return Phase.AWAITING_RACERS if self.race_is_on else Phase.OVER
        position = self._position
        if not isinstance(position, Duel):  # a solo round has no secret to choose, and no turns
            return Phase.GUESSING
        if not _has_chosen(position, side):
            return Phase.CHOOSING
        if not _has_chosen(position, other_side(side)):
            return Phase.AWAITING_SECRET
        side_to_play = RIVAL_SIDE if position.rival_to_play else PLAYER_SIDE
        return Phase.GUESSING if side == side_to_play else Phase.AWAITING_TURN

    def race(self, side: int) -> Race | None:
        """Return what a side can see of its duel or match, or None until both have secrets."""
        duel = self._position
        if not isinstance(duel, Duel):
            return None
        if not _has_chosen(duel, PLAYER_SIDE) or not _has_chosen(duel, RIVAL_SIDE):
            return None
        score = self._player.match_score_before(self.record(PLAYER_SIDE))
        if side == RIVAL_SIDE:
            return Race.of(duel.mirrored(), score.mirrored())
        return Race.of(duel, score)

    def is_due(self, side: int) -> bool:
        """Whether it is this side's turn, to choose or to guess."""
        return self.phase(side) in (Phase.CHOOSING, Phase.GUESSING)

    def require_under_way(self, side: int) -> None:
        """Raise a `Refusal` unless the guessing has begun, and this side hasn't finished yet."""
        phase = self.phase(side)
        if phase in (Phase.AWAITING_RACERS, Phase.OVER):
            raise RoundOver("This round is over")
        if phase in (Phase.CHOOSING, Phase.AWAITING_SECRET):
            raise Refusal("That works once the guessing has begun")

    # Choosing a secret

    def choose(self, side: int, text: str | None) -> None:
        """Set the secret that a side chooses for the other to find, or a random one if None.

        Nothing is stored until both sides have chosen.
        """
        if self.phase(side) is not Phase.CHOOSING:
            raise Refusal("There is no secret to choose now")
        if text is None:
            text = self._draw_secret()
        secret = self._read_secret(text)
        if self._computer and self._rival_is_to_choose:
            sheet = self._sheets[PLAYER_SIDE]
            sheet.record = replace(sheet.record, secrets=(self._computer.choose_secret(),))

        # Each record is written from its owner's side. Its `secrets` are for the owner to find, and
        # its `rival.secret` is for the owner's rival to find.
        for owner, sheet in enumerate(self._sheets):
            record = sheet.record
            owner_must_find_it = owner != side
            if owner_must_find_it:
                sheet.record = replace(record, secrets=(secret,))
            else:
                assert record.rival  # secrets are chosen only in a duel
                sheet.record = replace(record, rival=record.rival._replace(secret=secret))

        other_side_has_chosen = self.phase(side) is not Phase.AWAITING_SECRET
        if other_side_has_chosen:
            for sheet in self._sheets:
                sheet.store()
        self.events.append(Chose(side))

    def _draw_secret(self) -> str:
        """Return a random secret for a side that doesn't want to choose one."""
        setup = self.record(PLAYER_SIDE).setup
        [secret] = setup.draw(self._player.library.rules(setup), self._player.rng)
        return secret

    @property
    def _rival_is_to_choose(self) -> bool:
        return self.record(PLAYER_SIDE).secrets == (UNCHOSEN,)

    def prepare_secret(self, stop: Stop) -> list[object]:
        """Have the computer get ready to choose its secret, if it has yet to choose one.

        This may run on another thread. It has no result, and `stop` is unused.
        """
        if self._computer and self._rival_is_to_choose:
            self._computer.study_words()
        return []

    def _read_secret(self, text: str) -> str:
        """Return a typed secret in normalized form, or raise a `Refusal` if it isn't allowed."""
        rules = self._player.library.rules(self.record(PLAYER_SIDE).setup, any_word=True)
        try:
            return rules.listed(text)  # the text as a word of the main list, or a refusal
        except (NotAWord, Repeat) as refusal:
            friend_shares_screen = not self.against_computer and not self._rival_is_online
            if not friend_shares_screen:
                raise
            # The usual message quotes the word, and the friend may be looking at this screen.
            raise type(refusal)("That word can't be the secret") from None

    # The other moves

    def after_guess(self, side: int, text: str) -> Position:
        """Return the position that this guess would lead to, without playing it."""
        self._require_turn(side)
        return self._position.play(text)

    def after_unlisted_guess(self, side: int, text: str) -> Position:
        """Like `after_guess`, but the guess needn't be in the word list."""
        self._require_turn(side)
        if self._rival_is_online:
            # Any letters can be played this way. Elsewhere that help is ranked after a plain win,
            # but a duel goes to whoever is first, and this rival has had no say.
            raise Refusal("In a live duel, a guess must be in the word list")
        return self._position.play_unlisted(text)

    def _require_turn(self, side: int) -> None:
        """Raise a `Refusal` unless this side is to guess."""
        self.require_under_way(side)
        if self.phase(side) is Phase.AWAITING_TURN:
            raise Refusal("It isn't your turn")

    def commit_guess(self, side: int, position: Position, remark: str = "") -> None:
        """Record a side's guess, and add the events that announce it.

        `position` is the round or duel after the guess. `remark` is the computer's comment on it.
        """
        self._update_records(position)
        boards = _rounds_of(position)[side].boards
        self.events.append(Guessed(side, boards, remark))
        if position.over:
            self.events.append(Ended())

    def give_up(self, side: int) -> None:
        """End the round with this side's resignation.

        Raise a `Refusal` if that wouldn't end it. In a game of a match, the sides break their
        codes one after the other, so the game would go on after the first side gave up.
        """
        self.require_under_way(side)
        position = _after_giving_up(self._position, side)
        if not position.over:
            raise Refusal("Whoever breaks first must play the code out")
        self._update_records(position)
        self.events.append(Ended(resigned=side))

    def _update_records(self, position: Position) -> None:
        """Update each player's record to this position, as seen from that player's side.

        A finished round is also added to the session's statistics, unless it is in a live room.
        """
        # The player has a scoresheet, which keeps their record, and so does an online rival.
        for owner, sheet in enumerate(self._sheets):
            as_seen = position
            if owner == RIVAL_SIDE and isinstance(position, Duel):
                as_seen = position.mirrored()
            advance_record = partial(Record.advanced, played=as_seen, now=sheet.player.clock())
            sheet.change(advance_record)
            if position.over and not sheet.in_live_room:
                sheet.player.count_in_session(sheet.record)

    def change_notes(self, side: int, change: Callable[[Notes], Notes], markings: int) -> None:
        """Apply a function to a side's letter notes, and store the result.

        `markings` is the number of letters that it changes. The record adds these up, so that of
        two copies of a round, the one with the higher total is known to be the newer.
        """

        def with_changed_notes(record: Record) -> Record:
            record = replace(record, markings=record.markings + markings)
            rival = record.rival
            if rival and self._shares_players_sheet(side):
                # This side has no record of its own, so its notes are inside the player's.
                return replace(record, rival=rival._replace(notes=change(rival.notes)))
            return replace(record, notes=change(record.notes))

        self.sheet(side).change(with_changed_notes)

    def next_game(self) -> None:
        """Deal the next game of a match whose current game is over."""
        record = self.record(PLAYER_SIDE)
        can_go_on = record.over and match.has_next_game(record)
        if not can_go_on:
            raise Refusal("There is no next game to go on to")

        setup = record.setup
        if self.against_computer:
            secrets = setup.draw(setup.rules(), self._player.rng)
        else:
            secrets = (UNCHOSEN,)  # a human rival will choose one
        game = match.next_game(record, secrets, self._player.clock())

        sheets = [self._sheets[PLAYER_SIDE].for_next_game(game)]
        if self._rival_is_online:
            sheets.append(self._sheets[RIVAL_SIDE].for_next_game(game.mirrored()))
        self._begin_game(tuple(sheets))
        assert game.place  # every game of a match has its place in the match
        self.events.append(Dealt(game.place.number))

    # The computer, which is shown only what its own side can see

    @property
    def computer_is_due(self) -> bool:
        """Whether it is the computer's turn to guess."""
        return self.against_computer and self.phase(RIVAL_SIDE) is Phase.GUESSING

    def prepare_move(self, stop: Stop) -> Iterator[ComputerMove]:
        """Yield the computer's next move without playing it, or nothing if it isn't its turn.

        This may run on another thread. The move is cached, so that playing it later is instant.
        `stop` is unused, and is there so that this has the signature of any other slow job.
        """
        # Another thread may make a move at any time. So the state is read first, and the check
        # that it is the computer's turn comes afterwards.
        record = self.record(PLAYER_SIDE)
        [board] = self.rounds[-1].boards  # in a duel, the last round is the computer's
        race = self.race(RIVAL_SIDE)
        computer = self._computer
        if computer and race is not None and self.computer_is_due:
            yield computer.choose_move(record, board, race)

    def let_computer_play(self, most_guesses: int | None = None) -> None:
        """Play the computer's guesses while it is its turn, up to any limit `most_guesses`."""
        limit = inf if most_guesses is None else most_guesses
        guesses_made = 0
        while self.computer_is_due and guesses_made < limit:
            [move] = self.prepare_move(stop=never)  # on the computer's turn, it yields one move
            self.commit_guess(RIVAL_SIDE, self._position.play(move.guess), move.remark)
            self.remark = move.remark
            guesses_made += 1


def chooses_later(setup: Setup) -> bool:
    """Whether the opponent chooses its secret along with the player, and has none drawn for it."""
    return studies_its_secret(setup) or setup.opponent is Opponent.FRIEND


def other_side(side: int) -> int:
    return RIVAL_SIDE if side == PLAYER_SIDE else PLAYER_SIDE


def _position_of(record: Record, sheet: Scoresheet) -> Position:
    """Replay a record, and return the round or the duel as it now stands."""
    if not record.rival:
        return record.replay(sheet.rules)
    # The rival's round has its own rules, in which any word of the dictionary may be the secret.
    if record.rival.secret == UNCHOSEN:
        # The rival's rules are slow to load. They aren't needed until it has a secret to find.
        return record.replay_duel(sheet.rules, sheet.rules)
    return record.replay_duel(sheet.rules, sheet.player.rival_rules(record))


def _rounds_of(position: Position) -> tuple[Round, ...]:
    """Return each side's round, indexed by side."""
    if isinstance(position, Duel):
        return position.player, position.rival
    return (position,)


def _has_chosen(duel: Duel, side: int) -> bool:
    """Whether a side has chosen the secret that the other side must find."""
    others_round = _rounds_of(duel)[other_side(side)]
    return others_round.secrets[0] != UNCHOSEN


def _after_giving_up(position: Position, side: int) -> Position:
    """Return the position once a side has given up its own round."""
    if not isinstance(position, Duel):
        return position.give_up()
    if side == RIVAL_SIDE:
        return replace(position, rival=position.rival.give_up())
    return replace(position, player=position.player.give_up())
