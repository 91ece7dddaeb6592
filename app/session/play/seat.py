"""One person's place at a round: moves go in, and events and a view come out."""

from dataclasses import replace
from typing import NamedTuple, Self

from app.session.play.help import HelpKind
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
from app.session.play.sitting import PLAYER_SIDE, RIVAL_SIDE, Phase, Sitting, other_side
from app.session.play.view import View
from app.session.play.warnings import clue_warning, repeat_warning, trap_warning
from app.session.player import Player
from app.session.settings import CountDisplay
from app.session.work import Situation, Work
from core import Mark, Notes, Opponent, Record, Refusal, Setup, Source, Words, WrongSymbol
from core.phrases import listed

_MARKS_BY_NAME = {"in": Mark.EXACT, "out": Mark.MISS, "clear": None}


class _CheckedGuess(NamedTuple):
    """A guess that has had its warnings, and the turn in which it had them."""

    turn: object
    guess: str


class Seat:
    """One side of a `Sitting`, through which a front end plays.

    `submit` makes a move, and `view` has all that this side may see. Asking for help goes
    through the seat too, so that it is recorded. What can't be done raises a `Refusal`.
    """

    def __init__(self, sitting: Sitting, side: int = PLAYER_SIDE) -> None:
        self._sitting = sitting
        self._side = side
        self.player = self._sheet.player
        self.next_setup = _setup_to_play_again(self._record)
        """The set-up of the round that is dealt if the player plays again."""
        self.paced = False
        """Whether the computer plays only on `Wait`, in place of answering a move at once."""
        self.seats_at_keyboard = [self]
        """All the seats at this keyboard, the player's first."""
        self._events_heard = len(sitting.events)
        self._last_checked: _CheckedGuess | None = None
        self._count_listing_as_help()

    @classmethod
    def at(cls, player: Player, record: Record) -> Self:
        """Return the player's seat at this round. A friend's is among its `seats_at_keyboard`."""
        sitting = Sitting(Scoresheet(player, record))
        seat = cls(sitting)
        if record.setup.opponent is Opponent.FRIEND:
            if record.setup.is_match:
                raise Refusal("A match is played against the computer: choose one of its levels")
            friends_seat = cls(sitting, RIVAL_SIDE)
            seat.seats_at_keyboard.append(friends_seat)
            friends_seat.seats_at_keyboard = seat.seats_at_keyboard
        return seat

    @property
    def _sheet(self) -> Scoresheet:
        return self._sitting.sheet(self._side)

    @property
    def _record(self) -> Record:
        """The round from this side's point of view, with the secrets that a view leaves out."""
        return self._sitting.record(self._side)

    # Making moves

    def submit(self, move: SeatMove) -> list[Event]:
        """Make a move, and return all that has happened on either side since this seat's last."""
        with self._sitting.moving():
            private_events = self._make_move(move)
            if self._computer_answers_at_once(move):
                self._sitting.let_computer_play()
            self._count_listing_as_help()
            return self._take_unheard_events() + private_events

    def _make_move(self, move: SeatMove) -> list[Event]:
        """Make a move in the sitting, and return any events that are for this side alone."""
        match move:
            case Choose(secret):
                self._sitting.choose(self._side, secret)
            case Guess():
                self._guess(move)
                return self._warn_of_trap()
            case MarkLetters():
                self._mark(move)
            case GiveUp():
                self._give_up()
            case NextGame():
                self._sitting.next_game()
            case Wait(most_guesses):
                self._sitting.let_computer_play(most_guesses)
        return []

    def _computer_answers_at_once(self, move: SeatMove) -> bool:
        """Whether the computer takes its turn straight after this move, without a `Wait`."""
        if isinstance(move, Wait):
            return False
        # Its last reply to a win is never held back, since the round would seem to hang.
        return not self.paced or self._sitting.rounds[self._side].won

    def _take_unheard_events(self) -> list[Event]:
        """Return the sitting's events since the last call."""
        unheard = self._sitting.events[self._events_heard :]
        self._events_heard += len(unheard)
        return unheard

    def _guess(self, move: Guess) -> None:
        """Play a guess, unless the rules refuse it or it needs confirming first."""
        self._sitting.let_computer_play()  # the player may have typed ahead of it
        position = self._sitting.after_guess(self._side, move.text)
        self._question_guess_once(move)
        self._sitting.commit_guess(self._side, position)

    def _question_guess_once(self, move: Guess) -> None:
        """Raise `NeedsConfirming` for a doubtful guess, unless it is being submitted again."""
        round = self._sitting.rounds[self._side]
        guess = round.rules.normalize(move.text)
        checked = _CheckedGuess(self.turn, guess)
        if checked == self._last_checked:
            return
        self._last_checked = checked

        if move.careful:
            warning = repeat_warning(round, guess)
            if warning:
                raise NeedsConfirming(warning)
        if self.player.settings.clue_warning:
            warning = clue_warning(self.situation, guess)
            if warning:
                self.use_help(HelpKind.WARNING)
                raise NeedsConfirming(warning)

    def _warn_of_trap(self) -> list[Event]:
        """Return a `TrapWarning` if the player wants them and is in a trap. It counts as help."""
        if not self.player.settings.trap_warning:
            return []
        view = self.view
        if not view.under_way or view.round.over:
            return []
        warning = trap_warning(self.situation)
        if warning is None:
            return []
        self.use_help(HelpKind.WARNING)
        return [TrapWarning(warning)]

    def _mark(self, move: MarkLetters) -> None:
        """Change this side's notes on some letters."""
        self._sitting.require_under_way(self._side)
        view = self.view
        if move.side and move.side not in _MARKS_BY_NAME:
            raise Refusal(f"A letter is marked {listed(_MARKS_BY_NAME, 'or')}")
        if not view.has_notes:
            raise Refusal(f"{view.setup.game.title()} has no letters to mark")

        letters = view.rules.normalize("".join(move.letters.split()))
        for letter in letters:
            if letter not in view.rules.alphabet:
                raise WrongSymbol(view.rules.unknown(letter))

        def mark_letters(notes: Notes) -> Notes:
            for letter in letters:
                notes = _with_letter_marked(notes, letter, move.side)
            return notes

        self._sitting.change_notes(self._side, mark_letters, markings=len(letters))

    def _give_up(self) -> None:
        if self._record.setup.is_match:
            self._sitting.let_computer_play()  # its score counts all the same
        self._sitting.give_up(self._side)

    # Looking at the round

    @property
    def view(self) -> View:
        """All that this side may see, as it stands now."""
        with self._sitting.lock:
            return self._build_view()

    def _build_view(self) -> View:
        """Return this side's view, in which the secrets are blank until it may know them."""
        phase = self._sitting.phase(self._side)
        record = self._record
        rounds = self._sitting.rounds
        round = rounds[self._side]
        rival = rounds[other_side(self._side)] if len(rounds) > 1 else None

        if phase is not Phase.OVER:
            known_secrets = record.secrets if round.won else None
            # Without an end, a finished racer's record can't be shared, reviewed or played again.
            record = replace(record.veiled(known_secrets), ended=None)
            round = replace(round, secrets=record.secrets)

        return View(
            side=self._side,
            phase=phase,
            record=record,
            round=round,
            rival=rival,
            match=self.player.match_of(record) if record.place else None,
            remark=self._sitting.remark,
            counting=self._count_display,
            listing=self._sheet.listing,
        )

    @property
    def _count_display(self) -> CountDisplay:
        """Where the number of candidates is shown, which may differ from the player's setting."""
        sheet = self._sheet
        asked = sheet.count_asked or HelpKind.COUNT in sheet.record.help
        preferred = self.player.settings.count
        if preferred is CountDisplay.OFF:
            return CountDisplay.ROWS if asked else CountDisplay.OFF
        if sheet.record.over:
            return CountDisplay.ROWS  # the result has taken the panel
        if sheet.compared and not asked:
            return CountDisplay.OFF
        return preferred

    @property
    def id(self) -> str:
        """The round's id in the history. A challenge's id has its code, so don't show it around."""
        return self._record.id

    def store(self) -> None:
        """Store the round now. Otherwise it isn't stored until somebody has moved in it."""
        self._sheet.store()

    @property
    def is_stored(self) -> bool:
        """Whether the round is under way and safely stored, so that it can be resumed."""
        history = self.player.history
        if not self.view.under_way:
            return False
        return history.get(self.id) is not None and not history.problem

    @property
    def seat_to_move(self) -> "Seat":
        """The seat at this keyboard whose turn it is, or the player's if it is nobody's."""
        with self._sitting.lock:
            for seat in self.seats_at_keyboard:
                if self._sitting.is_due(seat._side):
                    return seat
            return self.seats_at_keyboard[PLAYER_SIDE]

    @property
    def move_preparation(self) -> Work[object]:
        """Work that prepares the computer's next guess, so that `Wait` takes no time.

        It yields True once the guess is ready, and never the guess itself.
        """
        return lambda stop: [True for _move in self._sitting.prepare_move(stop)]

    # Help

    @property
    def situation(self) -> Situation:
        """This side's boards and tries, as the coach is shown them."""
        with self._sitting.lock:
            round = self._sitting.rounds[self._side]
        return Situation(round.boards, round.tries_left, self.player.settings.vocabulary)

    @property
    def turn(self) -> object:
        """A value that stays equal until this side has another guess to make."""
        return self._side, self.situation

    def require_under_way(self) -> None:
        """Raise a `Refusal` unless the guessing has begun, and hasn't finished for this side."""
        with self._sitting.lock:
            self._sitting.require_under_way(self._side)

    def use_help(self, kind: HelpKind) -> None:
        """Record that the player has had this kind of help, which marks the round as assisted."""
        with self._sitting.moving():
            self.require_under_way()
            if kind not in self._sheet.record.help:
                self._sheet.change(lambda record: record.helped(kind))

    def ask_count(self) -> None:
        """Show the number of candidates from now on. Where friends compare games, that is help."""
        self.require_under_way()
        self._sheet.count_asked = True
        if self._sheet.compared:
            self.use_help(HelpKind.COUNT)

    def see_candidates(self) -> None:
        """Record that the player is shown the candidates, which is help once there is a clue."""
        self.require_under_way()
        if self._record.guesses:
            self.use_help(HelpKind.LIST)

    def list_candidates(self, listing: bool) -> None:
        """Turn the listing of the candidates at each turn on or off."""
        self._sheet.listing = listing
        self._count_listing_as_help()

    def _count_listing_as_help(self) -> None:
        """Record that the player sees the candidates, if they are being listed at each turn."""
        if self._sheet.listing and self.view.under_way:
            self.see_candidates()


def _setup_to_play_again(record: Record) -> Setup:
    """Return the record's set-up, back on the common words if a person's secret widened it."""
    setup = record.setup
    if record.source is not Source.RANDOM and setup.words is Words.ALL:
        return setup.changed(words=Words.COMMON)
    return setup


def _with_letter_marked(notes: Notes, letter: str, mark_name: str | None) -> Notes:
    """Return the notes with a letter given the named mark, or its next mark if none is named."""
    notes = notes.cycled(letter)
    if mark_name:
        while notes.marks().get(letter) is not _MARKS_BY_NAME[mark_name]:
            notes = notes.cycled(letter)
    return notes
