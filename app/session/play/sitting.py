"""A round, a duel or a match in progress, secrets and all. Only its seats speak to it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from random import Random
from threading import RLock
from typing import NamedTuple

from app.session.play.moves import Chose, Dealt, Ended, Event, Guessed
from app.session.play.scoresheet import Scoresheet
from app.session.player import Player
from app.session.work import Stop, computers_move, never
from core import (
    Board,
    Duel,
    NotAWord,
    Notes,
    Opponent,
    Record,
    Refusal,
    Repeat,
    Round,
    RoundOver,
    Rules,
)
from core.history.match import leads_on, next_game


class Phase(Enum):
    """Of one side."""

    CHOOSING = auto()
    STANDING_BY = auto()
    """While the other side chooses its secret."""
    GUESSING = auto()
    WAITING = auto()
    """While the other side guesses."""
    FINISHED = auto()
    """A racer has no more guesses to make, but the race is still on."""
    OVER = auto()


class RoomLock(NamedTuple):
    """For seats on different threads."""

    lock: AbstractContextManager[object]
    changed: Callable[[], None]
    """Called under the lock, after each change."""


class Sitting:
    """Side 0 is the player's. Side 1 is the computer's, a guest's, or a friend's at their keyboard.

    A secret that is still to be chosen is empty, and nothing is stored until there is none.
    """

    def __init__(self, *sheets: Scoresheet, umpire: RoomLock | None = None) -> None:
        """It has a second sheet if side 1 is a guest, with a history of their own."""
        self._player, self._guest = sheets[0].player, len(sheets) > 1
        self.lock, self._changed = umpire or RoomLock(RLock(), lambda: None)
        self.events: list[Event] = []
        self.adjourned = False
        """Whether it was broken off, and takes no more moves."""
        self.race_is_on = False
        """While it is, the round isn't over for its player, however they have done."""
        self._lay(*sheets)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Around all that a seat changes."""
        with self.lock:
            if self.adjourned:
                raise Refusal("This game was broken off")
            before = [sheet.record for sheet in self._sheets]
            try:
                yield
            finally:
                if before != [sheet.record for sheet in self._sheets]:
                    self._changed()

    def _lay(self, *sheets: Scoresheet) -> None:
        self._sheets = sheets
        self.remark = ""
        self._replayed: tuple[Record, Round | Duel] | None = None
        self._pondered: tuple[Board, str, str] | None = None

    def sheet(self, side: int) -> Scoresheet:
        """Two people at one keyboard share one."""
        return self._sheets[side if self._guest else 0]

    def record(self, side: int) -> Record:
        """From that side's point of view."""
        record = self.sheet(side).record
        return record.mirrored() if self._borrows(side) else record

    def _borrows(self, side: int) -> bool:
        return side == 1 and not self._guest

    @property
    def _played(self) -> Round | Duel:
        """Kept for as long as the record stays the same, since every view asks for it."""
        sheet, replayed = self._sheets[0], self._replayed
        record = sheet.record
        if not replayed or replayed[0] is not record:
            self._replayed = replayed = record, _replay(self._player, record, sheet.rules)
        return replayed[1]

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Each side's."""
        return _rounds(self._played)

    @property
    def against_computer(self) -> bool:
        return self.record(0).setup.opponent not in (None, Opponent.FRIEND)

    def phase(self, side: int) -> Phase:
        record, played = self.record(0), self._played
        if record.over:
            return Phase.FINISHED if self.race_is_on else Phase.OVER
        if not isinstance(played, Duel):
            return Phase.GUESSING
        chosen = played.rival.secrets[0], played.player.secrets[0]
        if not all(chosen):
            return Phase.STANDING_BY if chosen[side] else Phase.CHOOSING
        return Phase.GUESSING if played.rival_to_play == side else Phase.WAITING

    def is_due(self, side: int) -> bool:
        return self.phase(side) in (Phase.CHOOSING, Phase.GUESSING)

    def require_under_way(self, side: int) -> None:
        if self.phase(side) in (Phase.FINISHED, Phase.OVER):
            raise RoundOver("This round is over")
        if self.phase(side) in (Phase.CHOOSING, Phase.STANDING_BY):
            raise Refusal("That works once the guessing has begun")

    # Moves. Each raises a `Refusal` that says why not.

    def choose(self, side: int, text: str | None) -> None:
        if self.phase(side) is not Phase.CHOOSING:
            raise Refusal("There is no secret to choose now")
        secret = self._accepted(self._drawn() if text is None else text)
        for number, sheet in enumerate(self._sheets):
            record = sheet.record
            if number != side:
                sheet.record = replace(record, secrets=(secret,))
            elif record.rival:
                sheet.record = replace(record, rival=record.rival._replace(secret=secret))
        if self.phase(side) is not Phase.STANDING_BY:
            for sheet in self._sheets:
                sheet.change(lambda latest: latest)
        self.events.append(Chose(side))

    def _drawn(self) -> str:
        known = self.record(0).setup.changed(opponent=Opponent.CASUAL)
        return known.draw(self._player.library.rules(known), self._player.rng)[0]

    def _accepted(self, secret: str) -> str:
        try:
            return self._player.library.rules(self.record(0).setup, any_word=True).listed(secret)
        except (NotAWord, Repeat) as refusal:
            if self.against_computer or self._guest:
                raise
            raise type(refusal)("That word can't be the secret") from None  # the friend may look

    def after_guess(self, side: int, text: str) -> Round | Duel:
        """How things would stand, for `guess`."""
        self.require_under_way(side)
        if self.phase(side) is Phase.WAITING:
            raise Refusal("It isn't your turn")
        return self._played.play(text)

    def guess(self, side: int, played: Round | Duel, remark: str = "") -> None:
        self._advance(played, Guessed(side, _rounds(played)[side].boards, remark))

    def give_up(self, side: int) -> None:
        self.require_under_way(side)
        played, resigned = self._played, self.rounds[side].give_up()
        if not isinstance(played, Duel):
            return self._advance(resigned, resigned=side)
        duel = replace(played, rival=resigned) if side else replace(played, player=resigned)
        if not duel.over:
            raise Refusal("Whoever breaks first must play the code out")
        return self._advance(duel, resigned=side)

    def _advance(self, played: Round | Duel, *events: Event, resigned: int | None = None) -> None:
        for side, sheet in enumerate(self._sheets):
            theirs = played.mirrored() if side and isinstance(played, Duel) else played
            sheet.change(partial(Record.advanced, played=theirs, now=sheet.player.clock()))
            if played.over and sheet.alone:
                sheet.player.count_in_session(sheet.record)
        self.events += [*events, Ended(resigned)] if played.over else events

    def note(self, side: int, change: Callable[[Notes], Notes], markings: int) -> None:
        def noted(record: Record) -> Record:
            record = replace(record, markings=record.markings + markings)
            if self._borrows(side) and (rival := record.rival):
                return replace(record, rival=rival._replace(notes=change(rival.notes)))
            return replace(record, notes=change(record.notes))

        self.sheet(side).change(noted)

    def next_game(self) -> None:
        record = self.record(0)
        if not (record.over and leads_on(record)):
            raise Refusal("There is no next game to go on to")
        setup = record.setup
        code = setup.draw(setup.rules(), self._player.rng) if self.against_computer else ("",)
        fresh = next_game(record, code, self._player.clock())
        self._lay(*map(Scoresheet.turned_to, self._sheets, (fresh, fresh.mirrored())))
        assert fresh.place
        self.events.append(Dealt(fresh.place.number))

    # The computer, which is shown its own board and nothing more

    @property
    def computer_is_due(self) -> bool:
        return self.against_computer and self.phase(1) is Phase.GUESSING

    def ponder(self, stop: Stop) -> Iterator[tuple[str, str]]:
        """Its next guess and remark, ahead of time. A resumed duel gets the same ones."""
        record, pondered, [board] = self.record(0), self._pondered, self.rounds[-1].boards
        if not self.computer_is_due:  # a quick player has had it move before this thread began
            return
        if not pondered or pondered[0] != board:
            rng = Random(f"{record.secrets} {record.guesses or board.guesses}")
            level = Opponent(record.setup.opponent or "")
            self._pondered = pondered = board, *computers_move(board, level, rng)
        yield pondered[1:]

    def let_computer_play(self, guesses: int | None = None) -> None:
        while self.computer_is_due and guesses != 0:
            [(guess, remark)] = self.ponder(never)
            self.guess(1, self._played.play(guess), remark)
            self.remark, guesses = remark, guesses and guesses - 1


def _replay(player: Player, record: Record, rules: Rules) -> Round | Duel:
    if not record.rival:
        return record.replay(rules)
    # Until there is a secret, an empty board can do without the whole dictionary.
    return record.replay_duel(rules, player.rival_rules(record) if record.rival.secret else rules)


def _rounds(played: Round | Duel) -> tuple[Round, ...]:
    return (played.player, played.rival) if isinstance(played, Duel) else (played,)
