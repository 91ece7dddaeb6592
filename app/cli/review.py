"""`review`: a finished game from anywhere, given only its guesses."""

from contextlib import nullcontext
from itertools import islice
from typing import Unpack

import click

from app.cli import options, output
from app.cli.history import local_player
from app.cli.setups import SetupOptions, chooses_word_list, setup_from
from app.plain.reviewing import review_lines
from app.session.coach.clues import format_replies
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.player import Player
from app.session.work import never
from core import Game, Setup, Vocabulary

_MOST_CANDIDATES_LISTED = 50_000  # only the largest games of codes have more


@click.command()
@options.game
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@click.option("--secret", help="If it was lost. For several boards, all, with commas between.")
@click.option("--log", is_flag=True, help="Store it as played elsewhere.")
@click.option("--date", "--puzzle", "day", metavar="DAY", help="YYYY-MM-DD, or a puzzle's number.")
@options.vocabulary_option(Vocabulary.EVERYDAY)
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
    **choices: Unpack[SetupOptions],
) -> None:
    """Review a finished game from its guesses. The last is the secret, unless --secret says."""
    if day is not None and not log:
        raise click.UsageError("--date is the day to log the game for, so it needs --log")
    # Only a game that is to be logged needs the history.
    player_context = local_player() if log else nullcontext(Player.local(stored=False))
    with player_context as player:
        setup = setup_from(game, player.library, choices)
        secrets = _split_secrets(secret, setup)
        when = elsewhere.read_day(day, player.today) if day else player.today
        record = elsewhere.build_outside_record(player, setup, played, secrets, when)
        # The game was played in another program, whose word list we don't know unless an option
        # names it. So by default, any word may have been its secret.
        any_word = not chooses_word_list(choices)
        rules = player.library.rules(setup, *record.secrets, any_word=any_word)
        logged_message = elsewhere.log(player, record) if log else ""
        _print_review(Review(player, record, rules, Vocabulary(vocabulary)), as_json=as_json)
    if logged_message:
        click.echo(logged_message, err=True)


def _print_review(review: Review, *, as_json: bool) -> None:
    """Work out a round's review, and print it as JSON or as lines of text."""
    if as_json:
        for _turn in review.explain_turns(stop=never):
            pass  # `review` keeps each turn as it is explained, and the JSON needs them all
        output.print_json(_review_json(review))
    else:
        for line in review_lines(review, stop=never):
            click.echo(line)


def _split_secrets(typed: str | None, setup: Setup) -> list[str]:
    """Split the value of --secret into a secret for each board, or return [] if it is None."""
    if typed is None:
        return []
    return typed.split(",") if setup.boards > 1 else [typed]


def _review_json(review: Review) -> output.JsonObject:
    """Return a completed review as JSON, with the round's overall scores and each of its turns."""
    ledger = review.ledger  # the round's score, split into par, mistakes and luck
    assert ledger, "only an unfinished review has no ledger"
    secrets = ",".join(review.round.secrets)
    return {
        "secret": review.round.rules.written(secrets),
        "won": review.record.won,
        "score": _round_for_json(ledger.score),
        "par": _round_for_json(ledger.par),
        "skill": review.skill,
        "luck": review.luck,
        "summary": review.summary,
        "turns": [_turn_json(review, row) for row in range(len(review.turns))],
    }


def _turn_json(review: Review, row: int) -> output.JsonObject:
    """Return the review of the guess at index `row` as JSON."""
    rules = review.round.rules
    turn = review.turns[row]
    judgement = turn.judgement
    # A board that was solved earlier has no clue in this row.
    replies = [board.clues[row].reply if row < len(board.clues) else None for board in turn.boards]
    odds = islice(judgement.board.odds, _MOST_CANDIDATES_LISTED)
    likely = [{"word": rules.written(word), "chance": round(chance, 8)} for word, chance in odds]
    return {
        "guess": rules.written(turn.played.guess),
        "feedback": format_replies(rules, replies),
        "before": turn.before,
        "after": turn.after,
        "cost": _round_for_json(turn.cost),
        "saved": _round_for_json(turn.saved),
        "skill": turn.skill,
        "luck": turn.luck,
        "risk": turn.played.risk,
        "best": rules.written(turn.best.guess),
        "best_risk": turn.best.risk,
        "lesson": judgement.lesson,
        "forced": judgement.forced,
        "text": review.explained_turns[row].text,
        "board": judgement.board_number,
        "likely": likely,
    }


def _round_for_json(guesses: float) -> float:
    """Round a number of guesses to four decimal places, and drop the ".0" from a whole number."""
    return output.int_if_whole(round(guesses, 4))
