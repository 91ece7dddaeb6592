"""What is on the table during a round: the sheet, the keys and the count."""

from itertools import pairwise

import pytest

from app.session.settings import Settings
from app.storage.history import History
from assets import daily_words
from core import Mark, Series, Setup
from tests.app.command import run
from tests.app.driver import playing
from tests.histories import NOON, dealer, played, someone

WORDS = "stare cloud nymph brick fudge waltz gypsy prong chief mound blitz saved".split()  # noqa: SIM905
EIGHT = "crane,moist,plumb,story,hello,world,about,judge"


def spaced(word):
    return " ".join(word.upper())


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("opponent", [None, "friend"])
async def test_jottos_rows_never_touch(opponent, size):
    async with playing("jotto", "hello", size=size, opponent=opponent) as player:
        await player.type("quick⏎" if opponent else "")
        for word in WORDS:
            await player.type(f"{word}⏎⏎{word}⏎⏎" if opponent else f"{word}⏎")
        lines = player.text.splitlines()
        rows = {y for word in WORDS for y, line in enumerate(lines) if spaced(word) in line}
        assert all(spaced(word) in player.text for word in WORDS)
        assert all(later - earlier > 1 for earlier, later in pairwise(sorted(rows)))


async def test_rows_that_scrolled_away_are_announced():
    async with playing("jotto", "hello", size=(40, 16), tries=30) as player:
        await player.type("⏎".join(WORDS) + "⏎" + "stare⏎⏎" * 14)
        assert "↑" in player.text
        assert spaced("cloud") not in player.text
        await player.type("↑" * 20)
        assert spaced("cloud") in player.text


async def test_the_rows_that_a_doubt_and_a_hint_name_are_lit():
    async with playing("mastermind", "GGPP") as player:
        await player.type("broy⏎rrgg⏎broy⏎")
        assert player.app.screen.table.board_in_use.sheet.lit == {0}
        await player.type("⌫.")
        assert player.app.screen.table.board_in_use.sheet.lit == {0, 1}
        assert "Rows 1 and 2 show" in player.text


async def test_a_score_of_0_crosses_its_letters_off():
    async with playing("jotto", "hello") as player:
        await player.type("stare⏎brick⏎")
        marks = player.app.screen.view.marks
        assert {letter for letter in marks if marks[letter] is Mark.MISS} == set("brick")
        assert player.record.help == ()


async def test_eight_boards_are_all_in_view_and_take_thirteen_tries():
    async with playing("wordle", EIGHT, boards=8) as player:
        await player.type("⏎".join(WORDS[:5]) + "⏎")
        assert "guess 6 of 13" in player.text
        assert player.text.replace(" ", "").count("STARE") == 1
        assert all(f"#{number}" in player.text for number in range(1, 9))
        await player.type(EIGHT.replace(",", "⏎") + "⏎")
        assert "You won in 13 guesses!" in player.text
        await player.type(" ")
        assert player.app.clipboard.splitlines()[2:4] == ["🟩  6  🟩  7", "🟩  8  🟩  9"]


async def test_a_lost_board_shows_its_word_under_it():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.type("crane⏎!⏎")
        assert "#1 ✓ in 1 MOIST" in player.text


@pytest.mark.parametrize(
    ("setting", "shown", "hidden"),
    [
        ("rows", "M O I S T 470", "words left"),
        ("panel", "words left", "T 470"),
        ("off", "Count", "470"),
    ],
)
async def test_the_count_is_a_setting(setting, shown, hidden):
    Settings(History()).count = setting
    async with playing("wordle", "crane") as player:
        await player.type("moist⏎")
        assert shown in player.text
        assert hidden not in player.text.replace("MOIST 470", "")


async def test_a_daily_hides_its_count_until_asked_or_over():
    async with playing() as player:
        await player.type("dmoist⏎")
        count = f"M O I S T {len(player.app.screen.view.round.boards[0].candidates):,}"
        assert count not in player.text
        await player.type(",")
        assert (count in player.text, player.record.help) == (True, ("count",))


def test_the_line_mode_hides_it_too():
    said = run("play", "wordle", "--daily", "--plain", input="aahed\n!count\n").stdout
    before, after = said.split("Guess 2")[:2]
    assert ("left" in before.rpartition("AAHED")[2], "left" in after) == (False, True)


def test_four_and_eight_boards_have_dailies_and_streaks_of_their_own():
    person = someone()
    for boards in (4, 8):
        play = dealer().daily("wordle", Setup("wordle", boards=boards))
        assert len(set(play.record.secrets)) == boards
    assert Series("wordle", 4).secrets(1, daily_words()) == ("ruddy", "lusty", "salsa", "liege")
    for secret in play.record.secrets:
        play.guess(secret)
    streaks = [person.daily_streak(Series("wordle", boards)).current for boards in (1, 4, 8)]
    assert streaks == [0, 0, 1]
    assert person.share_text(play.record).startswith(
        "wordgames-tui Wordle daily 448 (8 boards) 8/13"
    )


def test_the_session_counts_the_whole_game():
    person = someone()
    for setup in (Setup("wordle"), Setup("wordle", mode="hard"), Setup("jotto")):
        person.count_in_session(record := played(setup, "crane", ["crane"], id=str(setup)))
    assert person.tally(record).stats.played == 1
    assert person.tally(played(Setup("wordle"), "crane", ["crane"], when=NOON)).stats.played == 2


async def test_a_challenge_is_made_under_x_and_tells_the_friend_what_to_do():
    async with playing() as player:
        await player.type("x⇥plumb⏎")
        message = player.app.clipboard
        assert "press x and paste" in message
        assert "may have been copied" in player.text
    async with playing() as player:
        await player.type("x")
        await player.paste(message)
        await player.type("⏎")
        assert player.record.secrets == ("plumb",)
