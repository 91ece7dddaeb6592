"""What the play area shows during a round: the sheet, the keys and the count."""

from itertools import pairwise

import pytest

from app.session.settings import Settings
from app.storage.history import History
from assets import daily_words
from core import Mark, Series, Setup
from tests.app.command import run
from tests.app.driver import playing, spaced
from tests.app.tui import keys
from tests.histories import dealer, played, someone

TWELVE_GUESSES = [
    *["stare", "cloud", "nymph", "brick", "fudge", "waltz"],
    *["gypsy", "prong", "chief", "mound", "blitz", "saved"],
]
EIGHT_SECRETS = ["crane", "moist", "plumb", "story", "hello", "world", "about", "judge"]
SIZES = [(80, 24), (120, 40)]


def lit_rows(player):
    return player.app.screen.area.board_in_use.sheet.highlighted_rows


def assert_rows_are_shown_apart(player, words):
    lines = player.text.splitlines()
    line_numbers = set()
    for word in words:
        lines_of_word = {y for y, line in enumerate(lines) if spaced(word) in line}
        assert lines_of_word, f"{word} isn't shown"
        line_numbers |= lines_of_word
    for upper, lower in pairwise(sorted(line_numbers)):
        assert lower - upper > 1


# The sheet


@pytest.mark.parametrize("size", SIZES)
async def test_jottos_rows_never_touch(size):
    async with playing("jotto", "hello", size=size) as player:
        for word in TWELVE_GUESSES:
            await player.enter(word)
        assert_rows_are_shown_apart(player, TWELVE_GUESSES)


@pytest.mark.parametrize("size", SIZES)
async def test_a_duels_rows_never_touch(size):
    async with playing("jotto", "hello", size=size, opponent="friend") as player:
        await player.enter("quick")  # the other secret
        async with player.in_one_burst():
            for word in TWELVE_GUESSES:
                guess_and_pass_the_turn = [*word, "enter", "enter"]
                await player.press(*guess_and_pass_the_turn, *guess_and_pass_the_turn)
        assert_rows_are_shown_apart(player, TWELVE_GUESSES)


async def test_rows_that_scrolled_away_are_announced():
    async with playing("jotto", "hello", size=(40, 16), tries=30) as player:
        async with player.in_one_burst():
            await player.enter(*TWELVE_GUESSES)
            for _ in range(14):
                await player.enter("stare")
                await player.press("enter")  # to insist on a repeated guess
        assert "↑" in player.text
        assert "C L O U D" not in player.text

        await player.press(*["up"] * 20)
        assert "C L O U D" in player.text


async def test_the_rows_that_a_warning_and_a_hint_name_are_lit():
    async with playing("mastermind", "GGPP") as player:
        await player.enter("broy", "rrgg", "broy")
        assert lit_rows(player) == {0}

        await player.erase()
        await player.press(keys.HINT)
        assert lit_rows(player) == {0, 1}
        assert "Rows 1 and 2 show" in player.text


async def test_a_score_of_0_crosses_its_letters_off():
    async with playing("jotto", "hello") as player:
        await player.enter("stare", "brick")
        marks = player.app.screen.view.marks
        crossed_off = {letter for letter, mark in marks.items() if mark is Mark.MISS}
        assert crossed_off == set("brick")
        assert player.record.help == ()


# Several boards


async def test_eight_boards_are_all_in_view_and_take_thirteen_tries():
    async with playing("wordle", ",".join(EIGHT_SECRETS), boards=8) as player:
        await player.enter(*TWELVE_GUESSES[:5])
        assert "guess 6 of 13" in player.text
        assert player.text.replace(" ", "").count("STARE") == 1
        for number in range(1, 9):
            assert f"#{number}" in player.text

        await player.enter(*EIGHT_SECRETS)
        assert "You won in 13 guesses!" in player.text

        await player.press(keys.SHARE)
        assert player.app.clipboard.splitlines()[2:4] == ["🟩  6  🟩  7", "🟩  8  🟩  9"]


async def test_each_board_has_letters_of_its_own():
    async with playing("wordle", "story,crane", boards=2) as player:
        await player.enter("slate")
        assert "#1 S···· +T" in player.text
        assert "#2 ··A·E" in player.text
        assert player.text.count("Q W E R T Y U I O P") == 1


async def test_a_lost_board_shows_its_word_under_it():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.enter("crane")
        await player.press(keys.GIVE_UP, "enter")
        assert "#1 ✓ in 1 MOIST" in player.text


@pytest.mark.parametrize("boards", [4, 8])
def test_a_daily_has_a_different_secret_for_each_board(boards):
    daily = dealer().daily("wordle", Setup("wordle", boards=boards))
    assert len(set(daily.record.secrets)) == boards


def test_the_first_daily_on_four_boards_never_changes():
    assert Series("wordle", 4).secrets(1, daily_words()) == ("ruddy", "lusty", "salsa", "liege")


def test_each_number_of_boards_has_a_streak_of_its_own():
    dealer().daily("wordle", Setup("wordle", boards=4))
    daily = dealer().daily("wordle", Setup("wordle", boards=8))
    for secret in daily.record.secrets:
        daily.guess(secret)

    person = someone()
    assert person.daily_streak(Series("wordle", 1)).current == 0
    assert person.daily_streak(Series("wordle", 4)).current == 0
    assert person.daily_streak(Series("wordle", 8)).current == 1
    share_text = person.result_to_share(daily.record)
    assert share_text.startswith("wordgames-tui Wordle daily 448 (8 boards) 8/13")


# Counts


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
        await player.enter("moist")
        assert shown in player.text
        outside_the_panels_list = player.text.replace("MOIST 470", "")
        assert hidden not in outside_the_panels_list


async def test_a_daily_hides_its_count_until_asked():
    async with playing() as player:
        await player.press(keys.DAILY)
        await player.enter("moist")
        candidates = player.app.screen.view.round.boards[0].candidates
        row_with_count = f"M O I S T {len(candidates):,}"
        assert row_with_count not in player.text

        await player.press(keys.COUNT)
        assert row_with_count in player.text
        assert player.record.help == ("count",)


def test_the_line_mode_hides_a_dailys_count_until_asked():
    output = run("play", "wordle", "--daily", "--plain", input="aahed\n!count\n").stdout
    before_asking, after_asking, *_ = output.split("Guess 2")
    _, _, feedback = before_asking.rpartition("AAHED")
    assert "left" not in feedback
    assert "left" in after_asking


def test_the_sessions_tally_covers_every_variant_of_one_game():
    wordle = played(Setup("wordle"), "crane", ["crane"], id="wordle")
    hard_wordle = played(Setup("wordle", mode="hard"), "crane", ["crane"], id="hard")
    jotto = played(Setup("jotto"), "crane", ["crane"], id="jotto")
    person = someone()
    for record in (wordle, hard_wordle, jotto):
        person.count_in_session(record)

    assert person.round_end_stats(jotto).stats.played == 1
    assert person.round_end_stats(wordle).stats.played == 2


def test_an_end_card_has_no_bar_for_fewer_guesses_than_boards():
    person = someone()
    record = played(Setup("wordle", boards=2), "crane,slate", ["moist", "crane", "slate"])
    person.count_in_session(record)
    assert min(person.round_end_stats(record).stats.possible_wins) == 2
