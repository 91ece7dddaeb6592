"""Training on the full screen."""

import pytest

from app.session.coach.training import Trainer
from core import Game, Setup
from tests.app.driver import playing, spaced
from tests.app.puzzles import right_answer
from tests.histories import played, someone


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
async def test_training_from_the_menu(size):
    async with playing(size=size) as player:
        await player.press("t")
        first = player.app.screen.puzzle
        await player.press(".")  # a hint
        await player.enter(right_answer(first))
        assert "Right" in player.text

        await player.press("down", "#")  # a step of the coach's line, and then the rating
        assert "Your rating" in player.text
        await player.press("enter")
        assert player.app.screen.puzzle not in (None, first)

        await player.press("right", "enter")  # on to the next game, and yes to leaving the sitting
        await player.press(" ", "r", "enter")  # mark red
        assert player.app.screen.puzzle.notes.outside == "R"

        await player.press("tab", "down", "enter")  # the player's own mistakes are second
        assert "There are no" in player.text


async def test_arrows_move_in_a_typed_answer():
    async with playing() as player:
        await player.press("t")
        training = player.app.screen
        await player.press(*"crx", "left", "a")
        assert player.app.screen is training
        assert training.typing.guess == "cra"


async def test_a_sitting_under_way_is_left_only_after_a_question():
    async with playing() as player:
        await player.press("t")
        training = player.app.screen
        await player.press("!")  # give a puzzle up, so that the sitting has a score
        for key in ("left", "right", "*"):
            await player.press(key)
            assert "Begin another sitting?" in player.text, key
            await player.press("escape")
            assert player.app.screen is training


async def test_help_in_training_has_its_own_keys():
    async with playing() as player:
        await player.press("t", "?")
        assert "another kind of puzzle" in player.text
        assert "clear the board" not in player.text


async def test_one_key_on_a_habit_trains_it():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "stale"]))
    async with playing() as player:
        await player.press("i")
        await player.press("t")
        assert player.app.screen.trainer.habit == "repeat"
        assert "repeating a guess" in player.text


async def test_kinds_are_chosen_from_a_list_and_passing_one_starts_nothing():
    async with playing() as player:
        await player.app.train(Trainer(player.app.player, Game.MASTERMIND))
        await player.settle()
        await player.press("!")
        training = player.app.screen
        await player.press("tab")
        assert "Three minutes against the clock" in player.text
        assert "1 due" in player.text  # the day's puzzle

        await player.press(*["down"] * 5, "escape")
        assert player.app.screen is training

        await player.press("tab", "up", "enter")
        assert "Begin another sitting?" in player.text
        await player.press("enter")
        assert player.app.screen.trainer.kind == "only"


async def test_the_only_word_stays_on_the_board_once_it_is_named():
    async with playing() as player:
        await player.app.train(Trainer(player.app.player, Game.WORDLE, "only"))
        await player.settle()
        word = right_answer(player.app.screen.puzzle)
        await player.enter(word)
        assert spaced(word) in player.text


async def test_a_sitting_ends_with_its_misses_to_revisit():
    async with playing() as player:
        await player.app.train(Trainer(player.app.player, Game.MASTERMIND, "daily"))
        await player.settle()
        await player.press("!")
        missed = player.app.screen.puzzle
        await player.press("enter")
        assert "To revisit" in player.text

        await player.press("r")
        assert player.app.screen.puzzle.drill == missed.drill
        assert "misses again" in player.text
