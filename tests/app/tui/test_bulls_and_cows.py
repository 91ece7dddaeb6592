"""Mastermind in digits, on the full screen."""

from app.storage.history import History
from core import Setup
from core.games.bulls_and_cows import BULLS_AND_COWS
from tests.app.driver import assisting, playing, spaced
from tests.app.tui import keys
from tests.histories import played

CLASSIC = Setup("mastermind", **BULLS_AND_COWS)


async def test_the_preset_deals_digits_and_another_goes_back_to_colours():
    async with playing("mastermind") as player:
        await player.start_round(preset="bulls-and-cows")
        assert player.record.setup == CLASSIC
        assert "Bulls and Cows" in player.text

        await player.start_round(preset="standard")
        assert player.record.setup == Setup("mastermind")


async def test_the_palette_starts_a_round():
    async with playing() as player:
        await player.press(keys.PALETTE)
        await player.type("bulls")
        await player.press("enter")
        assert player.record.setup == CLASSIC


async def test_a_reply_is_spelled_out_where_there_is_room():
    async with playing("mastermind", "4271", **BULLS_AND_COWS) as player:
        await player.enter("1234")
        assert f"{spaced('1234')} 1B 2C" in player.text

        await player.resize(120, 40)
        assert f"{spaced('1234')} 1 bull 2 cows" in player.text


async def test_digits_are_held_and_marked():
    async with playing("mastermind", "4271", **BULLS_AND_COWS) as player:
        await player.press(keys.HOLD_PEG)
        assert "Place a digit first" in player.text

        await player.enter("0234")
        await player.press(keys.HOLD_PEG)
        assert player.draft == "0"

        await player.press(keys.MARK_COLOURS, "0", "7", "7")
        assert "a digit's key" in player.text
        assert player.record.notes.outside == "0"
        assert player.record.notes.inside == "7"


async def test_a_letter_is_not_taken_for_a_digit():
    async with playing("mastermind", "4271", **BULLS_AND_COWS) as player:
        await player.type("o")
        assert "'O' isn't a digit from 0 to 9" in player.text
        assert player.draft == ""


async def test_the_help_explains_the_game_that_is_being_played():
    async with playing("mastermind", "4271", **BULLS_AND_COWS) as player:
        await player.press(keys.HELP)
        assert "Break a code of digits" in player.text


async def test_the_assistant_takes_digits_and_then_their_bulls_and_cows():
    async with assisting("mastermind", **BULLS_AND_COWS) as player:
        await player.type("0123")
        assert "for the bulls and then the cows" in player.text

        await player.enter("11")
        assert "720 codes left" in player.text


async def test_a_game_played_on_paper_is_reviewed():
    async with playing() as player:
        await player.press(keys.REVIEW)
        await player.type("1122 1345 1634")
        await player.choose(game="mastermind", digits=True)
        await player.press("enter")
        assert f"{spaced('1345')} 1B 2C" in player.text


async def test_past_rounds_are_listed_and_searched_in_digits():
    History().merge(played(CLASSIC, secret, [secret]) for secret in ("0971", "4568"))
    async with playing("mastermind", **BULLS_AND_COWS) as player:
        await player.press(keys.STATISTICS)
        assert "4568" in player.text

        await player.press("/", *"097")
        rounds = player.app.screen.query_one("PastRounds")
        assert rounds.row_count() == 1
        assert rounds.selected.secrets == ("0971",)
