"""Mastermind both ways."""

from dataclasses import replace
from random import Random

import pytest

from app.session.history.statistics import Statistics, record_against
from app.session.play.moves import Wait
from app.storage.history import History
from core import Board, Mastermind, Setup
from core.games.duel import LEVELS
from core.history.match import matches
from core.solver import opponent_move
from tests.app.command import run
from tests.app.driver import playing
from tests.histories import dealer, exported, someone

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
        await player.type(" ")
        assert player.app.clipboard.endswith(f"After 2 games: my 2 guesses to Strong's {theirs}")
    records = History().finished()
    assert [match.points for match in matches(records)] == [(2, theirs)]
    assert exported(records) == records


def test_a_match_goes_on_after_quitting_between_games():
    first = dealer(seed=1).draw(MATCH)
    first.choose("RRRR")
    first.give_up()
    second = dealer(seed=1).resume(MATCH.game)
    assert (second.record.place.number, second.view.match.points[0]) == (
        2,
        9,
    )  # an unbroken code costs a try more


def test_a_match_waits_between_its_games_while_other_rounds_are_played():
    first = dealer(seed=1).draw(MATCH)
    first.choose("RRRR")
    first.give_up()
    assert dealer(seed=1).in_progress(MATCH.game)
    dealer(seed=1).draw(MATCH.solo).give_up()
    assert dealer(seed=1).resume(MATCH.game).record.place == (first.record.place.match, 2)


def test_a_game_is_won_by_fewer_guesses_and_only_a_whole_match_counts():
    play = dealer(seed=1).draw(replace(MATCH, tries=12))
    for slow in (True, False):
        play.choose("ROYG")
        play.submit(Wait())
        [code] = play.record.secrets
        for _ in range(11 * slow):
            play.guess("RRRR" if code != "RRRR" else "OOOO")
        play.guess(code)
        assert (play.record.solved, play.record.won) == (True, not slow)
        play = dealer(seed=1).again(play)

    def record():
        return record_against(Statistics(someone()).reports()[MATCH.game])[MATCH.opponent]

    assert sum(record()) == 1
    someone().delete(History().finished()[0])
    assert sum(record()) == 0


def test_thinking_that_starts_too_late_finds_nothing_to_do():
    play = dealer(seed=1).draw(MATCH)
    play.paced = True
    play.choose("RRRR")
    late = play.pondering
    play.submit(Wait())
    assert late(bool) == []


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
