"""Made-up group chats, for the tests and the picture of the league of friends."""

from io import BytesIO

from app.importing.imports import Import
from app.session.history.exports import Export
from app.session.history.league import Leagues
from core.history.newspaper import day_of


def group_chat(scores_by_name, first_puzzle=1000):
    """Return a chat's export. Each person has a character a day: a score, X, or - for no post."""
    lines = []
    for name, scores in scores_by_name.items():
        for puzzle, score in enumerate(scores, first_puzzle):
            if score != "-":
                lines.append(f"[{day_of(puzzle)}, 09:00:00] {name}: Wordle {puzzle:,} {score}/6\n")
    return "".join(lines)


def import_group(player, scores_by_name, first_puzzle=1000):
    """Import a chat with the friends' results. The player is the first who is named."""
    chat = BytesIO(group_chat(scores_by_name, first_puzzle).encode())
    own_name = next(iter(scores_by_name))
    return Import.read(player, chat).run([own_name], keep_friends=True)


def copy_history(source, target):
    exported = BytesIO(Export(source).json().encode())
    return Import.read(target, exported).run()


def friends_league(player, game=None):
    """Return the player's largest league, or their largest of one game."""
    leagues = Leagues(player)
    return leagues.league(leagues.largest_setup(game))
