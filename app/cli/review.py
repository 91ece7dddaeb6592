"""`review`: a finished game from anywhere, given only its guesses."""

from contextlib import nullcontext
from itertools import chain, islice
from typing import Unpack

import click

from app.cli import options, output
from app.cli.history import local_player
from app.cli.setups import SetupOptions, chooses_word_list, setup_from
from app.plain.reviewing import review_lines
from app.session.coach.clues import format_replies
from app.session.coach.review import MOST_LIKELY_WORDS, Review
from app.session.history import elsewhere
from app.session.player import Player
from app.session.work import never
from core import Game, Setup, Vocabulary
from core.coach.alternatives import Alternative, leading
from core.coach.crowd import CrowdScores
from core.coach.race import RaceJudgement

_MOST_ALTERNATIVES = 8


@click.command()
@options.game
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@click.option("--secret", help="If it was lost. For several boards, all, with commas between.")
@click.option("--my-secret", metavar="WORD", help="Duel: the word that you hid.")
@click.option("--against", metavar="GUESS,...", help="Duel: their guesses, with commas between.")
@click.option("--they-open", is_flag=True, help="Duel: they made the first guess.")
@click.option(
    "--last-reply", "has_last_reply", is_flag=True, help="Duel: both got as many guesses."
)
@click.option("--likely", "lists_likely", is_flag=True, help="List every likely word at each row.")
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
    my_secret: str | None,
    against: str | None,
    they_open: bool,
    has_last_reply: bool,
    lists_likely: bool,
    log: bool,
    day: str | None,
    vocabulary: str,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """Review a finished game from its guesses. The last is the secret, unless --secret says."""
    if day is not None and not log:
        raise click.UsageError("--date is the day to log the game for, so it needs --log")
    other_side = _read_other_side(my_secret, against, opens=they_open, last_reply=has_last_reply)
    # Only a game that is to be logged needs the history.
    player_context = local_player() if log else nullcontext(Player.local(stored=False))
    with player_context as player:
        setup = setup_from(game, player.library, choices)
        secrets = _split_secrets(secret, setup)
        when = elsewhere.read_day(day, player.today) if day else player.today
        try:
            record = elsewhere.build_outside_record(
                player, setup, played, secrets=secrets, day=when, other_side=other_side
            )
        except elsewhere.SecretMissing as error:
            raise click.UsageError(f"{error}, with --secret") from error
        # The game was played in another program, whose word list we don't know unless an option
        # names it. So by default, any word may have been its secret.
        any_word = not chooses_word_list(choices)
        rules = player.library.rules(record.setup, *record.secrets, any_word=any_word)
        logged_message = elsewhere.log(player, record) if log else ""
        review = Review(player, record, rules, Vocabulary(vocabulary))
        _print_review(review, as_json=as_json, lists_likely=lists_likely)
    if logged_message:
        click.echo(logged_message, err=True)


def _read_other_side(
    my_secret: str | None, against: str | None, *, opens: bool, last_reply: bool
) -> elsewhere.OtherSide | None:
    """Return the rival's side of a duel, or None if no option speaks of one."""
    if my_secret is None and against is None and not opens and not last_reply:
        return None
    if my_secret is None:
        raise click.UsageError("A duel needs --my-secret, the word that you hid")
    if against is None:
        raise click.UsageError("A duel needs --against, with their guesses")
    return elsewhere.OtherSide(my_secret, elsewhere.split(against), opens, last_reply)


def _print_review(review: Review, *, as_json: bool, lists_likely: bool) -> None:
    """Work out a round's review, and print it as JSON or as lines of text."""
    if as_json:
        for _result in chain(review.explain_turns(never), review.explain_contest(never)):
            pass  # `review` keeps each result, and the JSON needs them all
        list(review.rank_rows(never))
        list(review.estimate_crowd(never))
        output.print_json(_review_json(review))
    else:
        for line in review_lines(review, stop=never, lists_likely=lists_likely):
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
        **_duel_json(review),
        **_crowd_json(review.crowd),
    }


def _crowd_json(crowd: CrowdScores | None) -> output.JsonObject:
    if crowd is None:
        return {}
    rounded = CrowdScores(tuple(round(share, 6) for share in crowd.shares))
    return {"crowd": {"mean": round(rounded.mean, 6), "shares": list(rounded.shares)}}


def _duel_json(review: Review) -> output.JsonObject:
    """Return what only a duel's review has: the player's own secret, and the rival's guesses."""
    if review.duel is None or review.own_secret is None:
        return {}
    [board] = review.duel.rival.boards
    rules = board.rules
    my_secret = {
        "word": rules.written(review.own_secret.secret),
        "expected": round(review.own_secret.expected, 2),
        "usual": round(review.own_secret.usual, 2),
        "text": review.about_own_secret,
    }
    against = [
        {
            "guess": rules.written(clue.guess),
            "feedback": format_replies(rules, [clue.reply]),
            "after": len(board.rewound(row + 1).likely),
        }
        for row, clue in enumerate(board.clues)
    ]
    return {"drawn": review.record.drawn, "my_secret": my_secret, "against": against}


def _turn_json(review: Review, row: int) -> output.JsonObject:
    """Return the review of the guess at index `row` as JSON."""
    rules = review.round.rules
    turn = review.turns[row]
    judgement = turn.judgement
    # A board that was solved earlier has no clue in this row.
    replies = [board.clues[row].reply if row < len(board.clues) else None for board in turn.boards]
    odds = islice(judgement.board.odds, MOST_LIKELY_WORDS)
    likely = [{"word": rules.written(word), "chance": round(chance, 8)} for word, chance in odds]
    alternatives = leading(review.alternatives(row), _MOST_ALTERNATIVES, kept=[turn.played.guess])
    return {
        "guess": rules.written(turn.played.guess),
        "feedback": format_replies(rules, replies),
        "before": turn.before,
        "after": turn.after,
        "cost": _round_for_json(turn.cost),
        "saved": _round_for_json(turn.saved),
        "grade": judgement.grade,
        "skill": turn.skill,
        "luck": turn.luck,
        "risk": turn.played.risk,
        "best": rules.written(turn.best.guess),
        "best_risk": turn.best.risk,
        "alternatives": [_alternative_json(alternative) for alternative in alternatives],
        "lesson": judgement.lesson,
        "forced": judgement.forced,
        "text": review.explained_turns[row].text,
        "board": judgement.board_number,
        "likely": likely,
        **_race_json(judgement.race),
    }


def _alternative_json(alternative: Alternative) -> output.JsonObject:
    judgement = alternative.judgement
    return {
        "guess": judgement.rules.written(alternative.guess),
        "cost": _round_for_json(alternative.cost),
        **_race_json(judgement.race),
    }


def _race_json(race: RaceJudgement | None) -> output.JsonObject:
    if race is None:
        return {}
    return {"win_chance": race.win_chance, "win_cost": round(race.win_cost, 4)}


def _round_for_json(guesses: float) -> float:
    """Round a number of guesses to four decimal places, and drop the ".0" from a whole number."""
    return output.int_if_whole(round(guesses, 4))
