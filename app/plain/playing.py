"""Rounds of a game, one after another, as prompts and printed lines."""

from app.plain import lines
from app.plain.activity import Command, Leave, Lines, Prompt
from app.plain.reviewing import Reviewing
from app.session.coach.aids import Aids
from app.session.coach.finder import Finder
from app.session.coach.hints import Hints
from app.session.play.dealer import Dealer
from app.session.play.duel import DuelPlay
from app.session.play.match import MatchPlay
from app.session.play.sitting import Doubt, Play
from app.session.work import Stop
from app.text.rounds import greeting, standing
from core import Setup


class Playing:
    def __init__(self, play: Play, reviews: Reviewing, stop: Stop) -> None:
        self._player, self._reviews, self._stop = play.player, reviews, stop
        self._open(play)
        self.commands = {
            "hint": Command(self._hint, "the next step of a hint"),
            "list": Command(self._list, "the candidates", "[all]"),
            "count": Command(self._count, "how many candidates are left; help, in a daily"),
            "board": Command(lambda _: self.recap(), "the guesses so far"),
            "giveup": Command(self._give_up, "lose the round"),
            "review": Command(
                self._review, "the round just over, or any game", "[GUESSES [= SECRET]]"
            ),
            "retry": Command(self._retry, "after a round, practise it from a guess", "[NUMBER]"),
            "share": Command(self._share, "after a round, a text to send"),
        }
        if play.has_aids:
            self.commands["aids"] = Command(self._aid, "the next aid to deduction")
        if play.has_notes:
            self.commands["mark"] = Command(self._mark, "note letters", "[in|out|clear] LETTERS")

    def _open(self, play: Play) -> None:
        self.play, self._hints, self._aids = play, Hints(play), Aids(play)
        self._duel = play if isinstance(play, DuelPlay) else None
        self._told = 0
        """How many of the rival's guesses have been printed."""

    @property
    def setup(self) -> Setup:
        return self.play.record.setup

    @property
    def finder(self) -> Finder:
        return Finder.during(self.play)

    @property
    def prompt(self) -> Prompt:
        duel, round = self._duel, self.play.guessing
        if self.play.record.over:
            return Prompt("Next game? (y/n) " if self.play.leads_on else "Play again? (y/n) ")
        if duel and duel.choosing is not None:
            whose = f"{duel.names[duel.choosing]}'s" if duel.between_friends else "Your"
            return Prompt(
                f"{whose} secret {duel.rules.secret_name} (Enter draws one): ",
                masked=duel.between_friends,
            )
        name = f"{duel.names[duel.friend_to_play]}, " if duel and duel.between_friends else ""
        limit = f" of {round.tries}" if round.tries else ""
        return Prompt(f"{name}Guess {len(round.guesses) + 1}{limit}: ")

    def introduce(self) -> Lines:
        return lines.welcome(self.setup, self.play.rules)

    def begin(self) -> Lines:
        yield f"\n{lines.heading(self.play.record)}"
        if hello := greeting(self.play.record, self._player.today):
            yield f"{hello}."
        yield from self.catch_up()

    def take(self, text: str) -> Lines:
        play, duel = self.play, self._duel
        if play.record.over:
            if text.lower() not in ("y", "yes"):
                raise Leave
            self._open(Dealer(self._player).again(play))
            yield from self.begin()
        elif duel and duel.choosing is not None:
            duel.choose(text or None)
            yield from self.catch_up()
        else:
            try:
                round = play.guess(text)
            except Doubt as doubt:
                yield f"{doubt}. Type it again to play it anyway."
                return
            yield from lines.feedback(self.setup.game, round, counting=play.count != "off")
            if warning := play.trap_warning():
                yield from (f"{danger}." for danger in warning(self._stop))
            yield from self._carry_on()

    def catch_up(self) -> Lines:
        yield from self._so_far()
        yield from self._carry_on()

    def _carry_on(self) -> Lines:
        """What happens before the player is next asked anything."""
        play, duel = self.play, self._duel
        if duel and not duel.between_friends:
            duel.let_computer_play()
            while self._told < len(duel.rival.guesses):
                self._told += 1
                round = duel.duel.rival.rewound(self._told)
                yield from lines.rival_turn(self.setup.game, duel.names[1], round, duel.remark)
        if duel:
            duel.pass_turn()  # printed lines stay to be read, and the next prompt names its player
        if play.record.over:
            yield from lines.ending(play.record, play.rules, self._player.tally(play.record))
            yield from self._reviews.ledger(play.record)
            if isinstance(play, MatchPlay):
                yield lines.sentence(standing(play.match))
        elif play.listing and play.guessing.guesses:
            yield from lines.candidates(play.guessing.boards)

    def _so_far(self) -> Lines:
        duel, own = self._duel, "You"
        if duel and duel.choosing is None:
            own, self._told = duel.names[0], len(duel.rival.guesses)
            if not duel.between_friends:
                yield f"Your {duel.rules.secret_name} is {duel.rules.capital(duel.rival.secret)}."
            yield from lines.replay(
                self.setup.game, duel.duel.rival.boards, f"{duel.names[1]} guessed"
            )
        yield from lines.replay(self.setup.game, self.play.round.boards, f"{own} guessed")

    def recap(self) -> Lines:
        yield lines.heading(self.play.record)
        yield from self._so_far()
        if self.play.under_way:
            yield from lines.standing(self.play.guessing.boards, counting=self.play.count != "off")
        if any(self.play.notes):
            yield lines.notes(self.play.notes, self.play.rules)

    # Commands

    def _hint(self, _: str) -> Lines:
        return lines.hint(self._hints.climb(), self.play.guessing.unsolved, self._stop)

    def _list(self, text: str) -> Lines:
        self.play.see_candidates()
        return lines.candidates(self.play.guessing.boards, every=text.lower() == "all")

    def _count(self, _: str) -> Lines:
        self.play.ask_count()
        return lines.standing(self.play.guessing.boards)

    def _give_up(self, _: str) -> Lines:
        self.play.give_up()
        return self._carry_on()

    def _aid(self, _: str) -> Lines:
        self._aids.turn_page()
        if not self._aids.page:  # there is no panel to close, so the first page comes round again
            self._aids.turn_page()
        if page := self._aids.page:
            yield from lines.aid(page)

    def _mark(self, text: str) -> Lines:
        side, _, letters = text.lower().partition(" ")
        if side in ("in", "out", "clear"):
            self.play.mark(letters, side)
        else:
            self.play.mark(text)
        yield lines.notes(self.play.notes, self.play.rules)

    def _review(self, text: str) -> Lines:
        reviews = self._reviews
        return reviews.outside(self.setup, text) if text else reviews.of(self.play.record)

    def _retry(self, text: str) -> Lines:
        guess = lines.number(text or "1", max(len(self.play.record.guesses), 1), "guess")
        self._open(Dealer(self._player).practice(self.play.record, guess - 1))
        return self.begin()

    def _share(self, _: str) -> Lines:
        yield self._player.share_text(self.play.record)
