"""Share texts as other Wordles, chats and phones write them."""

from datetime import date

import pytest

from core import BadCode, BadReply, Challenge, Setup
from core.games.squares import read_shares
from core.history.newspaper import day_of
from tests.core.examples import WORDLE

ROWS = "⬛🟨⬛⬛⬛\n⬛🟨⬛🟨🟨\n🟩🟩🟩🟩🟩"
REPLIES = [(0, 1, 0, 0, 0), (0, 1, 0, 1, 1), (2,) * 5]
SLACK = {"⬛": ":black_large_square:", "🟨": ":large_yellow_square:", "🟩": ":large_green_square:"}
DISCORD = {"⬛": ":white_large_square:", "🟨": ":blue_square:", "🟩": ":orange_square:"}


@pytest.mark.parametrize("number", ["1234", *(f"1{between}234" for between in ",.' \xa0\u202f")])
@pytest.mark.parametrize(
    "squares",
    [{}, SLACK, DISCORD, {"⬛": "⬜\ufe0f", "🟨": "🟦", "🟩": "🟧"}, {"\n": "\r\n"}, {"\n": " "}],
)
def test_a_share_among_other_messages(number, squares):
    share = f"Wordle {number} 3/6*\n\n{ROWS}".translate(str.maketrans(squares))
    [game] = read_shares(f"hello 3/6\n[04/11/2024, 08:15] Me: \u200e{share}\nnice 🟩\n⬛⬛⬛⬛⬛")
    assert game.number == 1234
    assert day_of(game.number) == date(2024, 11, 4)
    assert game.guesses == 3
    assert game.hard
    assert [row.reply for row in game.rows] == REPLIES


def test_rows_with_their_words_and_a_loss():
    [game] = read_shares("Wordle 0 X/6\n14,855\n" + "⬛🟨⬛⬛⬛ CRANE (1,151)\n" * 6)
    assert day_of(game.number) == date(2021, 6, 19)
    assert game.guesses is None
    assert game.rows == (("CRANE", REPLIES[0]),) * 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Wordle 5 4/6\n{ROWS}", "don't add up"),
        (f"Wordle 5 X/6\n{ROWS}", "don't add up"),
        (f"Wordle 5 3/6\n{ROWS}🟩", "of one length"),
        ("\nWordle 5 7/6", "Line 2: 'Wordle 5 7/6' isn't a possible"),
    ],
)
def test_a_share_that_cannot_be_right(text, cause):
    with pytest.raises(BadReply, match=cause):
        read_shares(text)


def test_feedback_in_a_chats_names_for_the_squares():
    assert WORDLE.parse_reply("⬛🟨⬛🟩🟩".translate(str.maketrans(SLACK))) == (0, 1, 0, 2, 2)


CHALLENGE = Challenge(Setup("wordle"), ("crane",))


@pytest.mark.parametrize(
    "message",
    [
        f"Wordle {CHALLENGE.code} 3/6\n\n{ROWS}",
        f"[2026-01-31] Marie-Jo: try (\u200e{CHALLENGE.code.lower()}\u200e), in wordgames-tui!",
        "\u200b".join(CHALLENGE.code).replace("-", "\u2011"),
        f"the code is {CHALLENGE.code.replace('-', '')}",
    ],
)
def test_a_challenge_code_is_found_in_a_message(message):
    assert Challenge.from_code(message) == CHALLENGE


def test_a_mistyped_code_in_a_message():
    with pytest.raises(BadCode, match="is damaged"):
        Challenge.from_code(f"Wordle {CHALLENGE.code[:-1]} 3/6")
