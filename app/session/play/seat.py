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
    UnknownWord,
    Wait,
)
from app.session.play.scoresheet import Scoresheet
from app.session.play.sitting import PLAYER_SIDE, RIVAL_SIDE, Phase, Sitting, other_side
from app.session.play.view import View
from app.session.play.warnings import clue_warning, repeat_warning, trap_warning
from app.session.player import Player
from app.session.settings import CountDisplay
from app.session.work import Situation, Stop, Work
from core import (
    Mark,
    NotAWord,
    Notes,
    Opponent,
    Record,
    Refusal,
    RoundOver,
    Setup,
    Source,
    Words,
    WrongSymbol,
)
from core.phrases import listed

_MARKS_BY_NAME = {"in": Mark.EXACT, "out": Mark.MISS, "clear": None}


class _TriedGuess(NamedTuple):
    """A guess that was submitted, and the turn in which it was."""

    turn: object
    guess: str


class Seat:
    """One side's interface to a game in progress (a `Sitting`), through which a front end plays.

    `submit` makes a move, and `view` has all that this side may see. Asking for help goes through
    the seat too, so that it is recorded. An action that isn't allowed raises a `Refusal`.
    """

    def __init__(self, sitting: Sitting, side: int = PLAYER_SIDE) -> None:
        """Take one side of a game in progress, by default the player's."""
        self._sitting = sitting
        self._side = side
        self.player = self._scoresheet.player
        self.next_setup = _setup_to_play_again(self._record)
        """The set-up of the round that is dealt if the player plays again."""
        self.paced = False
        """Whether the computer moves only when `Wait` is submitted, and not after every move."""
        self.seats_at_keyboard = [self]
        """All the seats at this keyboard, the player's first."""
        self._delivered_event_count = len(sitting.events)
        """How many of the game's events `submit` needn't return, since they are old news."""
        self._last_checked: _TriedGuess | None = None
        """The last guess checked for warnings. Submitting it again in that turn confirms it."""
        self._last_unknown: _TriedGuess | None = None
        """The latest guess, if it was refused as an `UnknownWord`."""
        # If the candidates are listed at each turn, the player sees them as soon as they sit down.
        self._note_candidates_shown_if_listed()

    @classmethod
    def at(cls, player: Player, record: Record) -> Self:
        """Start a sitting for this round, and return the player's seat at it.

        If the opponent is a friend at the same keyboard, a second seat is created for them, and
        both seats are listed in `seats_at_keyboard`.
        """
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
    def _scoresheet(self) -> Scoresheet:
        return self._sitting.sheet(self._side)

    @property
    def _record(self) -> Record:
        """The round from this side's point of view. Unlike a `View`, it includes the secrets."""
        return self._sitting.record(self._side)

    # Making moves

    def submit(self, move: SeatMove) -> list[Event]:
        """Make a move, and return the events on both sides since this seat's previous move.

        Any events that only this side may see, such as a warning, come last.
        """
        with self._sitting.moving():
            private_events = self._make_move(move)
            if self._computer_answers_at_once(move):
                self._sitting.let_computer_play()
            # If the candidates are listed at each turn, the player is about to see a new list.
            self._note_candidates_shown_if_listed()
            return self._take_new_events() + private_events

    def _make_move(self, move: SeatMove) -> list[Event]:
        """Pass a move on to the game, and return any events that only this side may see."""
        match move:
            case Choose(secret):
                self._sitting.choose(self._side, secret)
            case Guess():
                self._guess(move)
                return self._warn_of_trap()
            case MarkLetters():
                self._apply_letter_marks(move)
            case GiveUp():
                self._give_up()
            case NextGame():
                self._sitting.next_game()
            case Wait(most_guesses):
                self._sitting.let_computer_play(most_guesses)
        return []

    def _computer_answers_at_once(self, move: SeatMove) -> bool:
        """Whether the computer takes its turn straight after this move.

        It normally does. At a `paced` seat, it holds back until a `Wait` move tells it to play.
        """
        if isinstance(move, Wait):  # this move has itself just let the computer play
            return False
        # Once this side has won, the computer's final turn is played at once even if it is paced.
        # Otherwise the round would seem to hang.
        return not self.paced or self._sitting.rounds[self._side].won

    @property
    def has_new_events(self) -> bool:
        """Whether the other side has done something that the next `submit` will return."""
        return self._delivered_event_count < len(self._sitting.events)

    def _take_new_events(self) -> list[Event]:
        """Return the game's events that have happened since the previous call."""
        new_events = self._sitting.events[self._delivered_event_count :]
        self._delivered_event_count += len(new_events)
        return new_events

    def _guess(self, move: Guess) -> None:
        """Play a guess, unless the rules refuse it or it needs confirming first."""
        self._sitting.let_computer_play()  # in case the player guessed before it had moved
        guess = self._sitting.rounds[self._side].rules.normalize(move.text)
        was_just_refused = guess == self.unknown_word
        self._last_unknown = None
        if move.anyway and was_just_refused:
            self._guess_anyway(guess)
            return

        try:
            # The guess is tried out first, so that an illegal one is refused before any warning.
            position_after = self._sitting.after_guess(self._side, move.text)
        except NotAWord as refusal:
            if not self._could_guess_anyway(guess):
                raise
            self._last_unknown = _TriedGuess(self.turn, guess)
            raise UnknownWord(str(refusal)) from None
        self._ask_to_confirm_if_doubtful(move)
        self._sitting.commit_guess(self._side, position_after)

    @property
    def unknown_word(self) -> str | None:
        """The guess that was just refused as an `UnknownWord`, while it can be played anyway."""
        refused = self._last_unknown
        if refused is None or refused.turn != self.turn:
            return None
        return refused.guess

    def _could_guess_anyway(self, guess: str) -> bool:
        """Whether the word list is all that stands in the way of a guess."""
        try:
            self._sitting.after_unlisted_guess(self._side, guess)
        except Refusal:
            return False
        return True

    def _guess_anyway(self, guess: str) -> None:
        """Play a guess that the word list lacks. The player has insisted, so gets no warning."""
        position_after = self._sitting.after_unlisted_guess(self._side, guess)
        # It counts as help, because nothing can tell a rare word from letters chosen to probe.
        self.use_help(HelpKind.UNLISTED)
        self._sitting.commit_guess(self._side, position_after)

    def _ask_to_confirm_if_doubtful(self, move: Guess) -> None:
        """Raise `NeedsConfirming` if a guess repeats an earlier one or contradicts a clue.

        Repeats are checked only if the move asks for that, with `careful`. Clues are checked only
        if the player has turned that warning on. Submitting the same guess again in the same turn
        confirms it.
        """
        round = self._sitting.rounds[self._side]
        guess = round.rules.normalize(move.text)
        checked = _TriedGuess(self.turn, guess)
        is_confirmation = checked == self._last_checked
        if is_confirmation:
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
        """Return a list with a `TrapWarning` if one is due, or else an empty list.

        One is due if the player has turned these warnings on, and more look-alike candidates remain
        than tries. Giving the warning marks the round as assisted.
        """
        if not self.player.settings.trap_warning:
            return []
        view = self.view
        # This side's own round may be over while an opponent still has a turn to play.
        if not view.under_way or view.round.over:
            return []
        warning = trap_warning(self.situation)
        if warning is None:
            return []
        self.use_help(HelpKind.WARNING)
        return [TrapWarning(warning)]

    def _apply_letter_marks(self, move: MarkLetters) -> None:
        """Mark some letters in this side's notes as in the secret, out of it, or neither."""
        self._sitting.require_under_way(self._side)
        view = self.view
        mark_name = move.mark_name  # "in", "out" or "clear", or None to cycle
        if mark_name and mark_name not in _MARKS_BY_NAME:
            raise Refusal(f"A letter is marked {listed(_MARKS_BY_NAME, 'or')}")
        if not view.has_notes:
            raise Refusal(f"{view.setup.game.title()} has no letters to mark")

        letters = view.rules.normalize("".join(move.letters.split()))
        for letter in letters:
            if letter not in view.rules.alphabet:
                raise WrongSymbol(view.rules.unknown(letter))

        def mark_letters(notes: Notes) -> Notes:
            for letter in letters:
                notes = _with_letter_marked(notes, letter, mark_name)
            return notes

        self._sitting.change_notes(self._side, mark_letters, markings=len(letters))

    def _give_up(self) -> None:
        """End this side's round without finding the secret."""
        if self._record.setup.is_match:
            # The computer finishes its turn first, since its guesses count in the match's score.
            self._sitting.let_computer_play()
        self._sitting.give_up(self._side)

    # Looking at the round

    @property
    def view(self) -> View:
        """All that this side may see, as it stands now."""
        with self._sitting.lock:
            return self._build_view()

    def _build_view(self) -> View:
        """Return this side's view of the round, with the secrets blank until it may know them."""
        phase = self._sitting.phase(self._side)
        record = self._record
        rounds = self._sitting.rounds
        round = rounds[self._side]
        rival = rounds[other_side(self._side)] if len(rounds) > 1 else None

        if phase is not Phase.OVER:
            record = _without_spoilers(record, secrets_are_found=round.won)
            round = replace(round, secrets=record.secrets)

        is_in_match = record.place is not None  # `place` says which game of which match it is
        return View(
            side=self._side,
            phase=phase,
            record=record,
            round=round,
            rival=rival,
            match=self.player.match_of(record) if is_in_match else None,
            remark=self._sitting.remark,
            counting=self._count_display,
            listing=self._scoresheet.listing,
        )

    @property
    def _count_display(self) -> CountDisplay:
        """Where to show the number of remaining candidates, which is usually as the player set."""
        sheet = self._scoresheet
        asked = sheet.count_asked or HelpKind.COUNT in sheet.record.help
        preferred = self.player.settings.count
        if preferred is CountDisplay.OFF:  # asking in this round overrides the setting
            return CountDisplay.ROWS if asked else CountDisplay.OFF
        if sheet.record.over:
            return CountDisplay.ROWS  # the count can't go in the panel, which shows the result
        if sheet.secret_is_shared and not asked:  # here the count is help, so it must be asked for
            return CountDisplay.OFF
        return preferred

    @property
    def id(self) -> str:
        """The round's id in the history. Keep it private: a challenge's id contains its code."""
        return self._record.id

    def store(self) -> None:
        """Store the round now. Otherwise it isn't stored until somebody has moved in it."""
        self._scoresheet.store()

    @property
    def is_stored(self) -> bool:
        """Whether the round is under way and safely stored, so that it can be resumed."""
        history = self.player.history
        if not self.view.under_way:
            return False
        is_in_history = history.get(self.id) is not None
        storage_has_failed = bool(history.problem)
        return is_in_history and not storage_has_failed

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
        """A job that computes the computer's next guess in advance, so that `Wait` is instant.

        The job returns `[True]` once the guess is ready, and never the guess, which must stay
        hidden. It returns `[]` if it isn't the computer's turn.
        """

        def prepare(stop: Stop) -> list[bool]:
            prepared_moves = list(self._sitting.prepare_move(stop))
            return [True] if prepared_moves else []

        return prepare

    @property
    def secret_preparation(self) -> Work[object]:
        """A job that readies the computer to choose its secret, while this side chooses its own."""
        return self._sitting.prepare_secret

    # Help

    @property
    def situation(self) -> Situation:
        """This side's boards, tries and race for the coach, without the secrets to be found."""
        with self._sitting.lock:
            round = self._sitting.rounds[self._side]
            race = self._sitting.race(self._side)
        return Situation(round.boards, round.tries_left, self.player.settings.vocabulary, race=race)

    @property
    def turn(self) -> object:
        """A token for the present turn. Keep it, and compare it later to see if play moved on."""
        # The boards change with each of this side's guesses, and not with the rival's.
        with self._sitting.lock:
            return self._side, self._sitting.rounds[self._side].boards

    def require_under_way(self) -> None:
        """Raise a `Refusal` unless the guessing has begun, and hasn't finished for this side."""
        with self._sitting.lock:
            self._sitting.require_under_way(self._side)

    def use_help(self, kind: HelpKind) -> None:
        """Record that the player has had this kind of help, which marks the round as assisted."""
        with self._sitting.moving():
            self.require_under_way()
            if self._sitting.rounds[self._side].over:  # as while the rival has a last reply
                raise RoundOver("You have no more guesses to make")
            if kind not in self._scoresheet.record.help:
                self._scoresheet.change(lambda record: record.helped(kind))

    def ask_count(self) -> None:
        """Show the number of remaining candidates for the rest of the round.

        In a round that is compared with other people's, as a daily is, this counts as help.
        """
        self.require_under_way()
        self._scoresheet.count_asked = True
        if self._scoresheet.secret_is_shared:
            self.use_help(HelpKind.COUNT)

    def note_candidates_shown(self) -> None:
        """Record that the player was shown the candidates. After the first guess, that is help."""
        self.require_under_way()
        if self._record.guesses:
            self.use_help(HelpKind.LIST)

    def list_candidates(self, listing: bool) -> None:
        """Turn the listing of the candidates at each turn on or off."""
        self._scoresheet.listing = listing
        self._note_candidates_shown_if_listed()

    def _note_candidates_shown_if_listed(self) -> None:
        """Record that the player sees the candidates, if they are being listed at each turn."""
        if self._scoresheet.listing and self.view.under_way:
            self.note_candidates_shown()


def _without_spoilers(record: Record, *, secrets_are_found: bool) -> Record:
    """Return a record as its player may see it while anybody is still guessing."""
    known_secrets = record.secrets if secrets_are_found else None
    # A player may finish a race while others are still guessing. Removing the end time stops them
    # from sharing, reviewing or replaying the round until the race is over.
    return replace(record.veiled(known_secrets), ended=None)


def _setup_to_play_again(record: Record) -> Setup:
    """Return the set-up to use if the player plays again after this round.

    When a person chooses a rare secret, the round's word list is widened to all words. The next
    round has a random secret, so it goes back to the common words.
    """
    setup = record.setup
    # With a random secret, it was the player who asked for all words, so that choice stays.
    was_widened = setup.words is Words.ALL and record.source is not Source.RANDOM
    if was_widened:
        return setup.changed(words=Words.COMMON)
    return setup


def _with_letter_marked(notes: Notes, letter: str, mark_name: str | None) -> Notes:
    """Return the notes with a letter marked "in", "out" or "clear", as `mark_name` says.

    If `mark_name` is None, the letter moves to the next state in the cycle: unmarked, out, in.
    """
    notes = notes.cycled(letter)
    if not mark_name:  # one step round the cycle is all that was asked for
        return notes
    # Notes can only be cycled, so go on until the wanted mark comes round.
    wanted_mark = _MARKS_BY_NAME[mark_name]
    while notes.marks().get(letter) is not wanted_mark:
        notes = notes.cycled(letter)
    return notes
