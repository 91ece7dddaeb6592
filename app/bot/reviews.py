"""What `/review` and a finished board's Review button do."""

from collections.abc import Iterator
from functools import partial

from app.bot.cards import Card, CardMaker, escaped, lines, paragraphs, small
from app.session.chat.member import Member
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.work import Stop
from app.text.emoji import monospaced
from app.text.games import wording_for
from app.text.review_figures import alternatives_text, chance_text, ledger_text, turn_figures_text
from app.text.rounds import past_round
from app.text.story import rematch_text
from core import Game, GameError, Record, Setup
from core.phrases import counted

# A message is short, so it has fewer of each than the other front ends.
_MOST_RANKED = 4
_MOST_LIKELY_WORDS = 6


def review_round(member: Member, round_id: str) -> CardMaker:
    """Return a function that makes the review of the member's round with this id."""
    return _review_card_maker(member, member.seat_at(round_id).view.record)


def review_last_round(member: Member, game: Game | None) -> CardMaker:
    """Return a function that reviews the member's latest finished round of a game, or of any."""
    return _review_card_maker(member, member.last_finished_round(game))


def review_typed_game(member: Member, setup: Setup, guesses: str, secret: str) -> CardMaker:
    """Return a function that reviews a game played elsewhere, given its typed guesses."""
    record = elsewhere.typed_game(member.player, setup, guesses, secret)
    return _review_card_maker(member, record)


def _review_card_maker(member: Member, record: Record) -> CardMaker:
    """Return a function that has the coach review a round, and makes a card of the result.

    The review covers as many guesses as the member's solver quota allows. A round without any guess
    raises `GameError` at once.
    """
    review = Review(member.player, record)
    if not record.guesses:
        raise GameError("That round has no guess to review")

    def judge_and_draw() -> Card:
        member.account.quotas.solver.run(partial(_review_and_rank, review))
        heading = lines("### Review", small(past_round(record)))
        explained_count = len(review.explained_turns)
        turns = [_turn_text(review, row) for row in range(explained_count)]
        return Card(lines(heading, paragraphs(*turns, _summary_text(review))))

    return judge_and_draw


def _review_and_rank(review: Review, stop: Stop) -> Iterator[object]:
    """Carry out a review. The alternatives come last, as they matter least if time runs out."""
    yield from review.run(stop)
    yield from review.rank_rows(stop)


def _turn_text(review: Review, row: int) -> str:
    """Return the review of the guess at index `row`: the guess, the coach's comment, and figures.

    The figures include the number of candidates before and after a guess that didn't win.
    """
    turn = review.turns[row]
    round = review.round
    if len(round.boards) == 1:
        emoji_style = wording_for(review.record.setup.game, review.round.rules).emoji
        guess = emoji_style.row(round.rules, round.boards[0].clues[row])
    else:
        guess = monospaced(round.rules, round.guesses[row])
    metrics = turn_figures_text(turn, " · ").capitalize()
    if not turn.won:
        metrics += f" · {turn.before:,} → {turn.after:,} left"
    lesson = escaped(review.explained_turns[row].text)
    notes = [metrics, _likely_words_text(review, row)]
    if turn.judgement.is_mistake:
        notes.append(alternatives_text(review.alternatives(row), turn.played.guess, _MOST_RANKED))
    small_notes = [small(note) for note in notes if note]
    return lines(*_rivals_guesses(review, row), guess, lesson, *small_notes)


def _likely_words_text(review: Review, row: int) -> str:
    """Return the words that a guess had to choose between, or "" unless there were just a few."""
    if len(review.round.boards) > 1:
        return ""
    words = review.likely_words(row, board_index=0)
    if not 1 < len(words) <= _MOST_LIKELY_WORDS:
        return ""
    capital = review.round.rules.capital
    entries = [f"{capital(each.word)} {chance_text(each.chance)}" for each in words]
    return f"It could have been {', '.join(entries)}"


def _rivals_guesses(review: Review, row: int) -> list[str]:
    """Return a line for each guess that the rival made just before the player's in this row."""
    return [small(escaped(text)) for text in review.rivals_guesses_before(row)]


def _summary_text(review: Review) -> str:
    """Return the closing part of a review, with the round's overall scores and a conclusion.

    If the review ran out of time, return a sentence on how many guesses weren't judged instead.
    """
    score_breakdown = review.ledger
    if score_breakdown is None:  # it exists only once every guess is judged
        unjudged_count = len(review.round.guesses) - len(review.turns)
        unjudged = counted(unjudged_count, "guess")
        return f"That is all the thought that I can spare: {unjudged} not judged."

    solvers_guesses = ""
    if review.solvers_round.over:  # the solver may have run out of time against the same secret
        solvers_guesses = rematch_text(review.solvers_round, review.round)
    return lines(
        *_rivals_guesses(review, len(review.turns)),
        f"**{ledger_text(score_breakdown)}**",
        escaped(review.summary),
        escaped(review.about_own_secret),
        solvers_guesses,
        review.about_crowd,
    )
