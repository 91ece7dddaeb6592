"""The assistant, which takes the clues of a game that is played elsewhere."""

import re

import pytest

from app.session.coach.assistant import Assistant
from app.session.coach.hints import Hints
from app.storage.history import History
from app.tui.screens.assistant import AssistantScreen
from core import Refusal, Setup, Source
from tests.app.command import run, run_json
from tests.app.driver import assisting, playing
from tests.app.tui import keys
from tests.histories import someone

SHARE_TEXT = "Wordle 1,234 3/6\n\n⬛🟨⬛⬛⬛\n⬛🟨⬛🟨🟨\n🟩🟩🟩🟩🟩"
NEXT_DAYS_SHARE_TEXT = SHARE_TEXT.replace("1,234", "1,235")


def first_board(player):
    return player.app.screen.assistant.boards[0]


def never_stop():
    return False


# Entering clues


async def test_a_mistyped_clue_is_mended_and_the_game_is_logged():
    async with playing() as player:
        await player.start_coach()
        await player.enter("cranebybbb", "moist-gbyy", "sport20221")
        assert "Row 2 is the likeliest" in player.text

        await player.press("enter")
        assert "STORY" not in player.text
        await player.press(keys.LIST)
        assert "STORY" in player.text

        await player.enter("storyggggg")
        await player.press(keys.REVIEW)
        assert "played elsewhere" in player.text
        await player.press(keys.BACK, keys.LOG_GAME)
        assert "Logged" in player.text

    [record] = History().finished()
    assert record.source == Source.OUTSIDE
    assert record.replies[1] == "01011"
    assert record.score == "4/6"


async def test_rows_are_clicked_edited_removed_and_kept_until_they_are_cleared():
    async with assisting() as player:
        await player.press(keys.LIST)
        await player.enter("crane01000")
        await player.type("tarse")
        await player.click(" T ")
        await player.click(" S ")
        await player.click(" S ")
        await player.press("enter")
        assert first_board(player).clues[1] == ("tarse", (1, 0, 0, 2, 0))

        await player.press("up", "up", "backspace")
        await player.enter("k00000")
        assert first_board(player).clues[0] == ("crank", (0, 0, 0, 0, 0))

        await player.press("up", "up", "delete")
        assert first_board(player).guesses == ("tarse",)
        assert "buist" in first_board(player).candidates

        await player.press(keys.HINT, keys.HINT, keys.HINT)
        await player.press(keys.HINT)
        assert len(player.app.screen.worksheet.draft.guess) == 5
        rows = player.app.screen.assistant.rows

    async with assisting() as player:
        await player.press(keys.CLEAR, keys.BACK)
        assert player.app.screen.assistant.rows == rows
        await player.press(keys.CLEAR, "enter")
        assert "T A R S E" not in player.text


@pytest.mark.parametrize(
    ("game", "rows", "shown"),
    [
        ("mastermind", ["rroy11", "ggrb02"], "47 codes left"),
        ("jotto", ["world2", "hellow"], "Solved in 2 guesses"),
    ],
)
async def test_the_other_games_have_clues_of_their_own(game, rows, shown):
    async with playing() as player:
        async with player.in_one_burst():
            await player.start_coach(game=game)
            await player.enter(*rows)
        assert shown in player.text


async def test_a_click_that_is_refused_says_why():
    async with assisting("mastermind", repeats=False) as player:
        await player.press(keys.LIST)
        await player.enter("rygb11")
        await player.press("up", "backspace", "r")
        await player.click(" G ")
        assert "Red can't be repeated" in player.text


async def test_a_lost_game_asks_for_its_answer():
    async with assisting() as player:
        await player.paste("crane=⬛🟨⬛⬛⬛\n" * 6)
        await player.enter("moist")
        assert "MOIST doesn't fit" in player.text
        await player.erase(5)
        await player.enter("story")
        await player.press(keys.LOG_GAME)

    [record] = History().finished()
    assert record.secrets == ("story",)
    assert record.score == "X/6"


@pytest.mark.usefixtures("short_lists")
async def test_a_game_with_a_word_that_we_lack_is_reviewed():
    async with assisting() as player:
        await player.enter("tarsebyybg", "craneggggg")
        await player.press(keys.REVIEW)
        assert player.text.count("C R A N E") == 2


# Pasting clues


async def test_a_pasted_share_text_waits_for_its_words():
    async with assisting() as player:
        await player.paste(SHARE_TEXT)
        assert first_board(player).clues == ()
        assert "Type the word of row 1" in player.text
        await player.enter("crane", "moist", "story")
        await player.press(keys.LOG_GAME)

    [record] = History().finished()
    assert record.replies == ("01000", "01011", "22222")


@pytest.mark.parametrize(
    ("typed", "pasted", "rows"),
    [
        ("crane", ":white_large_square::large_green_square:" + ":black_large_square:" * 3, 1),
        ("crane", "BGBBB\n", 1),
        ("", "⬛🟩⬛⬛⬛ CRANE (151)\r\n⬛⬛⬛⬛🟩 MOIST (3)", 2),
    ],
)
async def test_a_paste_is_read_whole(typed, pasted, rows):
    async with assisting() as player:
        await player.type(typed)
        await player.paste(pasted)
        clues = first_board(player).clues
        assert len(clues) == rows
        assert clues[0] == ("crane", (0, 2, 0, 0, 0))
        assert "left" in player.text


@pytest.mark.parametrize(
    ("typed", "pasted", "reason"),
    [
        ("crane", ":thumbs_up::large_green_square:", "isn't Wordle feedback"),
        ("", "crane=bgbbb\nsee you at 12", "Line 2"),
        ("", f"{SHARE_TEXT}\n{NEXT_DAYS_SHARE_TEXT}", "2 games"),
        ("", "crane=bgbbb\n" * 7, "this game has 6"),
    ],
)
async def test_a_paste_with_a_fault_is_refused_whole(typed, pasted, reason):
    async with assisting() as player:
        await player.type(typed)
        await player.paste(pasted)
        assert first_board(player).clues == ()
        assert reason in player.text


# Advice


def test_a_first_hint_that_is_news_is_not_skipped():
    assistant = Assistant(someone(), Setup("wordle"))
    hints = Hints(assistant)

    assistant.enter_clues("crane=01000")
    [_] = hints.next_hint()(never_stop)
    assert hints.steps[0] == "nudge"

    assistant.enter_clues("rumps=10000\nfirth=00100\nquark=00010")
    [hint] = hints.next_hint()(never_stop)
    assert hints.steps[0] == "fact"
    assert "R" in hint.text


def test_openers_are_ranked_by_their_whole_games_until_a_guess_is_made():
    assistant = Assistant(someone(), Setup("mastermind", pegs=3, colors=3))
    codes = 3**3
    *_, advice = assistant.opening.ranking(never_stop)
    totals = [round(codes * suggestion.expected) for suggestion in advice.suggestions]
    assert totals[0] == 73  # the known optimum
    assert totals == sorted(totals)

    assistant.enter_clues("rro=1,0")
    with pytest.raises(Refusal, match="before the first guess"):
        _ = assistant.opening


async def test_the_best_openers_are_on_offer():
    async with playing() as player:
        await player.start_coach(game="mastermind", pegs=3, colors=3)
        assert "Best openers" in player.text
        await player.press(keys.BEST_OPENERS)
        assert "2.70" in player.text
        await player.press(keys.HINT)
        assert len(player.app.screen.worksheet.draft.guess) == 3


# Several boards


async def test_several_boards_take_their_feedback_in_turn():
    async with playing() as player:
        await player.press(keys.COACH)
        assert "Strategy" not in player.text
        assert "common" not in player.text
        await player.choose(boards=2)
        await player.press("enter")

        await player.enter("crane01000")
        assert "Board 2's feedback" in player.text
        await player.enter("ggggg", "storyggggg")
        assert "Solved in 2 guesses" in player.text
        await player.press(keys.LOG_GAME)

    [record] = History().finished()
    assert record.secrets == ("story", "crane")


def test_suggest_takes_several_boards():
    advice = run_json("suggest", "wordle", "--boards", 2, "crane=01000/22222", "moist=01011/")
    assert [board["solved"] for board in advice["boards"]] == [False, True]
    assert advice["candidates"][0] == "story"


def test_suggest_needs_feedback_for_every_unsolved_board():
    result = run("suggest", "wordle", "--boards", 2, "crane=01000/")
    assert "row 1 needs" in result.stderr


@pytest.mark.parametrize(("boards", "beside_the_board"), [(1, "T 1 "), (4, " 1 left")])
async def test_a_board_and_the_panel_both_count_likely_words(boards, beside_the_board):
    assistant = Assistant(someone(), Setup("wordle", boards=boards, words="all"))
    other_boards = "/bbbbb" * (boards - 1)
    assistant.enter_clues(f"crane=gbbbg{other_boards}\nmoist=bbbbb{other_boards}")
    assert len(assistant.boards[0].candidates) == 7

    async with playing(size=(120, 40)) as player:
        await player.app.push_screen(AssistantScreen(assistant.setup))
        await player.settle()
        assert beside_the_board in player.text
        assert re.search(r"\b1( \+ \d+)* likely word", player.text)
