"""`review`: a finished game from anywhere, given only its guesses."""

from contextlib import nullcontext
from itertools import islice
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import names_a_list
from app.cli.files import local_player
from app.plain.reviewing import review_lines
from app.session.coach.clues import format_replies
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.player import Player
from app.session.work import never
from core import Game, Vocabulary

_MOST_LISTED = 50_000  # only the largest Mastermind games have more


@click.command()
@options.game
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@click.option("--secret", help="If it was lost. For several boards, all, with commas between.")
@click.option("--log", is_flag=True, help="Store it as played elsewhere.")
@click.option("--date", "--puzzle", "day", metavar="DAY", help="YYYY-MM-DD, or a puzzle's number.")
@options.vocabulary(Vocabulary.EVERYDAY)
@options.boards
@options.rules
@options.as_json
def review(
    game: Game,
    played: tuple[str, ...],
    secret: str | None,
    log: bool,
    day: str | None,
    vocabulary: str,
    as_json: bool,
    **choices: Any,
) -> None:
    """Review a finished game from its guesses. The last is the secret, unless --secret says."""
    if day is not None and not log:
        raise click.UsageError("--date is the day to log the game for, so it needs --log")
    with local_player() if log else nullcontext(Player.local(stored=False)) as player:
        setup = options.setup_from(game, player.library, **choices)
        secrets = [] if secret is None else secret.split(",") if setup.boards > 1 else [secret]
        when = elsewhere.read_day(day or "", player.today)
        record = elsewhere.outside_game(player, setup, played, secrets, when)
        rules = player.library.rules(setup, *record.secrets, any_word=not names_a_list(choices))
        news = elsewhere.log(player, record) if log else ""
        review = Review(player, record, rules, Vocabulary(vocabulary))
        if as_json:
            list(review.explain_turns(never))
            output.print_json(_as_dict(review))
        else:
            for line in review_lines(review, never):
                click.echo(line)
    if news:
        click.echo(news, err=True)


def _as_dict(review: Review) -> dict[str, Any]:
    round, ledger, scores = review.round, review.ledger, review.scores
    assert ledger
    return {
        "secret": round.rules.written(",".join(round.secrets)),
        "won": review.record.won,
        "score": _figure(ledger.score),
        "par": _figure(ledger.par),
        "skill": scores.get("skill"),
        "luck": scores["luck"],
        "summary": review.summary,
        "turns": [_turn(review, row) for row in range(len(review.turns))],
    }


def _turn(review: Review, row: int) -> dict[str, Any]:
    turn, rules = review.turns[row], review.round.rules
    judgement, odds = turn.judgement, islice(turn.judgement.board.odds, _MOST_LISTED)
    replies = [b.clues[row].reply if row < len(b.clues) else None for b in turn.boards]
    return {
        "guess": rules.written(turn.played.guess),
        "feedback": format_replies(rules, replies),
        "before": turn.before,
        "after": turn.after,
        "cost": _figure(turn.cost),
        "saved": _figure(turn.saved),
        "skill": turn.skill,
        "luck": turn.luck,
        "risk": turn.played.risk,
        "best": rules.written(turn.best.guess),
        "best_risk": turn.best.risk,
        "lesson": judgement.lesson,
        "forced": judgement.forced,
        "text": review.lessons[row].text,
        "board": judgement.boards.index(judgement.board) + 1,
        "likely": [{"word": rules.written(w), "chance": round(p, 8)} for w, p in odds],
    }


def _figure(guesses: float) -> float:
    """A whole number is written as one, and zero without a sign."""
    figure = round(guesses, 4)
    return int(figure) if figure == int(figure) else figure
