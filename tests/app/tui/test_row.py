"""The row being typed: its cursor, blanks, held pegs, and a guess that was played before."""

import pytest

from tests.app.driver import playing


def row(player):
    return player.app.screen.draft.row.text.replace(" ", "_")


@pytest.mark.parametrize(
    ("game", "keys", "shown"),
    [
        ("mastermind", "ypg←←b", "YBG_"),
        ("mastermind", "y→pg", "Y_PG"),
        ("mastermind", "y→pgr", "YRPG"),
        ("wordle", "c ane", "c_ane"),
        ("wordle", "crane←⌫", "cran_"),
        ("wordle", "crane←←⌫⌫", "cr__e"),
        ("wordle", "cranes", "crane"),
        ("jotto", "→→→→→→e", "____e"),
    ],
)
async def test_typing_goes_where_the_cursor_is(game, keys, shown):
    async with playing(game) as player:
        await player.type(keys)
        assert row(player) == shown


async def test_home_end_and_a_click_choose_a_place():
    async with playing("wordle", "moist") as player:
        await player.type("crane")
        await player.pilot.press("home", "b", "end", "d")
        assert row(player) == "brand"
        y = next(y for y, line in enumerate(player.text.splitlines()) if "B R A N D" in line)
        await player.pilot.click(offset=(player.lines[y].index("R"), y))
        await player.type("l⏎")
        assert player.record.guesses == ("bland",)


async def test_a_row_with_a_blank_is_not_played():
    async with playing("wordle", "moist") as player:
        await player.type("c ane⏎")
        assert "Not enough letters" in player.text
        await player.type("r⏎")
        assert player.record.guesses == ("crane",)


async def test_a_held_peg_stays_until_it_is_typed_over_or_let_go():
    async with playing("mastermind", "BPRR") as player:
        await player.type("royg⏎→ ")
        assert row(player) == "_O__"
        await player.type("bbb⏎ppp⏎")
        assert player.record.guesses == ("ROYG", "BOBB", "POPP")
        await player.type("→gggg⏎")
        assert (player.record.guesses[-1], row(player)) == ("GGGG", "____")
        await player.type(" ← ")
        assert row(player) == "____"


async def test_a_click_on_the_last_guess_holds_its_peg():
    async with playing("mastermind", "BPRR") as player:
        await player.type("royg⏎")
        y = next(y for y, line in enumerate(player.text.splitlines()) if "R O Y G ○" in line)
        await player.pilot.click(offset=(player.lines[y].index("Y"), y))
        await player.type("bbb⏎")
        assert (player.record.guesses[-1], row(player)) == ("BBYB", "__Y_")


async def test_colours_are_pencilled_out_and_in():
    async with playing("mastermind", "BPRR") as player:
        await player.type("royg⏎;orr;bbbb⏎")
        assert (player.record.notes, player.record.guesses) == (("R", "O"), ("ROYG", "BBBB"))


@pytest.mark.parametrize(
    ("game", "secret", "guess"),
    [("wordle", "crane", "moist"), ("mastermind", "BPRR", "royg"), ("jotto", "hello", "world")],
)
async def test_a_repeated_guess_is_refused_once(game, secret, guess):
    async with playing(game, secret) as player:
        await player.type(f"{guess}⏎{guess}⏎")
        assert "You played that in row 1" in player.text
        assert player.app.screen.table.board_in_use.sheet.lit == {0}
        assert (len(player.record.guesses), player.record.help) == (1, ())
        await player.type("⏎")
        assert len(player.record.guesses) == 2
