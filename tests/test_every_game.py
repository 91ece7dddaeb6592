"""What a new game must have, and that the rest of the program doesn't need to know its name."""

import re
from pathlib import Path

import pytest

from app.text.games import WORDINGS
from app.tui.remote import hall
from app.tui.remote.hall import Hall, VisitorsMenu
from app.tui.screens.menu import Menu
from app.tui.widgets.board.games import LOOKS
from core import Game
from core.games.setup import GAMES

ROOT = Path(__file__).parent.parent

FILES_THAT_NAME_A_GAME = {
    # The tables.
    "core/games/setup.py",
    "app/text/games.py",
    "app/tui/widgets/board/games.py",
    # What is about particular games, and stays as it is when another is added.
    "core/games/challenge.py",
    "core/history/newspaper.py",
    "app/bot/chatting.py",
    "app/cli/find.py",
}


@pytest.mark.parametrize("table", [GAMES, WORDINGS, LOOKS], ids=["rules", "wordings", "looks"])
def test_every_game_is_in_the_table(table):
    assert set(table) == set(Game)


@pytest.mark.parametrize("game", Game)
def test_a_games_letter_does_nothing_else_in_the_menu(game):
    bindings = [*Menu.BINDINGS, *VisitorsMenu.BINDINGS]
    keys = [key for binding in bindings for key in binding.key.split(",")]
    assert keys.count(LOOKS[game].letter) == 1


@pytest.mark.parametrize("game", Game)
def test_a_games_letter_does_nothing_else_in_the_hall(game):
    letter = LOOKS[game].letter
    actions = [binding.action for binding in Hall.BINDINGS if binding.key == letter]
    assert actions == [f"take({letter!r})"]
    _label, action = hall._CHOICES[letter]
    assert action == f"open('{game}')"


def test_only_a_few_files_name_a_game():
    a_games_name = re.compile("|".join(rf"\bGame\.{game.name}\b" for game in Game))
    sources = [*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")]
    naming = [path for path in sources if a_games_name.search(path.read_text(encoding="utf-8"))]
    assert {path.relative_to(ROOT).as_posix() for path in naming} == FILES_THAT_NAME_A_GAME
