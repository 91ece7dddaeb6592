"""The import's preview asks what a file leaves open, and stores nothing until it is told."""

from tests.app.driver import playing
from tests.app.excel import xlsx
from tests.app.files import held, puzzle
from tests.app.tui import keys

FIRST_PUZZLE = puzzle("2024-02-01")
NEXT_ANSWER = "right"
PREVIOUS_ANSWER = "left"


async def paste_into_the_form(player, text):
    async with player.in_one_burst():
        await player.press(keys.STATISTICS, keys.IMPORT)
        await player.paste(text)


async def test_doubtful_columns_are_confirmed_before_anything_is_stored():
    async with playing() as player:
        await paste_into_the_form(player, "Date,Ana\n2024-02-01,3\n2024-02-02,4")
        assert "Nothing shows that the figures in 'Ana'" in player.text
        assert "2024-02-02" in player.text

        await player.press("enter")
        assert "This would import 2 results" in player.text
        assert held() == {}

        await player.press("enter")
    assert held() == {FIRST_PUZZLE: "3/6", FIRST_PUZZLE + 1: "4/6"}


async def test_doubtful_sheets_are_confirmed_once_for_each_set_of_headings(tmp_path):
    file = tmp_path / "mine.xlsx"
    sheets = {
        "Old": [["Date", "Me"], ["2024-02-01", 3]],
        "New": [["Mine", "Date"], [4, "2024-02-02"]],
        "Like the old": [["Date", "Me"], ["2024-02-03", 5]],
    }
    file.write_bytes(xlsx(sheets))
    async with playing() as player:
        await paste_into_the_form(player, str(file))
        await player.press("enter")
        assert "Old: nothing shows" in player.text

        await player.press("enter")
        assert "New: nothing shows" in player.text

        await player.press("enter")
        assert "This would import 3 results" in player.text


async def test_a_role_that_was_sure_but_wrong_is_corrected():
    async with playing() as player:
        await paste_into_the_form(player, "Date,Score,Notes\n2024-02-01,3,[/x]\n2024-02-02,4,5")
        assert "This would import 2 results" in player.text
        assert "[/x]" in player.text

        await player.press(NEXT_ANSWER, "down", PREVIOUS_ANSWER)  # "Score" holds players
        assert "No column is taken for guesses or scores" in player.text
        await player.press("enter")
        assert held() == {}

        await player.press("up", NEXT_ANSWER, "down")
        await player.press(*[NEXT_ANSWER] * 4)  # "Notes" holds scores
        await player.press("enter")
    assert held() == {FIRST_PUZZLE + 1: "5/6"}


async def test_a_wide_table_follows_the_column_that_is_picked():
    names = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
    table = f"Date,{','.join(names)}\n2024-02-01,{'3,' * 9}X/6"
    async with playing() as player:
        await paste_into_the_form(player, table)
        assert "X/6" not in player.text
        await player.press("up", "up", PREVIOUS_ANSWER)  # round to the last column
        assert "X/6" in player.text


async def test_one_question_follows_another():
    table = "Date,Name,Word,Score\n01/02/2024,Ana,fiume,3\n01/02/2024,Ben,fiume,4"
    async with playing() as player:
        await paste_into_the_form(player, table)
        assert "It seems to be from another game" in player.text

        await player.press(NEXT_ANSWER)
        assert "day first" in player.text
        assert "This would import 1 result from Ana" in player.text

        await player.press("down", "down", NEXT_ANSWER)  # Ben's results instead
        await player.press("enter")
    assert held() == {FIRST_PUZZLE: "4/6"}


async def test_words_that_only_look_like_names_can_all_be_taken():
    async with playing() as player:
        await paste_into_the_form(player, "Date,Sky,Score\n2024-02-01,Grey,3\n2024-02-02,Blue,4")
        await player.press(NEXT_ANSWER)
        await player.press(NEXT_ANSWER)
        assert "all of these" in player.text
        await player.press("enter")
    assert held() == {FIRST_PUZZLE: "3/6", FIRST_PUZZLE + 1: "4/6"}
