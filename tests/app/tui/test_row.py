"""The row being typed: its cursor, blanks, held pegs, and a guess that was played before."""

import pytest

from tests.app.driver import playing
from tests.app.tui import keys


def typed_row(player):
    """Return the row that is being typed, with `_` for each blank."""
    return player.app.screen.draft.row.text.replace(" ", "_")


@pytest.mark.parametrize(
    ("game", "presses", "row"),
    [
        ("mastermind", [*"ypg", "left", "left", "b"], "YBG_"),
        ("mastermind", ["y", "right", *"pg"], "Y_PG"),
        ("mastermind", ["y", "right", *"pgr"], "YRPG"),
        ("wordle", ["c", keys.SKIP_PLACE, *"ane"], "c_ane"),
        ("wordle", [*"crane", "left", "backspace"], "cran_"),
        ("wordle", [*"crane", "left", "left", "backspace", "backspace"], "cr__e"),
        ("wordle", [*"cranes"], "crane"),
        ("jotto", ["right"] * 6 + ["e"], "____e"),
    ],
)
async def test_typing_goes_where_the_cursor_is(game, presses, row):
    async with playing(game) as player:
        await player.press(*presses)
        assert typed_row(player) == row


async def test_home_end_and_a_click_choose_a_place():
    async with playing("wordle", "moist") as player:
        await player.type("crane")
        await player.press("home", "b", "end", "d")
        assert typed_row(player) == "brand"

        await player.click_tile("R", in_row="B R A N D")
        await player.enter("l")
        assert player.record.guesses == ("bland",)


async def test_a_row_with_a_blank_is_not_played():
    async with playing("wordle", "moist") as player:
        await player.press("c", keys.SKIP_PLACE, *"ane", "enter")
        assert "Not enough letters" in player.text
        await player.enter("r")
        assert player.record.guesses == ("crane",)


async def test_a_held_peg_stays_until_it_is_typed_over_or_let_go():
    async with playing("mastermind", "BPRR") as player:
        await player.enter("royg")
        await player.press("right", keys.HOLD_PEG)
        assert typed_row(player) == "_O__"

        await player.enter("bbb", "ppp")
        assert player.record.guesses == ("ROYG", "BOBB", "POPP")

        await player.press("right")
        await player.enter("gggg")
        assert player.record.guesses[-1] == "GGGG"
        assert typed_row(player) == "____"

        await player.press(keys.HOLD_PEG, "left", keys.HOLD_PEG)
        assert typed_row(player) == "____"


async def test_a_click_on_the_last_guess_holds_its_peg():
    async with playing("mastermind", "BPRR") as player:
        await player.enter("royg")
        await player.click_tile("Y", in_row="R O Y G ○")
        await player.enter("bbb")
        assert player.record.guesses[-1] == "BBYB"
        assert typed_row(player) == "__Y_"


async def test_colours_are_pencilled_out_and_in():
    async with playing("mastermind", "BPRR") as player:
        await player.enter("royg")
        await player.press(keys.MARK_COLOURS, *"orr", keys.MARK_COLOURS)
        await player.enter("bbbb")
        assert player.record.notes == ("R", "O")
        assert player.record.guesses == ("ROYG", "BBBB")


@pytest.mark.parametrize(
    ("game", "secret", "guess"),
    [("wordle", "crane", "moist"), ("mastermind", "BPRR", "royg"), ("jotto", "hello", "world")],
)
async def test_a_repeated_guess_is_refused_once(game, secret, guess):
    async with playing(game, secret) as player:
        await player.enter(guess, guess)
        assert "You played that in row 1" in player.text
        assert player.app.screen.area.board_in_use.sheet.highlighted_rows == {0}
        assert len(player.record.guesses) == 1
        assert player.record.help == ()

        await player.press("enter")
        assert len(player.record.guesses) == 2


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_key_plays_an_unknown_word_and_a_second_enter_does_not(size):
    async with playing("wordle", "crane", size=size) as player:
        await player.enter("snarq", "")
        assert "* plays" in player.text
        assert player.record.guesses == ()

        await player.press(keys.GUESS_ANYWAY)
        assert player.record.guesses == ("snarq",)
        assert player.draft == ""
        assert "assisted" in player.text


async def test_a_long_refusal_still_says_that_the_key_counts_as_help():
    async with playing("wordle", "apfel", language="de") as player:
        await player.enter("qssxy")
        assert "* plays it as help" in player.text
        assert "ß is one letter here, not SS" in player.text


async def test_that_key_does_nothing_once_the_row_has_changed():
    async with playing("wordle", "crane") as player:
        await player.enter("snarq")
        await player.press("backspace", "l", keys.GUESS_ANYWAY)
        assert player.draft == "snarl"
        assert player.record.guesses == ()


@pytest.mark.usefixtures("short_lists")
async def test_the_computer_answers_a_word_that_was_played_anyway():
    async with playing("jotto", opponent="novice") as player:
        await player.enter("fjord", "aaaaa")
        guesses_before = len(player.record.rival.guesses)
        await player.press(keys.GUESS_ANYWAY)
        assert len(player.record.rival.guesses) == guesses_before + 1
