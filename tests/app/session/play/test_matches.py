"""Mastermind matches, in which each side makes a code and breaks one."""

from dataclasses import replace
from random import Random

import pytest

from app.session.history.reports import record_against
from app.session.history.statistics import Statistics
from app.session.play.moves import Wait
from app.session.work import never
from app.storage.history import History
from core import Board, Mastermind, Setup
from core.games.duel import LEVELS
from core.history.match import matches
from core.solver import opponent_move
from tests.app.command import run
from tests.app.driver import playing
from tests.histories import dealer, exported, someone

MATCH = Setup("mastermind", opponent="strong", games=2)


def give_up_the_first_game():
    seat = dealer(seed=1).draw(MATCH)
    seat.choose("RRRR")
    seat.give_up()
    return seat.record


def break_the_code(seat, wasted_guesses):
    """Let the computer break our code, and then break its own after some wrong guesses."""
    seat.choose("ROYG")
    seat.submit(Wait())
    [code] = seat.record.secrets
    wrong_guess = "OOOO" if code == "RRRR" else "RRRR"
    for _ in range(wasted_guesses):
        seat.guess(wrong_guess)
    seat.guess(code)


def matches_counted():
    reports = Statistics(someone()).reports()[MATCH.game]
    results = record_against(reports)[MATCH.opponent]
    return results.won + results.drawn + results.lost


async def test_i_make_the_code_is_in_masterminds_own_set_up():
    async with playing("mastermind") as player:
        await player.press("/")  # the set-up, whose first row is the role
        await player.press("right", "enter")
        await player.enter("royg")
        await player.press("enter", "enter")
        assert "The computer plays" in player.text


async def win_a_game_at_once(player):
    """Play both halves of a game, and return how many guesses the computer took."""
    await player.enter("pbgy")
    computers_guesses = len(player.record.rival.guesses)
    assert "Enter for your turn" in player.text
    await player.press("enter")
    await player.enter(player.record.secrets[0])
    return computers_guesses


async def test_a_match_alternates_and_the_fewest_guesses_win():
    async with playing("mastermind", opponent="strong", games=2) as player:
        assert "game 1 of 2 · your code" in player.text
        theirs = await win_a_game_at_once(player)
        await player.press("enter")
        assert "game 2 of 2 · your code" in player.text
        theirs += await win_a_game_at_once(player)
        assert f"You win the match, 2 guesses to {theirs}!" in player.text

        await player.press(" ")  # share
        assert player.app.clipboard.endswith(f"After 2 games: my 2 guesses to Strong's {theirs}")

    records = History().finished()
    [match] = matches(records)
    assert match.points == (2, theirs)
    assert exported(records) == records


def test_a_match_goes_on_after_quitting_between_games():
    give_up_the_first_game()
    resumed = dealer(seed=1).resume(MATCH.game)
    assert resumed.record.place.number == 2
    assert resumed.view.match.points[0] == MATCH.tries + 1  # an unbroken code costs a try more


def test_a_match_waits_between_its_games_while_other_rounds_are_played():
    first_game = give_up_the_first_game()
    assert dealer(seed=1).in_progress(MATCH.game)

    dealer(seed=1).draw(MATCH.solo).give_up()
    resumed = dealer(seed=1).resume(MATCH.game)
    assert resumed.record.place.match == first_game.place.match
    assert resumed.record.place.number == 2


def test_a_game_is_won_by_fewer_guesses_and_only_a_whole_match_counts():
    slow = dealer(seed=1).draw(replace(MATCH, tries=12))
    break_the_code(slow, wasted_guesses=11)
    assert slow.record.solved
    assert not slow.record.won

    quick = dealer(seed=1).again(slow)
    break_the_code(quick, wasted_guesses=0)
    assert quick.record.solved
    assert quick.record.won

    assert matches_counted() == 1
    someone().delete(History().finished()[0])
    assert matches_counted() == 0


def test_thinking_that_starts_too_late_finds_nothing_to_do():
    seat = dealer(seed=1).draw(MATCH)
    seat.paced = True
    seat.choose("RRRR")
    late_thinking = seat.move_preparation
    seat.submit(Wait())
    assert late_thinking(never) == []


def test_a_match_in_the_line_mode():
    options = "--opponent", "expert", "--games", 1, "--secret", "ROYG"
    said = run("play", "mastermind", "--plain", *options, input="bbpg\nroyg\n").stdout
    assert "You win the match, 1 guess" in said


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_breaks_a_code_without_repeating_itself(level):
    rules = Mastermind()
    board = Board(rules)
    rng = Random(1)
    while not board.solved:
        guess = opponent_move(board, level, rng).guess
        assert guess not in board.guesses
        board = board.with_clue(guess, rules.score(guess, "PBBY"))
