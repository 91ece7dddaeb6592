"""The games as prompts and printed lines: for screen readers, dumb terminals and scripts."""

import gc
import sys
from collections.abc import Callable
from getpass import getpass

from app import coaching, line_text
from app.commentary import describe
from app.dealer import Dealer
from app.duel_play import DuelPlay
from app.play import Play
from app.wording import greeting
from core import Refusal, Round, capital, share_text


class _Quit(Exception):
    """The player has left, or their input has ended."""


def _never() -> bool:
    return False


def play_lines(dealer: Dealer, play: Play) -> None:
    gc.enable()  # off for a quicker start, but a session may be long
    session = _Session(dealer, play)
    try:
        session.run()
    except (_Quit, KeyboardInterrupt):
        kept = bool(dealer.history.get(session.play.record.id)) and not session.play.record.over
        print("\nGoodbye." + " Your round is saved." * (kept and not dealer.history.problem))
    dealer.history.flush()
    session.warn()


class _Session:
    def __init__(self, dealer: Dealer, play: Play) -> None:
        self.dealer, self.play = dealer, play
        self._hints = 0
        self._warned = ""
        self._commands: dict[str, Callable[[], None]] = {
            "!hint": self._hint,
            "!list": self._list,
            "!giveup": self._give_up,
            "!review": self._review,
            "!share": self._share,
            "!help": self._welcome,
        }

    def run(self) -> None:
        self._welcome()
        while True:
            self._play_round()
            record = self.play.record
            print(line_text.ending(record, self.dealer.session_stats(record.setup)))
            while (answer := self._ask("Play again? (y/n) ").lower()) not in (
                "y",
                "yes",
                "n",
                "no",
            ):
                print("Please answer y or n.")
            if answer[0] == "n":
                raise _Quit
            self.play = self.dealer.again(record)

    def warn(self) -> None:
        if (notice := self.dealer.history.notice) != self._warned and notice:
            print(notice, file=sys.stderr)
        self._warned = notice

    def _play_round(self) -> None:
        play, self._hints = self.play, 0
        print(f"\n{line_text.heading(play.record)}")
        if hello := greeting(play.record, self.dealer.today):
            print(f"{hello}.")
        if isinstance(play, DuelPlay):
            self._choose_secrets(play)
            if play.rival.guesses:
                print(line_text.replay(play.duel.rival, f"{play.names[1]} guessed"))
        if play.record.guesses:
            print(line_text.replay(play.round))
        while not play.record.over:
            self.warn()
            try:
                self._turn(play)
            except Refusal as refusal:
                print(f"{refusal}. Try again.")

    def _choose_secrets(self, play: DuelPlay) -> None:
        while (side := play.choosing) is not None:
            whose = f"{play.names[side]}'s" if play.between_friends else "Your"
            prompt = f"{whose} secret word (Enter draws one): "
            try:
                play.choose(self._ask(prompt, masked=play.between_friends) or None)
            except Refusal as refusal:
                print(f"{refusal}. Try again.")
        if not play.between_friends:
            print(f"Your word is {capital(play.rival.secret)}.")

    def _turn(self, play: Play) -> None:
        if isinstance(play, DuelPlay) and play.computer_to_play:
            move = play.thinking()()
            play.guess(move.guess)
            print(line_text.rival_turn(play.names[1], play.duel.rival, move.remark))
            return
        round, name = self._round, ""
        if isinstance(play, DuelPlay) and play.between_friends:
            name = f"{play.names[play.friend_to_play]}, "
        limit = f" of {round.tries}" * bool(round.tries)
        text = self._ask(f"{name}Guess {len(round.guesses) + 1}{limit}: ")
        if not play.record.over:
            after = round.play(text)
            play.guess(text)
            self._hints = 0
            print(line_text.feedback(after))

    @property
    def _round(self) -> Round:
        """The one that the person at the keyboard is guessing in."""
        play = self.play
        return play.duel.rival if isinstance(play, DuelPlay) and play.friend_to_play else play.round

    def _ask(self, prompt: str, *, masked: bool = False) -> str:
        """Commands work at any prompt. One that ends the round ends the question too."""
        over = self.play.record.over
        while self.play.record.over == over:
            try:
                text = (getpass if masked and sys.stdin.isatty() else input)(prompt).strip()
            except (EOFError, RuntimeError):  # the second if there is no standard input at all
                raise _Quit from None
            if not sys.stdin.isatty():
                print()
            if not text.startswith("!"):
                return text
            if text.lower() == "!quit":
                raise _Quit
            self._commands.get(text.lower(), lambda: print(line_text.COMMANDS))()
        return ""

    def _in_play(self) -> bool:
        choosing = isinstance(self.play, DuelPlay) and self.play.choosing is not None
        if choosing or self.play.record.over:
            print("That works once the guessing has begun." if choosing else "This round is over.")
        return not choosing and not self.play.record.over

    def _finished(self) -> bool:
        if not self.play.record.over:
            print("That works when the round is over.")
        return self.play.record.over

    def _welcome(self) -> None:
        print(line_text.welcome(self.play.record.setup, self.play.rules))

    def _hint(self) -> None:
        if not self._in_play():
            return
        position, step = coaching.Position.of(self._round), min(self._hints, 2)
        self._hints += 1
        self.play.use_help(coaching.STEPS[step])
        if step < 2:
            hint = coaching.pointer(position, _never) if step else coaching.fact(position)
            print(f"{hint} Ask again for more.")
            return
        for suggestion in coaching.solver(_never).suggest(*position).suggestions[:3]:
            print(describe(suggestion, self._round.unsolved))

    def _list(self) -> None:
        if self._in_play():
            if self._round.guesses:
                self.play.use_help("list")
            print(line_text.candidates(self._round))

    def _give_up(self) -> None:
        if self._in_play():
            self.play.give_up()

    def _review(self) -> None:
        if self._finished():
            for news in coaching.reviewed(self.play.round, _never):
                if not isinstance(news, Round):
                    print(line_text.turn(news, self.play.rules))
                elif news.over:
                    print(f"The solver would have played {capital(', '.join(news.guesses))}.")

    def _share(self) -> None:
        if self._finished():
            print(share_text(self.play.record, self.play.rules))
