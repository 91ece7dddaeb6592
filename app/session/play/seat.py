"""One person's place at a round: moves go in, and events and a view come out."""

from dataclasses import replace
from typing import Self

from app.session.play.moves import (
    Choose,
    Event,
    GiveUp,
    Guess,
    MarkLetters,
    NeedsConfirming,
    NextGame,
    SeatMove,
    TrapWarning,
    Wait,
)
from app.session.play.scoresheet import Scoresheet
from app.session.play.sitting import Phase, Sitting
from app.session.play.view import View
from app.session.play.warnings import clue_warning, repetition, trap_warning
from app.session.player import Player
from app.session.work import Situation, Work
from core import Mark, Notes, Opponent, Record, Refusal, Source, Words, WrongSymbol
from core.phrases import listed

_SIDES = {"in": Mark.EXACT, "out": Mark.MISS, "clear": None}


class Seat:
    """What can't be done raises a `Refusal` that says why."""

    def __init__(self, sitting: Sitting, side: int = 0) -> None:
        self._sitting, self._side = sitting, side
        self.player = sitting.sheet(side).player
        setup, source = sitting.record(side).setup, sitting.record(side).source
        widened = source is not Source.RANDOM and setup.words is Words.ALL
        self.sequel = setup.changed(words=Words.COMMON) if widened else setup
        """The set-up of the next round. It isn't on any word just because a friend's was."""
        self.paced = False
        """Whether the computer waits for `Wait`, in place of answering a move at once."""
        self.bench = [self]
        """The seats at this keyboard."""
        self._heard = len(sitting.events)
        self._doubted: tuple[object, str] | None = None
        self._note_listing()

    @classmethod
    def at(cls, player: Player, record: Record) -> Self:
        """The player's. In a duel with a friend, the friend's is on its `bench`."""
        seat = cls(sitting := Sitting(Scoresheet(player, record)))
        if record.setup.opponent is Opponent.FRIEND:
            if record.setup.is_match:
                raise Refusal("A match is played against the computer: choose one of its levels")
            seat.bench.append(friend := cls(sitting, 1))
            friend.bench = seat.bench
        return seat

    # The way in

    def submit(self, move: SeatMove) -> list[Event]:
        """Returns all that has happened since this seat's last move, on either side."""
        with self._sitting.moving():
            return self._submit(move)

    def _submit(self, move: SeatMove) -> list[Event]:
        sitting, side, private = self._sitting, self._side, []
        match move:
            case Choose(secret):
                sitting.choose(side, secret)
            case Guess():
                private = self._guess(move)
            case MarkLetters():
                self._mark(move)
            case GiveUp():
                if sitting.record(side).setup.is_match:
                    sitting.let_computer_play()  # its score counts all the same
                sitting.give_up(side)
            case NextGame():
                sitting.next_game()
            case Wait(guesses):
                sitting.let_computer_play(guesses)
        # A last reply isn't held back, since the round would seem to hang on a win.
        if not isinstance(move, Wait) and (not self.paced or sitting.rounds[side].won):
            sitting.let_computer_play()
        self._note_listing()
        news, self._heard = sitting.events[self._heard :], len(sitting.events)
        return news + private

    def _guess(self, move: Guess) -> list[Event]:
        self._sitting.let_computer_play()  # they may have typed ahead of it
        played = self._sitting.after_guess(self._side, move.text)
        view, settings = self.view, self.player.settings
        if self._doubted != (doubt := (self.turn, guess := view.rules.normalize(move.text))):
            self._doubted = doubt
            if move.careful and (said := repetition(view.round, guess)):
                raise NeedsConfirming(said)
            if settings.clue_warning and (said := clue_warning(self.situation, guess)):
                self.use_help("warning")
                raise NeedsConfirming(said)
        self._sitting.guess(self._side, played)
        wanted = settings.trap_warning and self.view.under_way and not self.view.round.over
        if not (warning := wanted and trap_warning(self.situation)):
            return []
        self.use_help("warning")
        return [TrapWarning(warning)]

    def _mark(self, move: MarkLetters) -> None:
        self._sitting.require_under_way(self._side)
        view = self.view
        if move.side and move.side not in _SIDES:
            raise Refusal(f"A letter is marked {listed(_SIDES, 'or')}")
        if not view.has_notes:
            raise Refusal(f"{view.setup.game.title()} has no letters to mark")
        letters = view.rules.normalize("".join(move.letters.split()))
        for letter in letters:
            if letter not in view.rules.alphabet:
                raise WrongSymbol(view.rules.unknown(letter))

        def marked(notes: Notes) -> Notes:
            for letter in letters:
                notes = notes.cycled(letter)
                while move.side and notes.marks().get(letter) is not _SIDES[move.side]:
                    notes = notes.cycled(letter)
            return notes

        self._sitting.note(self._side, marked, len(letters))

    # The way out

    @property
    def view(self) -> View:
        with self._sitting.lock:
            return self._view()

    def _view(self) -> View:
        sitting, side = self._sitting, self._side
        record, rounds, phase = sitting.record(side), sitting.rounds, sitting.phase(side)
        round, rival = rounds[side], rounds[1 - side] if rounds[1:] else None
        if phase is not Phase.OVER:
            found = record.secrets if round.won else None
            # Only a record that has ended can be shared, reviewed or played again.
            record = replace(record.veiled(found), ended=None)
            round = replace(round, secrets=record.secrets)
        match = self.player.match_of(record) if record.place else None
        listing = sitting.sheet(side).listing
        return View(side, phase, record, round, rival, match, sitting.remark, self._count, listing)

    @property
    def id(self) -> str:
        """Finds the round again. A challenge's has its code, so it is only for whoever has that."""
        return self._sitting.record(self._side).id

    def keep(self) -> None:
        """Stores it now. A round that nobody has played in otherwise isn't."""
        self._sitting.sheet(self._side).change(lambda record: record)

    @property
    def kept(self) -> bool:
        """Whether it is stored, to be resumed."""
        history = self.player.history
        return self.view.under_way and history.get(self.id) is not None and not history.problem

    @property
    def due(self) -> "Seat":
        """The seat at this keyboard that is to move, or else the player's."""
        with self._sitting.lock:
            return next((s for s in self.bench if self._sitting.is_due(s._side)), self.bench[0])

    @property
    def pondering(self) -> Work[object]:
        """Works the computer's guess out, so that `Wait` takes no time. It yields nothing else."""
        return lambda stop: [True for _ in self._sitting.ponder(stop)]

    # Help

    @property
    def situation(self) -> Situation:
        with self._sitting.lock:
            round = self._sitting.rounds[self._side]
        return Situation(round.boards, round.tries_left, self.player.settings.vocabulary)

    @property
    def turn(self) -> object:
        """Equal for as long as the same guess is to be made."""
        return self._side, self.situation

    def require_under_way(self) -> None:
        with self._sitting.lock:
            self._sitting.require_under_way(self._side)

    def use_help(self, kind: str) -> None:
        """Marks the round as assisted."""
        with self._sitting.moving():
            self.require_under_way()
            if kind not in (sheet := self._sitting.sheet(self._side)).record.help:
                sheet.change(lambda record: record.helped(kind))

    @property
    def _count(self) -> str:
        sheet = self._sitting.sheet(self._side)
        record, chosen = sheet.record, str(self.player.settings.count)
        if sheet.count_asked or "count" in record.help:
            return "rows" if chosen == "off" or record.over else chosen
        if record.over:  # the result has the panel
            return "off" if chosen == "off" else "rows"
        return "off" if sheet.compared else chosen

    def ask_count(self) -> None:
        """Where friends compare their games, it counts as help."""
        self.require_under_way()
        (sheet := self._sitting.sheet(self._side)).count_asked = True
        if sheet.compared:
            self.use_help("count")

    def see_candidates(self) -> None:
        self.require_under_way()
        if self._sitting.record(self._side).guesses:  # before any clue, the list tells nothing
            self.use_help("list")

    def list_candidates(self, listing: bool) -> None:
        self._sitting.sheet(self._side).listing = listing
        self._note_listing()

    def _note_listing(self) -> None:
        if self._sitting.sheet(self._side).listing and self.view.under_way:
            self.see_candidates()
