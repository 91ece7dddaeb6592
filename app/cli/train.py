"""`train`: puzzles."""

import click

from app.cli import options
from app.cli.line_mode import run_line_mode
from app.cli.play import run_full_screen
from app.session.coach.training import HABITS, KINDS, Trainer
from app.session.player import Player
from core import Game
from core.games.catalog import DEFAULT_GAME


@click.command()
@click.argument("game", type=options.EnumChoice(Game), default=DEFAULT_GAME.value)
@options.plain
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
    """Solve puzzles near your level, or drill your own mistakes and openings."""
    player = Player.local(seed)
    trainer = Trainer(player, Game(game), kind, language=language, hard=hard, habit=habit or "")
    if plain:
        run_line_mode(trainer)
    else:
        run_full_screen(player, trainer)
