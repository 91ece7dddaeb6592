"""Drills, ratings and replayed mistakes."""

from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.coach.training import Trainer
from app.storage.history import History
from core import Game, GameError, Setup
from tests.app.command import run, run_json
from tests.app.player import playing
from tests.histories import played, someone


def attempt(trainer, puzzle, guess):
    [result] = trainer.attempt(puzzle, guess)(bool)
    return result


@pytest.mark.parametrize("kind", ["trap", "split", "only"])
@pytest.mark.parametrize("game", Game)
def test_a_drills_answer_is_right_and_a_repeat_is_wrong(game, kind):
    trainer = Trainer(someone(seed=1), game, kind)
    [puzzle] = trainer.deal(bool)
    assert attempt(trainer, puzzle, puzzle.source.answer).change > 0
    again = attempt(trainer, puzzle, puzzle.board.guesses[0])
    assert (again.solved, again.change, History().everything()) == (False, 0, [])


def test_any_guess_that_escapes_the_trap_is_accepted():
    trainer, rng = Trainer(someone(seed=2), Game.WORDLE, "trap"), Random(0)
    puzzle = next(p for _ in range(20) for p in trainer.deal(bool) if p.situation.tries == 2)
    rules, left = puzzle.board.rules, puzzle.board.candidates
    safe = [w for w in rules.lexicon.secrets if len(rules.groups(w, left)) == len(left)]
    for guess in safe[:5] + rng.sample(rules.lexicon.secrets, 5):
        assert attempt(trainer, puzzle, guess).solved == (guess in safe)


def test_ratings_order_players_as_their_strength_does(tmp_path):
    def rating(strength):
        player = someone(History(tmp_path / f"{strength}.sqlite3"), seed=3)
        trainer, rng = Trainer(player, Game.WORDLE), Random(3)
        for _ in range(24):
            [puzzle] = trainer.deal(bool)
            knows = rng.random() < 1 / (1 + 10 ** ((puzzle.source.rating - strength) / 400))
            attempt(trainer, puzzle, puzzle.source.answer if knows else puzzle.board.guesses[0])
        return trainer.rating.points

    assert rating(600) < rating(1100) < rating(1600)


def test_a_mistake_comes_back_until_it_is_played_well():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "stale"]))
    list(analyse(someone(), bool))
    trainer = Trainer(someone(), Game.WORDLE, "mistakes")
    for guess, solved in (("fuzzy", False), ("stale", True)):
        [puzzle] = trainer.deal(bool)
        assert attempt(trainer, puzzle, guess).solved == solved
    with pytest.raises(GameError, match="no mistakes"):
        list(Trainer(someone(), Game.WORDLE, "mistakes").deal(bool))


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
async def test_training_from_the_menu(size):
    async with playing(size=size) as player:
        await player.type("t")
        first = player.app.screen.puzzle
        await player.type(f"{first.source.answer}⏎")
        assert "Right" in player.text
        await player.type("⏎")
        assert player.app.screen.puzzle not in (None, first)
        await player.type("→⇥⇥⇥⇥")
        assert "There are no" in player.text


def test_training_in_the_line_mode_follows_its_seed(monkeypatch, tmp_path):
    said = []
    for home in "ab":
        monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / home))
        said.append(run("train", "--plain", "--seed", 1, input="fuzzy\nxx\n!quit\n").stdout)
    assert said[0] == said[1]
    assert "Not quite. FUZZY spent two places on U and Y" in said[0]
    assert run_json("stats") == {"stats": []}
