"""Every variant gets hints, a review, resuming, sharing and statistics of its own."""

import pytest

from core import Challenge, Setup
from tests.app.command import run_json
from tests.app.driver import playing
from tests.app.tui import keys

VARIANTS = {
    "four letters": {"game": "wordle", "length": 4},
    "eleven letters on four boards": {"game": "wordle", "length": 11, "boards": 4},
    "eight boards": {"game": "wordle", "boards": 8},
    "Wordle's adversary": {"game": "wordle", "adversary": True},
    "ten colours": {"game": "mastermind", "pegs": 3, "colors": 10, "repeats": False},
    "digits": {"game": "mastermind", "pegs": 3, "colors": 10, "digits": True},
    "Mastermind's adversary": {"game": "mastermind", "adversary": True},
    "anagram wins": {"game": "jotto", "length": 4, "anagram_wins": True},
}


async def guess_a_candidate(player):
    board = player.app.screen.view.round.unsolved[0]
    await player.enter(board.candidates[0])


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.usefixtures("short_lists")
async def test_a_variant_from_start_to_finish(options):
    async with playing(**options) as player:
        await guess_a_candidate(player)
        await guess_a_candidate(player)
        unfinished = player.record

    async with playing(options["game"]) as player:
        assert player.record == unfinished
        await player.press(keys.HINT, keys.HINT, keys.HINT)
        assert "to go" in player.text

        while not player.record.over:
            await guess_a_candidate(player)
        finished = player.record

        await player.press(keys.SHARE)
        challenge = Challenge.from_code(player.app.clipboard)
        assert challenge.setup == finished.setup
        assert challenge.secrets == finished.secrets

        await player.press(keys.BACK, keys.REVIEW)
        assert "· luck" in player.text

    [stats] = run_json("stats")["stats"]
    assert stats["variant"] == ", ".join(Setup(**options).traits)


async def test_an_impossible_setup_is_refused_until_a_preset_mends_it():
    async with playing("mastermind") as player:
        await player.start_round(preset="super", colors=4, repeats=False)
        assert "4 colours can't fill 5 pegs without repeats" in player.text

        await player.choose(repeats=True, preset="super")
        await player.press("enter")
        assert player.record.setup == Setup("mastermind", pegs=5, colors=8, tries=12)


async def test_the_longest_challenge_code_can_be_entered():
    challenge = Challenge(Setup("wordle", length=11, boards=4), ("information",) * 4)
    async with playing() as player:
        await player.press(keys.CHALLENGE)
        await player.enter(challenge.code)
        assert player.record.secrets == challenge.secrets
