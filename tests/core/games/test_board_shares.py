"""Share texts of games on several boards, as chats and phones pass them on."""

import pytest

from core import BadReply
from core.games.board_shares import read_board_shares
from tests.core.examples import WORDLE
from tests.shares import (
    DORDLE,
    DORDLE_GUESSES,
    DORDLE_SECRETS,
    QUORDLE,
    QUORDLE_GUESSES,
    QUORDLE_SECRETS,
)

WIN = "🟩🟩🟩🟩🟩"
NEAR = "⬜🟨⬜⬜⬜"
PADDING = "⬛⬛⬛⬛⬛"

VARIATIONS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "every line doubled": lambda text: text.replace("\n", "\n\n"),
    "on one line": lambda text: text.replace("\n", " "),
    "variation selectors": lambda text: text.replace("⬜", "⬜\ufe0f").replace("⬛", "⬛\ufe0f"),
    "high contrast": lambda text: text.replace("🟩", "🟧").replace("🟨", "🟦"),
    "black misses": lambda text: text.replace("⬜", "⬛"),
    "shortcodes": lambda text: text.replace("🟩", ":large_green_square:"),
    "thin spaces": lambda text: text.replace(" ⬜", "\u2009⬜"),
    "no spaces": lambda text: text.replace(" ⬜", "⬜"),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "in a chat": lambda text: f"Bo: Quordle 2 was hard\n[08:15] Al: 🙂 {text}\nBo: nice {WIN}",
    "no heading": lambda text: text[text.index("🟩") :],
}


def grids_of(secrets, guesses):
    """Return the replies that each board would give, up to its win."""
    grids = []
    for secret in secrets:
        played = guesses[: guesses.index(secret) + 1]
        grids.append(tuple(WORDLE.score(guess, secret) for guess in played))
    return tuple(grids)


def block(left, right):
    """Return the lines of two boards that are solved at these guesses, or lost in nine for None."""
    turns = range(1, max(left or 9, right or 9) + 1)
    return "\n".join(f"{squares_at(turn, left)} {squares_at(turn, right)}" for turn in turns)


def squares_at(turn, solved_at):
    if solved_at is None or turn < solved_at:
        return NEAR
    return WIN if turn == solved_at else PADDING


@pytest.mark.parametrize("vary", VARIATIONS.values(), ids=VARIATIONS)
def test_a_quordle_gives_each_board_its_replies(vary):
    assert read_board_shares(vary(QUORDLE)) == [grids_of(QUORDLE_SECRETS, QUORDLE_GUESSES)]


@pytest.mark.parametrize("vary", VARIATIONS.values(), ids=VARIATIONS)
def test_a_dordle_gives_each_board_its_replies(vary):
    assert read_board_shares(vary(DORDLE)) == [grids_of(DORDLE_SECRETS, DORDLE_GUESSES)]


@pytest.mark.parametrize("heading", ["Daily Quordle #17\n4️⃣🟥\n5️⃣8️⃣\n", ""])
@pytest.mark.parametrize("between_blocks", ["\n\n", "\n"])
def test_a_lost_board_has_a_reply_for_every_try(heading, between_blocks):
    [grids] = read_board_shares(heading + block(4, None) + between_blocks + block(5, 8))
    assert [len(grid) for grid in grids] == [4, 9, 5, 8]


def test_an_octordle_with_its_squares():
    heading = "Daily Octordle #42\n3️⃣4️⃣\n🔟🕛\n2️⃣6️⃣\n🕐7️⃣\noctordle.com"
    blocks = [block(3, 4), block(10, 12), block(2, 6), block(13, 7)]
    [grids] = read_board_shares("\n".join([heading, *blocks]))
    assert [len(grid) for grid in grids] == [3, 4, 10, 12, 2, 6, 13, 7]


@pytest.mark.parametrize(
    "text",
    [
        QUORDLE.partition("\n\n")[0],
        QUORDLE.rpartition("\n")[0],
        QUORDLE.replace("3️⃣5️⃣", "5️⃣3️⃣"),
        QUORDLE.replace("⬛⬛⬛⬛⬛ ⬜", "⬛🟨⬛⬛⬛ ⬜"),
        DORDLE.replace("3&2", "4&2"),
    ],
    ids=["half", "last line lost", "other scores", "a reply after a win", "other Dordle scores"],
)
def test_a_game_that_is_not_whole_is_refused(text):
    with pytest.raises(BadReply, match="don't add up to a whole game of"):
        read_board_shares(text)


@pytest.mark.parametrize(
    "text",
    [
        f"Wordle 1,234 2/6 {NEAR} {WIN}",
        f"wordgames-tui Jotto (duel) won in 2\n\n{NEAR} {NEAR}\n{WIN} {NEAR}",
        f"crane={NEAR}/{WIN}",
    ],
    ids=["one board on one line", "a duel", "a typed clue"],
)
def test_other_squares_side_by_side_are_not_two_boards(text):
    assert read_board_shares(text) == []
