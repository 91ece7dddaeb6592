"""What a new game must have, and that the rest of the program doesn't need to know its name."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from app.text.games import WORDINGS
from app.tui.remote.hall import Hall
from app.tui.remote.menu import VisitorsMenu
from app.tui.screens.menu import Menu
from app.tui.widgets.board.games import LOOKS
from app.words.library import Library
from core import Game, Mark, Setup
from core.games.catalog import GAMES
from core.solver.tables.scorer import scorer_for

ROOT = Path(__file__).parent.parent

FILES_THAT_NAME_A_GAME = {
    # The tables.
    "core/games/catalog.py",
    "app/text/games.py",
    "app/tui/widgets/board/games.py",
    # What is about particular games, and stays as it is when another is added.
    "core/games/challenge.py",
    "core/history/newspaper.py",
    "core/history/openings.py",
    "core/coach/crowd.py",
    "app/bot/chatting.py",
    "app/cli/find.py",
    "app/storage/outdated_reviews.py",
}


@pytest.mark.parametrize("table", [GAMES, WORDINGS, LOOKS], ids=["rules", "wordings", "looks"])
def test_every_game_is_in_the_table(table):
    assert set(table) == set(Game)


@pytest.fixture(params=Game)
def rules(request):
    return Library().rules(Setup(request.param))


@pytest.fixture
def words(rules):
    return Random(0).sample(list(rules.lexicon.secrets), 30)


def test_every_reply_is_read_back_and_can_be_shared(rules, words):
    replies = {rules.score(guess, secret) for guess in words for secret in words}
    assert replies <= set(rules.replies)
    for reply in replies:
        assert rules.parse_reply(rules.format_reply(reply)) == reply
        assert set(rules.squares(reply)) <= set(Mark)


def test_the_solvers_scorer_agrees_with_the_rules(rules, words):
    """If this fails, the game needs a scorer of its own in `_SCORERS`."""
    scorer = scorer_for(rules, words)
    everything = np.arange(len(words))
    table = scorer.table(everything, everything, lambda work: None)
    for column, guess in enumerate(words):
        codes = [scorer.code(rules.score(guess, secret)) for secret in words]
        assert scorer.replies(guess).tolist() == codes
        assert table[:, column].tolist() == codes


@pytest.mark.parametrize("game", Game)
def test_a_games_letter_does_nothing_else_in_the_menu(game):
    bindings = [*Menu.BINDINGS, *VisitorsMenu.BINDINGS]
    keys = [key for binding in bindings for key in binding.key.split(",")]
    assert keys.count(LOOKS[game].letter) == 1, f"the menu has these keys: {sorted(keys)}"


@pytest.mark.parametrize("game", Game)
def test_a_games_letter_does_nothing_else_in_the_hall(game):
    letter = LOOKS[game].letter
    actions = [binding.action for binding in Hall.BINDINGS if binding.key == letter]
    opening = f"open('{game}')"
    assert actions == [f"take({opening!r})"]


def test_only_a_few_files_name_a_game():
    a_games_name = re.compile("|".join(rf"\bGame\.{game.name}\b" for game in Game))
    sources = [*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")]
    naming = [path for path in sources if a_games_name.search(path.read_text(encoding="utf-8"))]
    assert {path.relative_to(ROOT).as_posix() for path in naming} == FILES_THAT_NAME_A_GAME
