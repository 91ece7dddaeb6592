"""Reviews and insights, as printed lines."""

from typing import TYPE_CHECKING

from app.plain import lines
from app.plain.activity import Command, Lines
from app.session import elsewhere
from app.session.insights import analyse
from app.session.options import for_coach
from app.session.player import Player
from app.session.report import Insights, Statistics
from app.session.work import Stop
from app.text.habits import example, habit_advice, habit_cost, habit_name, headline
from app.text.rounds import labelled, some_candidates
from core import Game, GameError, Record, Round, Setup
from core.phrases import counted

if TYPE_CHECKING:
    from app.session.review import Review

_FEW, _EXAMPLES = 12, 3


def review_lines(review: "Review", stop: Stop) -> Lines:
    round, rules, game = review.round, review.round.rules, review.record.setup.game
    turns = (news for news in review.run(stop) if not isinstance(news, Round))
    for row, (judgement, luck, *_) in enumerate(turns):
        guess, forced = rules.capital(round.guesses[row]), " (forced)" * judgement.forced
        yield f"{guess}: skill {judgement.skill}{forced}, luck {luck}. {judgement.text}"
        for label, board in labelled(round.rewound(row + 1).boards):
            if not board.solved:
                left = f"{counted(len(board.candidates), rules.secret_name)} left"
                words = f": {some_candidates(board, _FEW)}" * (len(board.candidates) <= _FEW)
                yield f"  {label}{lines.clue(game, rules, board.clues[-1])} {left}{words}."
    if review.scores:
        yield "In all: skill {}, luck {}. {}".format(*review.scores, review.ending[1])
    yield f"The solver would have played {rules.capital(', '.join(review.rematch.guesses))}."


def insight_lines(insights: Insights) -> Lines:
    yield headline(insights.rounds, insights.habits)
    for place, habit in enumerate(insights.habits, 1):
        yield f"\n{place}. {habit.game.title()}: {habit_name(habit)}. {habit_cost(habit)}."
        yield f"   {habit_advice(habit)}"
        yield from (f"   {example(slip)}." for slip in habit.slips[:_EXAMPLES])


class Reviewing:
    """It keeps the latest review, for the commands that go on from it."""

    def __init__(self, player: Player, stop: Stop) -> None:
        self._player, self._stop = player, stop
        self._latest: Review | None = None
        self.commands = {
            "try": Command(self._try, "after a review, judge another guess", "NUMBER GUESS"),
            "split": Command(self._split, "after a review, what a guess leaves", "NUMBER [GUESS]"),
            "log": Command(self._log, "after reviewing a game from elsewhere, keep it", "[DAY]"),
        }

    def show(self, review: "Review") -> Lines:
        self._latest = review
        return review_lines(review, self._stop)

    def of(self, record: Record) -> Lines:
        from app.session.review import Review  # the solver needn't delay the first prompt

        return self.show(Review(self._player, record))

    def outside(self, setup: Setup, text: str) -> Lines:
        """Guesses and, if it was lost, `=` and the secret."""
        guesses, secrets = text.partition("=")[::2]
        return self.of(elsewhere.typed_game(self._player, for_coach(setup), guesses, secrets))

    def insights(self, game: Game) -> Lines:
        list(analyse(self._player, self._stop, game))
        yield from insight_lines(Statistics(self._player).insights(game))

    def _review(self) -> "Review":
        if self._latest is None:
            raise GameError("That works after !review")
        return self._latest

    def _row(self, text: str) -> tuple[int, str]:
        number, _, guess = text.partition(" ")
        return lines.number(number, len(self._review().round.guesses), "guess") - 1, guess.strip()

    def _try(self, text: str) -> Lines:
        return map(self._review().about, self._review().attempt(*self._row(text))(self._stop))

    def _split(self, text: str) -> Lines:
        review, (row, typed) = self._review(), self._row(text)
        rules = review.round.rules
        guess = rules.read(typed) if typed else review.round.guesses[row]
        for number, (label, board) in enumerate(labelled(review.round.rewound(row).boards)):
            for group in [] if board.solved else review.groups(row, guess, number)[:_FEW]:
                words = rules.capital(" ".join(group.words[:_FEW])) + " …" * (group.size > _FEW)
                yield f"{label}{rules.format_reply(group.clue.reply)}: {group.size:,}. {words}"

    def _log(self, text: str) -> Lines:
        day = elsewhere.read_day(text, self._player.today)
        yield f"{elsewhere.log(self._player, self._review().record, day)}."
