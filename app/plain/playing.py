"""Rounds of a game, one after another, as prompts and printed lines."""

from app.plain import lines
from app.plain.activity import Command, Leave, Lines, Prompt
from app.plain.comparing import comparison_lines
from app.plain.reviewing import Reviewing
from app.session.coach.aids import Aids
from app.session.coach.finder import Finder
from app.session.coach.hints import Hints
from app.session.history.friends import Friends
from app.session.play.dealer import Dealer
from app.session.play.moves import (
    Choose,
    GiveUp,
    Guess,
    Guessed,
    MarkLetters,
    NeedsConfirming,
    SeatMove,
    TrapWarning,
    Wait,
)
from app.session.play.seat import Seat
from app.session.work import Stop
from app.text.rounds import greeting, side_names, standing
from core import Setup


class Playing:
    def __init__(self, seat: Seat, reviews: Reviewing, stop: Stop) -> None:
        self._player, self._reviews, self._stop = seat.player, reviews, stop
        self._open(seat)
        self.commands = {
            "hint": Command(self._hint, "the next step of a hint"),
            "list": Command(self._list, "the candidates", "[all]"),
            "count": Command(
                self._count, "how many candidates are left; help, in a daily or a challenge"
            ),
            "board": Command(lambda _: self.recap(), "the guesses so far"),
            "giveup": Command(lambda _: self._play(GiveUp()), "lose the round"),
            "review": Command(
                self._review, "the round just over, or any game", "[GUESSES [= SECRET]]"
            ),
            "retry": Command(self._retry, "after a round, practise it from a guess", "[NUMBER]"),
            "share": Command(self._share, "after a round, a text to send", "[YOUR NAME]"),
            "compare": Command(self._compare, "a friend's game beside yours", "[REPLY CODE]"),
        }
        if seat.view.has_aids:
            self.commands["aids"] = Command(self._aid, "the next aid to deduction")
        if seat.view.has_notes:
            self.commands["mark"] = Command(self._mark, "note letters", "[in|out|clear] LETTERS")

    def _open(self, seat: Seat) -> None:
        self.seat, self._hints, self._aids = seat, Hints(seat), Aids(seat)
        self._pass_the_keyboard()

    def _pass_the_keyboard(self) -> None:
        """At once: printed lines stay to be read, and the next prompt names its player."""
        self.seat = self._hints.guesser = self._aids.seat = self.seat.due

    @property
    def setup(self) -> Setup:
        return self.seat.view.setup

    @property
    def finder(self) -> Finder:
        return Finder.during(self.seat)

    @property
    def prompt(self) -> Prompt:
        view = self.seat.view
        name = side_names(view.record)[view.side]
        if view.over:
            return Prompt("Next game? (y/n) " if view.leads_on else "Play again? (y/n) ")
        if view.choosing:
            whose = f"{name}'s" if view.between_friends else "Your"
            asking = f"{whose} secret {view.rules.secret_name} (Enter draws one): "
            return Prompt(asking, masked=view.between_friends)
        limit = f" of {view.round.tries}" if view.round.tries else ""
        asking = f"Guess {len(view.round.guesses) + 1}{limit}: "
        return Prompt(f"{name}, {asking}" if view.between_friends else asking)

    def introduce(self) -> Lines:
        return lines.welcome(self.setup, self.seat.view.rules)

    def begin(self) -> Lines:
        record = self.seat.bench[0].view.record
        yield f"\n{lines.heading(record)}"
        if hello := greeting(record, self._player.today):
            yield f"{hello}."
        yield from self.catch_up()

    def take(self, text: str) -> Lines:
        view = self.seat.view
        if view.over:
            if text.lower() not in ("y", "yes"):
                raise Leave
            self._open(Dealer(self._player).again(self.seat))
            yield from self.begin()
        elif view.choosing:
            yield from self._play(Choose(text or None))
        else:
            try:
                yield from self._play(Guess(text))
            except NeedsConfirming as doubt:
                yield f"{doubt}. Type it again to play it anyway."

    def catch_up(self) -> Lines:
        self._pass_the_keyboard()
        yield from self._so_far()
        yield from self._play(Wait())

    def _play(self, move: SeatMove) -> Lines:
        """The move, and all that happens before the player is next asked anything."""
        events, view = self.seat.submit(move), self.seat.view
        game, counting = view.setup.game, view.counting != "off"
        if isinstance(move, Choose):
            yield from self._own_secret()
        for event in events:
            match event:
                case Guessed(side) if side == view.side:
                    yield from lines.feedback(game, view.round, counting=counting)
                case Guessed(side, [board], remark) if not view.between_friends:
                    yield from lines.rival_turn(game, side_names(view.record)[side], board, remark)
                case TrapWarning(warning):
                    yield from (f"{danger}." for danger in warning(self._stop))
        self._pass_the_keyboard()
        if (view := self.seat.view).over:
            yield from lines.ending(view.record, view.rules, self._player.tally(view.record))
            yield from self._reviews.ledger(view.record)
            yield from [lines.sentence(standing(view.match))] if view.match else ()
        elif view.listing and view.round.guesses:
            yield from lines.candidates(view.round.boards)

    def _own_secret(self) -> Lines:
        view = self.seat.view
        if view.own_secret and not view.between_friends:
            yield f"Your {view.rules.secret_name} is {view.rules.capital(view.own_secret)}."

    def _so_far(self) -> Lines:
        yield from self._own_secret()
        sides = zip(side_names(self.seat.view.record), self.seat.view.rounds, strict=False)
        for name, round in reversed([*sides]):
            yield from lines.replay(self.setup.game, round.boards, f"{name} guessed")

    def recap(self) -> Lines:
        view = self.seat.view
        yield lines.heading(view.record)
        yield from self._so_far()
        if view.under_way:
            yield from lines.standing(view.round.boards, counting=view.counting != "off")
        if any(view.record.notes):
            yield lines.notes(view.record.notes, view.rules)

    # Commands

    def _hint(self, _: str) -> Lines:
        return lines.hint(self._hints.climb(), self.seat.view.round.unsolved, self._stop)

    def _list(self, text: str) -> Lines:
        self.seat.see_candidates()
        return lines.candidates(self.seat.view.round.boards, every=text.lower() == "all")

    def _count(self, _: str) -> Lines:
        self.seat.ask_count()
        return lines.standing(self.seat.view.round.boards)

    def _aid(self, _: str) -> Lines:
        self._aids.turn_page()
        if not self._aids.page:  # there is no panel to close, so the first page comes round again
            self._aids.turn_page()
        if page := self._aids.page:
            yield from lines.aid(page)

    def _mark(self, text: str) -> Lines:
        side, _, letters = text.lower().partition(" ")
        named = side in ("in", "out", "clear")
        self.seat.submit(MarkLetters(letters, side) if named else MarkLetters(text))
        yield lines.notes(self.seat.view.record.notes, self.seat.view.rules)

    def _review(self, text: str) -> Lines:
        reviews = self._reviews
        return reviews.outside(self.setup, text) if text else reviews.of(self.seat.view.record)

    def _retry(self, text: str) -> Lines:
        record = self.seat.view.record
        guess = lines.number(text or "1", max(len(record.guesses), 1), "guess")
        self._open(Dealer(self._player).practice(record, guess - 1))
        return self.begin()

    def _share(self, name: str) -> Lines:
        if name:
            self._player.settings.rename(name)
        yield Friends(self._player).share_text(self.seat.view.record)

    def _compare(self, text: str) -> Lines:
        record = self.seat.view.record
        replies = [] if text or not record.over else Friends(self._player).replies_to(record)
        for code in [reply.code for reply in replies] or [text]:
            yield from comparison_lines(self._player, code, self._stop)
