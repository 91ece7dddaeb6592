"""`train`: puzzles."""

import click

from app.cli import options
from app.cli.converse import converse
from app.cli.play import full_screen
from app.session.coach.training import HABITS, KINDS, Trainer
from app.session.player import Player
from core import Game


@click.command()
@click.argument("game", type=options.EnumChoice(Game), default="wordle")
@click.option("--plain", is_flag=True, help="Prompts and printed lines, not the full screen.")
@click.option("--seed", type=int, help="The same seed and rating make the same puzzles.")
@click.option("--kind", type=click.Choice(KINDS), default="mixed", show_default=True)
@click.option("--habit", type=click.Choice(HABITS), help="Positions in which this habit tempts.")
@click.option(
    "--hard-mode/--normal-mode",
    "hard",
    default=None,
    help="By default, the one that you mostly play.",
)
@options.language
def train(
    game: str,
    plain: bool,
    seed: int | None,
    kind: str,
    habit: str | None,
    hard: bool | None,
    language: str | None,
) -> None:
    """Solve puzzles near your level, or replay your own mistakes."""
    player = Player.local(seed)
    trainer = Trainer(player, Game(game), kind, language, hard, habit or "")
    if not plain:
        full_screen(trainer.player, trainer)
    converse(trainer)
