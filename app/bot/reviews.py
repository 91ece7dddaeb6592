"""What `/review` and a finished board's Review button do."""

from app.bot.cards import Card, SlowCard, escaped, lines, paragraphs, small
from app.session.chat.member import Member
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.text.emoji import monospaced
from app.text.figures import figures_text
from app.text.games import WORDINGS
from app.text.rounds import past_round
from app.text.story import ledger_text, rematch_text, turn_figures
from core import Game, GameError, Record, Setup
from core.phrases import counted


def review_round(member: Member, round_id: str) -> SlowCard:
    return _review(member, member.seat_at(round_id).view.record)


def review_last_round(member: Member, game: Game | None) -> SlowCard:
    return _review(member, member.last_finished_round(game))


def review_typed_game(member: Member, setup: Setup, guesses: str, secret: str) -> SlowCard:
    """Review a game that was played elsewhere, from its typed guesses."""
    record = elsewhere.typed_game(member.player, setup, guesses, secret)
    return _review(member, record)


def _review(member: Member, record: Record) -> SlowCard:
    """Return a review of as many of a round's guesses as the member's quota allows."""
    review = Review(member.player, record)
    if not record.guesses:
        raise GameError("That round has no guess to review")

    def judge_and_draw() -> Card:
        member.account.quotas.solver.run(review.run)
        heading = lines("### Review", small(past_round(record)))
        turns = [_turn_text(review, row) for row in range(len(review.lessons))]
        return Card(lines(heading, paragraphs(*turns, _summary_text(review))))

    return judge_and_draw


def _turn_text(review: Review, row: int) -> str:
    """Return one guess of a review, with its lesson and its figures."""
    turn = review.turns[row]
    round = review.round
    if len(round.boards) == 1:
        look = WORDINGS[review.record.setup.game].emoji
        guess = look.row(round.rules, round.boards[0].clues[row])
    else:
        guess = monospaced(round.rules, round.guesses[row])
    figures = figures_text(turn_figures(turn), " · ").capitalize()
    if not turn.won:
        figures += f" · {turn.before:,} → {turn.after:,} left"
    lesson = escaped(review.lessons[row].text)
    return lines(guess, lesson, small(figures))


def _summary_text(review: Review) -> str:
    """Return a review's scores and conclusion, or how many guesses there was no time to judge."""
    if not review.ledger:
        unjudged = len(review.round.guesses) - len(review.turns)
        return f"That is all the thought that I can spare: {counted(unjudged, 'guess')} not judged."
    return lines(
        f"**{figures_text(review.figures, ' · ').capitalize()}**",
        ledger_text(review.ledger),
        escaped(review.summary),
        rematch_text(review.rematch, review.round) if review.rematch.over else "",
    )
