"""The keyboard of several boards: its split keys, and turning to one board."""

import pytest

from tests.app.driver import assisting, playing
from tests.app.tui import keys

pytestmark = pytest.mark.usefixtures("short_lists")

FOUR_SECRETS = "story,crane,moist,plumb"
EIGHT_SECRETS = f"{FOUR_SECRETS},fjord,fuzzy,brace,crank"
LETTERS = "SLATEQ"


@pytest.fixture
def without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")


def key_styles(player):
    return {letter: player.styles_of(letter)[-1] for letter in LETTERS}


def keyboard_text(player):
    keyboard = player.app.screen.query_one("Keyboard")
    return "\n".join("".join(span.text for span in line) for line in keyboard.lines)


# Turning to a board


@pytest.mark.parametrize("secrets", ["moist,story", "moist,story,crane,plumb"])
async def test_a_board_has_the_keys_that_it_would_have_alone(secrets):
    async with playing("wordle", "story") as player:
        await player.enter("slate")
        keys_alone = key_styles(player)

    async with playing("wordle", secrets, boards=secrets.count(",") + 1) as player:
        await player.enter("slate")
        assert key_styles(player) != keys_alone
        await player.press("2")
        assert key_styles(player) == keys_alone
        assert "▸2" in player.text
        assert not player.record.help


async def test_stepping_skips_solved_boards_and_comes_back_to_all():
    async with playing("wordle", FOUR_SECRETS, boards=4) as player:
        await player.enter("crane")
        await player.press(keys.NEXT_BOARD, keys.NEXT_BOARD)
        assert "Turned to board 3" in player.text
        await player.press(keys.NEXT_BOARD, keys.NEXT_BOARD)
        assert "▸" not in player.text
        await player.press(keys.PREVIOUS_BOARD)
        assert "Turned to board 4" in player.text
        await player.press("2")
        assert "Board 2 is solved" in player.text


@pytest.mark.parametrize("way_back", [keys.BACK, keys.ALL_BOARDS, "3"])
async def test_going_back_to_all_boards_keeps_what_was_typed(way_back):
    async with playing("wordle", FOUR_SECRETS, boards=4) as player:
        await player.type("sl3a")
        assert "esc All boards" in player.text
        await player.press(way_back)
        assert "esc Menu" in player.text
        assert player.draft == "sla"


async def test_a_board_stays_turned_to_until_it_is_solved():
    async with playing("wordle", FOUR_SECRETS, boards=4) as player:
        await player.press("3")
        await player.enter("crane")
        assert "Turned to board 3" in player.text
        await player.enter("moist")
        assert "▸" not in player.text


async def test_a_click_turns_to_a_board_and_back():
    async with playing("wordle", FOUR_SECRETS, boards=4) as player:
        await player.enter("slate")
        await player.click_tile("L", in_row="S L A T E")
        assert "Turned to board 1" in player.text
        await player.click("#4")
        assert "Turned to board 4" in player.text
        await player.click("▸4")
        assert "▸" not in player.text


async def test_a_hidden_board_comes_into_view_when_turned_to():
    async with playing("wordle", EIGHT_SECRETS, boards=8, size=(40, 16)) as player:
        await player.enter("slate")
        assert "#8" not in player.text
        await player.press("8")
        assert "▸8" in player.text


async def test_one_board_has_nothing_to_turn_to():
    async with playing("wordle", "story") as player:
        await player.press(keys.NEXT_BOARD, "1")
        assert "Turned" not in player.text
        assert "<> Board" not in player.text


@pytest.mark.usefixtures("without_colour")
async def test_the_assistant_tells_a_boards_number_from_feedback():
    async with assisting(boards=2) as player:
        await player.enter("slate20010", "00202")
        assert "▸" not in player.text
        await player.press("2")
        assert "turned to board 2" in player.text
        assert "[A]" in keyboard_text(player)
        assert "S" not in keyboard_text(player)
        await player.press(keys.BACK)
        assert "S" in keyboard_text(player)


# Split keys


@pytest.mark.usefixtures("without_colour")
async def test_a_key_has_a_sign_for_each_unsolved_board():
    async with playing("wordle", FOUR_SECRETS, boards=4) as player:
        await player.enter("slate")
        assert "●·S○·" in keyboard_text(player)
        await player.enter("crane")
        assert "●_S○·" in keyboard_text(player)
        assert "E" not in keyboard_text(player)


async def test_a_strip_has_the_boards_colours_in_order():
    async with playing("wordle", "story,moist", boards=2) as player:
        await player.enter("slate")
        lines = player.app.screen.area.keyboard.lines
        strip = [span.ink for line in lines for span in line if span.target == "s"][1:]
        assert strip == ["exact:edge", "key:edge", "misplaced:edge"]


@pytest.mark.usefixtures("without_colour")
async def test_eight_boards_split_their_keys_only_where_there_is_room():
    async with playing("wordle", EIGHT_SECRETS, boards=8) as player:
        await player.enter("slate")
        assert "+S" in keyboard_text(player)
        await player.resize(120, 40)
        assert "●·○·S····" in keyboard_text(player)


@pytest.mark.usefixtures("without_colour")
async def test_the_last_board_has_the_keys_to_itself():
    async with playing("wordle", "story,crane", boards=2) as player:
        await player.enter("slate", "crane")
        assert "[S]" in keyboard_text(player)


@pytest.mark.usefixtures("without_colour")
async def test_signs_do_not_widen_a_narrow_outlined_tile():
    async with playing("wordle", FOUR_SECRETS, boards=4, size=(120, 40)) as player:
        await player.enter("slate")
        assert "[S] │l│ │a│ (T) │e│" in player.text
