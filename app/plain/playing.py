"""Playing in the line mode: rounds of a game, one after another."""

from collections.abc import Callable, Iterable

from app.plain import lines
from app.plain.activity import Command, Leave, Lines, Prompt
from app.plain.comparing import comparison_lines
from app.plain.reviewing import ReviewCommands
from app.session.coach.aids import Aids
from app.session.coach.finder import Finder
from app.session.coach.hints import Hints
from app.session.history.friends import Friends
from app.session.play.dealer import Dealer
from app.session.play.moves import (
    Choose,
    Event,
    GiveUp,
    Guess,
    Guessed,
    MarkLetters,
    NeedsConfirming,
    SeatMove,
    TrapWarning,
    UnknownWord,
    Wait,
)
from app.session.play.seat import Seat
from app.session.settings import CountDisplay
from app.session.work import Stop
from app.text.rounds import greeting, match_score_text, side_names
from core import Refusal, Setup

Submit = Callable[[Seat, SeatMove], list[Event]]
"""Makes a move at a seat, and returns the events that resulted."""


class PlayActivity:
    """An activity in which the player plays a round, and then as many more as they like."""

    def __init__(self, seat: Seat, reviews: ReviewCommands, stop: Stop, submit: Submit) -> None:
        """Start on the round at `seat`, and list the commands that can be typed during it.

        Slow work calls `stop` to learn whether it has been cancelled.
        """
        self._player = seat.player
        self._reviews = reviews
        self._stop = stop
        self._submit = submit
        self._take_seat(seat)
        self.commands = {
            "hint": Command(self._hint, "the next step of a hint"),
            "list": Command(self._list_candidates, "the candidates", "[all]"),
            "count": Command(
                self._count_candidates,
                "how many candidates are left; help, in a daily or a challenge",
            ),
            "board": Command(
                self._show_board, "the guesses so far, or one board's letters", "[NUMBER]"
            ),
            "giveup": Command(lambda _: self._play(GiveUp()), "lose the round"),
            "review": Command(
                self._review, "the round just over, or any game", "[GUESSES [= SECRET]]"
            ),
            "retry": Command(self._retry, "after a round, practise it from a guess", "[NUMBER]"),
            "share": Command(self._share, "after a round, a text to send", "[YOUR NAME]"),
            "compare": Command(self._compare, "a friend's game beside yours", "[REPLY CODE]"),
        }
        if seat.view.setup.has_words:
            self.commands["anyway"] = Command(
                self._guess_anyway, "play the guess just refused as unknown, which counts as help"
            )
        if seat.view.has_aids:
            self.commands["aids"] = Command(self._show_next_aid, "the next aid to deduction")
        if seat.view.has_notes:
            symbols = "digits" if seat.view.setup.digits else "letters"
            self.commands["mark"] = Command(
                self._mark, f"note {symbols}", f"[in|out|clear] {symbols.upper()}"
            )

    def _take_seat(self, seat: Seat) -> None:
        """Switch to the round at this seat, and reset the hints and the deduction aids.

        If two friends share the keyboard, the seat of whichever moves next is then taken.
        """
        self.seat = seat
        self._hints = Hints(seat)
        self._aids = Aids(seat)
        self._switch_to_seat_to_move()

    def _switch_to_seat_to_move(self) -> None:
        """Make `self.seat` the seat of whoever moves next.

        It changes only when two friends share the keyboard. No pause is needed between their turns,
        because printed lines stay on the screen and the prompt says whose turn it is.
        """
        self.seat = self.seat.seat_to_move
        self._hints.guesser = self.seat
        self._aids.seat = self.seat

    @property
    def setup(self) -> Setup:
        return self.seat.view.setup

    @property
    def finder(self) -> Finder:
        return Finder.for_seat(self.seat)

    @property
    def _shows_count(self) -> bool:
        """Whether to say how many candidates are left without being asked."""
        return self.seat.view.counting is not CountDisplay.OFF

    @property
    def prompt(self) -> Prompt:
        """The request for a secret or a guess or, after the round, whether to play again."""
        view = self.seat.view
        if view.over:
            return Prompt("Next game? (y/n) " if view.has_next_game else "Play again? (y/n) ")

        name = side_names(view.record)[view.side]
        if view.choosing:
            whose = f"{name}'s" if view.at_one_keyboard else "Your"
            text = f"{whose} secret {view.rules.secret_name} (Enter draws one): "
            return Prompt(text, masked=view.at_one_keyboard)

        guess = f"Guess {len(view.round.guesses) + 1}"
        if view.round.tries:
            guess += f" of {view.round.tries}"
        return Prompt(f"{name}, {guess}: " if view.at_one_keyboard else f"{guess}: ")

    def introduce(self) -> Lines:
        """Explain the game's rules."""
        return lines.welcome(self.setup, self.seat.view.rules)

    def begin(self) -> Lines:
        """Announce the round, and show any guesses that it already has."""
        # If two friends share the keyboard, the round is announced from the first one's side.
        first_seat = self.seat.seats_at_keyboard[0]
        record = first_seat.view.record
        yield f"\n{lines.heading_text(record)}"
        opening_words = greeting(record, self._player.today)
        if opening_words:
            yield f"{opening_words}."
        yield from self.catch_up()

    def answer(self, text: str) -> Lines:
        """Act on a typed line: a guess, a secret, or the yes or no to playing another round."""
        view = self.seat.view
        if view.over:
            yield from self._play_again_or_leave(text)
        elif view.choosing:
            secret = text or None  # None asks for a random secret
            yield from self._play(Choose(secret))
        else:
            yield from self._guess(text)

    def _play_again_or_leave(self, text: str) -> Lines:
        """Begin the next round if the answer is yes. Any other answer raises `Leave`."""
        if text.lower() not in ("y", "yes"):
            raise Leave
        self._take_seat(Dealer(self._player).again(self.seat))
        yield from self.begin()

    def _guess(self, text: str) -> Lines:
        """Play a guess and yield what follows, or yield a warning if it must be confirmed first."""
        try:
            yield from self._play(Guess(text))
        except NeedsConfirming as warning:
            yield f"{warning}. Type it again to play it anyway."
        except UnknownWord as refusal:
            yield f"{refusal}. Try again."
            yield "Or type !anyway to play it, which counts as help."

    def catch_up(self) -> Lines:
        """Show the round so far, and let the computer move if it is its turn."""
        self._switch_to_seat_to_move()
        yield from self._show_round_so_far()
        yield from self._play(Wait())  # `Wait` does nothing but let the computer move

    def recap(self) -> Lines:
        """Show the round's heading and guesses, what the clues rule out, and the player's notes."""
        view = self.seat.view
        yield lines.heading_text(view.record)
        yield from self._show_round_so_far()
        if view.under_way:
            yield from lines.what_is_left(view.round.boards, with_count=self._shows_count)
        notes = view.record.notes
        if notes.inside or notes.outside:
            yield lines.notes_text(notes, view.rules)

    def _play(self, move: SeatMove) -> Lines:
        """Submit a move, and yield everything to print before the next prompt."""
        events = self._submit(self.seat, move)
        if isinstance(move, Choose):  # the player has just set a secret for their opponent
            yield from self._show_own_secret()
        yield from self._describe_events(events)

        self._switch_to_seat_to_move()
        view = self.seat.view
        if view.over:
            yield from self._show_ending()
            return
        if view.listing and view.round.guesses:  # the candidates are listed after each guess
            yield from lines.list_candidates(view.round.boards)

    def _describe_events(self, events: Iterable[Event]) -> Lines:
        """Yield the lines for a move's events: feedback, the computer's turn and any warning."""
        view = self.seat.view
        game = view.setup.game
        for event in events:
            match event:
                case Guessed(side) if side == view.side:  # the player's own guess
                    yield from lines.latest_feedback(game, view.round, with_count=self._shows_count)
                # This is the opponent's guess, on their one board. A friend at this keyboard has
                # seen their own, so only the computer's is described, with its remark on it.
                case Guessed(side, boards=[board], remark=remark) if not view.at_one_keyboard:
                    rival = side_names(view.record)[side]
                    yield from lines.rival_turn(game, rival, board, remark)
                case TrapWarning(look_for_traps):
                    for warning in look_for_traps(self._stop):
                        yield f"{warning}."

    def _show_ending(self) -> Lines:
        """Show a finished round's outcome, its par, cost and luck, and who leads any match."""
        view = self.seat.view
        yield from lines.ending(view.record, view.rules, self._player.round_end_stats(view.record))
        yield from self._reviews.show_ledger(view.record)
        if view.match:
            yield match_score_text(view.match, full_stop=True)

    def _show_own_secret(self) -> Lines:
        """Remind the player of the secret that they set, unless a friend could read it."""
        view = self.seat.view
        if view.own_secret and not view.at_one_keyboard:
            yield f"Your {view.rules.secret_name} is {view.rules.capital(view.own_secret)}."

    def _show_round_so_far(self) -> Lines:
        """Show the secret that the player chose, if any, and then each side's guesses so far."""
        view = self.seat.view
        names = side_names(view.record)
        yield from self._show_own_secret()
        # Side 0 is the player's. It goes last, so that their guesses are nearest the prompt.
        for side in reversed(range(len(view.rounds))):
            boards = view.rounds[side].boards
            yield from lines.guesses_so_far(view.setup.game, boards, f"{names[side]} guessed")

    # Commands

    def _guess_anyway(self, word: str) -> Lines:
        """Play the guess that was just refused as unknown."""
        unknown_word = self.seat.unknown_word
        if unknown_word is None:
            raise Refusal("No guess is waiting to be played anyway")
        if word:
            raise Refusal("Type !anyway alone. It plays the guess that was just refused")
        return self._play(Guess(unknown_word, anyway=True))

    def _show_board(self, text: str) -> Lines:
        """Show the round so far, or only the board whose number is typed. Neither is help."""
        if not text:
            return self.recap()
        return lines.one_board(self.setup.game, self.seat.view.round.boards, text)

    def _hint(self, _: str) -> Lines:
        """Show the next hint of this turn, which marks the round as assisted."""
        return lines.hint(self._hints.next_hint(), self.seat.view.round.unsolved, self._stop)

    def _list_candidates(self, text: str) -> Lines:
        """List the candidates, which counts as help. With "all", a long list isn't cut short."""
        self.seat.note_candidates_shown()
        return lines.list_candidates(self.seat.view.round.boards, in_full=text.lower() == "all")

    def _count_candidates(self, _: str) -> Lines:
        """Show how many candidates are left. In a daily or a challenge, that counts as help."""
        self.seat.ask_count()
        return lines.what_is_left(self.seat.view.round.boards)

    def _show_next_aid(self, _: str) -> Lines:
        """Show the next page of the deduction aids, wrapping round from the last to the first."""
        self._aids.turn_page()
        if self._aids.page is None:  # turning past the last page closed the aids, so reopen them
            self._aids.turn_page()
        page = self._aids.page
        assert page is not None
        yield from lines.describe_aid(page)

    def _mark(self, text: str) -> Lines:
        """Mark letters in the player's notes, from a text such as "in abc", and show the notes.

        The first word may be "in", "out" or "clear". Without it, each letter cycles through those.
        """
        first_word, _, letters = text.lower().partition(" ")
        if first_word in ("in", "out", "clear"):
            self.seat.submit(MarkLetters(letters, first_word))
        else:
            self.seat.submit(MarkLetters(text))
        view = self.seat.view
        yield lines.notes_text(view.record.notes, view.rules)

    def _review(self, text: str) -> Lines:
        """Review the game whose guesses are typed, or by default the round that has just ended."""
        if text:
            return self._reviews.review_typed_game(self.setup, text)
        return self._reviews.review_record(self.seat.view.record)

    def _retry(self, text: str) -> Lines:
        """Practise the finished round again from the guess with this number, or from the start."""
        record = self.seat.view.record
        highest_number = max(len(record.guesses), 1)  # a round may be given up without a guess
        number = lines.read_number(text or "1", highest_number, "guess")
        guesses_kept = number - 1
        self._take_seat(Dealer(self._player).practice(record, guesses_kept))
        return self.begin()

    def _share(self, name: str) -> Lines:
        """Show the round's share text. If `name` is given, the player is first renamed to it."""
        if name:
            self._player.settings.rename(name)
        yield Friends(self._player).share_text(self.seat.view.record)

    def _compare(self, text: str) -> Lines:
        """Compare the player's game with the friends' games that are pasted in `text` as codes.

        With no text, this uses the friends' games that are stored for the round just finished.
        """
        record = self.seat.view.record
        if not text and record.over:
            stored_games = Friends(self._player).games_of_same_puzzle(record)
            if stored_games:
                for game in stored_games:
                    yield from comparison_lines(self._player, game.code, self._stop)
                return
        # With neither a pasted nor a stored game, this raises an error that asks for a code.
        yield from comparison_lines(self._player, text, self._stop)
