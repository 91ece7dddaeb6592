"""Reviews and insights, as printed lines."""

from app.plain import lines
from app.plain.activity import Command, Lines
from app.session.coach.insights import analyse, ledger
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.history.statistics import Insights, Statistics
from app.session.play.options import for_coach
from app.session.player import Player
from app.session.work import Stop
from app.text.habits import (
    cure_text,
    example,
    habit_advice,
    habit_cost,
    habit_name,
    handicaps,
    left_out,
)
from app.text.rounds import labelled, likely_left, some_likely
from app.text.story import ledger_text, rematch_text, scores_text, turn_figures
from core import Game, GameError, Record, Round, Setup

_FEW, _EXAMPLES = 12, 3


def review_lines(review: Review, stop: Stop) -> Lines:
    round, rules, game = review.round, review.round.rules, review.record.setup.game
    turns = (news for news in review.run(stop) if not isinstance(news, Round))
    for row, turn in enumerate(turns):
        guess = rules.capital(round.guesses[row])
        yield f"{guess}: {turn_figures(turn)}. {review.lessons[row].text}"
        for label, board in labelled(turn.boards):
            if not board.solved:
                words = some_likely(board, _FEW) if len(board.likely) <= _FEW else ""
                left = f"{likely_left(board)}{': ' * bool(words)}{words}"
                yield f"  {label}{lines.clue(game, rules, board.clues[-1])} {left}."
    if review.ledger:
        yield f"{ledger_text(review.ledger)}. {scores_text(review.scores, ', ').capitalize()}."
        yield review.summary
    yield rematch_text(review.rematch, round)


def insight_lines(insights: Insights) -> Lines:
    yield from handicaps(insights.handicaps, insights.waiting)
    if insights.waiting:
        yield left_out(insights.waiting)
    for place, habit in enumerate(insights.habits, 1):
        yield f"\n{place}. {habit.game.title()}: {habit_name(habit.lesson)}. {habit_cost(habit)}."
        yield f"   {habit_advice(habit.lesson)}"
        yield from [f"   {cure_text(habit)}"] if habit.cure else ()
        yield from (f"   {example(slip)}." for slip in habit.examples(_EXAMPLES))


class Reviewing:
    """It keeps the latest review, for the commands that go on from it."""

    def __init__(self, player: Player, stop: Stop, *, attended: bool) -> None:
        """A script isn't `attended`, and isn't kept waiting for what it didn't ask."""
        self._player, self._stop, self._attended = player, stop, attended
        self._latest: Review | None = None
        self.commands = {
            "try": Command(self._try, "after a review, judge another guess", "NUMBER GUESS"),
            "split": Command(self._split, "after a review, what a guess leaves", "NUMBER [GUESS]"),
            "log": Command(self._log, "after reviewing a game from elsewhere, keep it", "[DAY]"),
        }

    def show(self, review: Review) -> Lines:
        self._latest = review
        return review_lines(review, self._stop)

    def of(self, record: Record) -> Lines:
        return self.show(Review(self._player, record))

    def ledger(self, record: Record) -> Lines:
        """For the end of a round."""
        if self._attended:
            yield from (
                f"{ledger_text(each)}." for each in ledger(self._player, record, self._stop)
            )

    def outside(self, setup: Setup, text: str) -> Lines:
        """Guesses and, if it was lost, `=` and the secret."""
        guesses, secrets = text.partition("=")[::2]
        return self.of(elsewhere.typed_game(self._player, for_coach(setup), guesses, secrets))

    def insights(self, game: Game) -> Lines:
        list(analyse(self._player, self._stop, game))
        yield from insight_lines(Statistics(self._player).insights(game))

    def _review(self) -> Review:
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
