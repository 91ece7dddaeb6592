"""Hints, warnings, the assistant, the review and the finder, from the keyboard."""

import pytest

from app.session.coach import hints
from app.storage.history import History
from core import Source
from tests.app.driver import playing


async def test_a_hint_comes_in_steps_and_is_recorded():
    async with playing("wordle", "story", mode="hard") as player:
        await player.type("crane⏎")
        assert player.record.help == ()
        await player.type(".")  # a yellow R is no news, so the fact is skipped
        assert "Test " in player.text
        await player.type(".")
        await player.type("↓%")
        assert "bits" in player.text
        await player.type(".⏎")
        assert "r" in player.record.guesses[1]
        assert player.record.help == ("nudge", "guesses")
        assert "Hint 2" not in player.text
        assert "assisted" in player.text


async def test_a_hint_never_looks_at_the_secret():
    screens = []
    for secret in ("story", "sport"):
        async with playing("wordle", secret) as player:
            await player.type("crane⏎...")
            screens.append(player.lines[:-2])
    assert screens[0] == screens[1]


async def test_a_failed_worker_is_reported_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(hints, "nudge", lambda *_: 1 / 0)
    async with playing("wordle", "story") as player:
        await player.type(".")
        assert "That didn't work" in player.text
        await player.type("story⏎")
        assert player.record.won


async def test_the_warnings_are_optional():
    async with playing("wordle", "light") as player:
        await player.type("crane⏎tight⏎")
        assert "IGHT and" not in player.text
    History().save_value("settings", "clue-warning", True)
    History().save_value("settings", "trap-warning", True)
    async with playing("wordle") as player:
        await player.type("crane⏎")
        assert "You played that in row 1. Enter plays it anyway" in player.text
        assert len(player.record.guesses) == 2
        await player.type("⏎")
        assert "Four words end in IGHT and three tries are left;" in player.text
        assert player.record.help == ("warning",)


async def test_the_assistant_mends_a_mistyped_clue_and_logs_the_game():
    async with playing() as player:
        await player.type("a⏎cranebybbb⏎moist-gbyy⏎sport20221⏎")
        assert "Row 2 is the likeliest" in player.text
        await player.type("⏎")
        assert "STORY" not in player.text
        await player.type("⇥")
        assert "STORY" in player.text
        await player.type("storyggggg⏎r")
        assert "played elsewhere" in player.text
        await player.type("⎋⏎")
        assert "Logged" in player.text
    [record] = History().finished()
    assert (record.source, record.replies[1], record.score) == (Source.OUTSIDE, "01011", "4/6")


async def test_the_assistants_rows_are_clicked_edited_and_removed():
    async with playing() as player:
        await player.type("a⏎⇥crane01000⏎tarse")
        await player.click(" T ")
        await player.click(" S ")
        await player.click(" S ")
        await player.type("⏎")
        work = player.app.screen.assistant
        assert work.boards[0].clues[1] == ("tarse", (1, 0, 0, 2, 0))
        await player.type("↑↑⌫k00000⏎")
        assert work.boards[0].clues[0] == ("crank", (0,) * 5)
        await player.type("↑↑⌦")
        assert work.boards[0].guesses == ("tarse",)
        assert "buist" in work.boards[0].candidates
        await player.type("...")
        await player.type(".")
        assert len(player.app.screen.sheet.draft.guess) == 5
    async with playing() as player:
        await player.type("a⏎!⎋")
        assert player.app.screen.assistant.rows == work.rows
        await player.type("!⏎")
        assert "T A R S E" not in player.text


@pytest.mark.parametrize(
    ("keys", "clues", "left"),
    [("→", "rroy11⏎ggrb02⏎", "47 codes left"), ("←", "world2⏎hellow⏎", "Solved in 2 guesses")],
)
async def test_the_assistant_in_the_other_games(keys, clues, left):
    async with playing() as player:
        await player.type(f"a↓{keys}⏎{clues}")
        assert left in player.text


async def test_a_lost_outside_game_asks_for_its_answer():
    async with playing() as player:
        await player.type("a⏎")
        await player.paste("crane=⬛🟨⬛⬛⬛\n" * 6)
        await player.type("moist⏎")
        assert "MOIST doesn't fit" in player.text
        await player.type("⌫⌫⌫⌫⌫story⏎⏎")
    [record] = History().finished()
    assert (record.secrets, record.score) == (("story",), "X/6")


async def test_the_computer_explains_its_way_to_a_secret():
    async with playing() as player:
        await player.type("a→↓→↓←←⏎rgbp⏎")
        assert "Its worst case is the least bad" in player.text
        assert "R R O O" in player.text
        await player.type("⏎")
        while "It found" not in player.text:
            assert "left" in player.text
            await player.type("⏎")
        assert "R G B P ● ● ● ●" in player.text


async def test_a_review_and_a_retry_that_leaves_the_statistics_alone():
    async with playing("wordle", "story") as player:
        await player.type("crane⏎fuzzy⏎story⏎r")
        assert "Guess 2: FUZZY" in player.text
        assert player.text.count("S T O R Y") == 2
        [record] = History().finished()
        assert f"skill {record.skill} " in player.text
        await player.type("⏎")
        assert (player.record.guesses, player.record.source) == (("crane",), Source.PRACTICE)
        await player.type("story⏎⎋s→")
        assert [played.id for played in player.app.screen.report.records] == [record.id]
        assert len(player.app.player.session) == 1
        await player.type("sr")
        assert "Guess 2: FUZZY" in player.text


async def test_the_finder_searches_the_candidates_and_counts_as_help():
    async with playing("wordle", "story") as player:
        await player.type("crane⏎=")
        assert "Word finder" in player.text
        await player.type("st*↑→")
        assert "STORY very common noun:" in player.text
        assert "STATE" not in player.text
        await player.type("⎋")
        assert player.record.help == ("finder",)


async def test_a_new_round_starts_its_hints_afresh():
    async with playing("wordle", "crane") as player:
        await player.type("...crane⏎⏎.")
        assert "Hint 1 of 2" in player.text
        assert player.record.help == ("nudge",)


async def test_an_outside_game_with_a_word_that_we_lack_is_reviewed():
    async with playing() as player:
        await player.type("a⏎tarsebyybg⏎craneggggg⏎r")
        assert player.text.count("C R A N E") == 2


SHARE = "Wordle 1,234 3/6\n\n⬛🟨⬛⬛⬛\n⬛🟨⬛🟨🟨\n🟩🟩🟩🟩🟩"


async def test_a_pasted_share_text_waits_for_its_words():
    async with playing() as player:
        await player.type("a⏎")
        await player.paste(SHARE)
        assert player.app.screen.assistant.boards[0].clues == ()
        assert "Type the word of row 1" in player.text
        await player.type("crane⏎moist⏎story⏎⏎")
    [record] = History().finished()
    assert record.replies == ("01000", "01011", "22222")


@pytest.mark.parametrize(
    ("typed", "pasted", "clues", "said"),
    [
        (
            "crane",
            ":white_large_square::large_green_square:" + ":black_large_square:" * 3,
            1,
            "left",
        ),
        ("crane", "BGBBB\n", 1, "left"),
        ("", "⬛🟩⬛⬛⬛ CRANE (151)\r\n⬛⬛⬛⬛🟩 MOIST (3)", 2, "left"),
        ("crane", ":thumbs_up::large_green_square:", 0, "isn't Wordle feedback"),
        ("", "crane=bgbbb\nsee you at 12", 0, "Line 2"),
        ("", f"{SHARE}\n{SHARE.replace('234', '235')}", 0, "2 games"),
        ("", "crane=bgbbb\n" * 7, 0, "this game has 6"),
    ],
)
async def test_a_paste_is_read_whole_or_refused_whole(typed, pasted, clues, said):
    async with playing() as player:
        await player.type(f"a⏎{typed}")
        await player.paste(pasted)
        found = player.app.screen.assistant.boards[0].clues
        assert (len(found), said in player.text) == (clues, True)
        assert found[:1] in ((), (("crane", (0, 2, 0, 0, 0)),))


async def test_a_click_that_is_refused_says_why():
    async with playing() as player:
        await player.type("a↓→↓↓↓↓→⏎⇥rygb11⏎↑⌫r")
        await player.click(" G ")
        assert "Red can't be repeated" in player.text


async def test_each_friend_has_a_ladder_of_their_own():
    async with playing("jotto", opponent="friend") as player:
        await player.type("hello⏎world⏎..crane⏎.")
        assert "Hint 1 of 2" in player.text
