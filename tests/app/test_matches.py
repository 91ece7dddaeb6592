"""Mastermind both ways."""

from random import Random

import pytest

from app.storage import exchange
from app.storage.history import History
from core import Board, Mastermind, Setup
from core.duel import LEVELS
from core.match import matches
from core.solver import opponent_move
from tests.app.command import run
from tests.app.player import playing
from tests.histories import dealer

MATCH = Setup("mastermind", opponent="strong", games=2)


async def test_i_make_the_code_is_in_masterminds_own_set_up():
    async with playing("mastermind") as player:
        await player.type("/→⏎royg⏎")
        await player.type("⏎" * 2)
        assert "The computer plays" in player.text


async def test_a_match_alternates_and_the_fewest_guesses_win():
    async with playing("mastermind", opponent="strong", games=2) as player:
        theirs = 0
        for game in (1, 2):
            assert f"game {game} of 2 · your code" in player.text
            await player.type("pbgy⏎")
            theirs += len(player.record.rival.guesses)
            assert "Enter for your turn" in player.text
            await player.type(f"⏎{player.record.secrets[0]}⏎")
            await player.type("⏎" * (game == 1))
        assert f"You win the match, 2 guesses to {theirs}!" in player.text
    records = History().finished()
    assert [match.points for match in matches(records)] == [(2, theirs)]
    assert exchange.from_json(exchange.to_json(records).encode()).records == records


def test_a_match_goes_on_after_quitting_between_games():
    first = dealer().draw(MATCH)
    first.choose("RRRR")
    first.give_up()
    second = dealer().resume(MATCH.game)
    assert (second.number, second.match.points[0]) == (2, 9)  # an unbroken code costs a try more


def test_thinking_that_starts_too_late_finds_nothing_to_do():
    play = dealer().draw(MATCH)
    play.choose("RRRR")
    late = play.ponder(bool)
    play.let_computer_play()
    assert list(late) == []


def test_a_match_in_the_line_mode():
    options = "--opponent", "expert", "--games", 1, "--secret", "ROYG"
    said = run("play", "mastermind", "--plain", *options, input="bbpg\nroyg\n").stdout
    assert "You win the match, 1 guess" in said


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_breaks_a_code_without_repeating_itself(level):
    board, rng = Board(rules := Mastermind()), Random(1)
    while not board.solved:
        guess = opponent_move(board, level, rng).guess
        assert guess not in board.guesses
        board = board.with_clue(guess, rules.score(guess, "PBBY"))
