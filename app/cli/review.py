"""`review`: a finished game from anywhere, given only its guesses."""

from contextlib import nullcontext
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import names_a_list
from app.cli.files import local_player
from app.plain.reviewing import review_lines
from app.session import elsewhere
from app.session.clues import format_replies
from app.session.player import Player
from app.session.review import Review
from app.session.work import never
from core import Game, Vocabulary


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
            list(review.judge_turns(never))
            output.print_json(_as_dict(review))
        else:
            for line in review_lines(review, never):
                click.echo(line)
    if news:
        click.echo(news, err=True)


def _as_dict(review: Review) -> dict[str, Any]:
    round, turns, written = review.round, [], review.round.rules.written
    for row, (judgement, luck, before, after) in enumerate(review.turns):
        replies = [b.clues[row].reply if row < len(b.clues) else None for b in round.boards]
        turns.append(
            {
                "guess": written(judgement.played.guess),
                "feedback": format_replies(round.rules, replies),
                "before": before,
                "after": after,
                "skill": judgement.skill,
                "luck": luck,
                "risk": judgement.played.risk,
                "best": written(judgement.best.guess),
                "best_risk": judgement.best.risk,
                "lesson": judgement.lesson,
                "forced": judgement.forced,
                "text": judgement.text,
            }
        )
    skill, mean_luck = review.scores or (None, None)
    result = {"secret": written(",".join(round.secrets)), "won": review.record.won}
    return result | {"skill": skill, "luck": mean_luck, "summary": review.ending[1], "turns": turns}
