"""A share text of several boards, pasted in the assistant."""

import pytest

from app.session.coach.assistant import Assistant
from app.session.history.friends import Friends
from app.storage.history import History
from core import GameError, Setup
from tests.app.driver import assisting
from tests.app.tui import keys
from tests.histories import dealer, someone
from tests.shares import DORDLE, QUORDLE, QUORDLE_GUESSES, QUORDLE_SECRETS

pytestmark = pytest.mark.usefixtures("short_lists")

WORDLE_SHARE = "Wordle 1,234 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
WORDS = "story", "crane", "moist", "slate", "plumb", "fjord", "fuzzy", "brace"


def our_share_text(secrets, guesses):
    """Play these guesses, give up if they don't win, and return the text to share."""
    seat = dealer().chosen(Setup("wordle", boards=len(secrets)), *secrets, listed=True)
    for guess in guesses:
        seat.guess(guess)
    if not seat.view.over:
        seat.give_up()
    return Friends(seat.player).share_text(seat.view.record)


def assistant_for(boards, game="wordle"):
    return Assistant(someone(), Setup(game, boards=boards))


async def test_a_quordle_needs_only_its_words_and_is_logged():
    async with assisting(boards=4) as player:
        await player.paste(QUORDLE)
        assert "Type the word of row 1" in player.text
        await player.enter(*QUORDLE_GUESSES)
        assert "Solved in 5 guesses" in player.text
        await player.press(keys.LOG_GAME)

    [record] = History().finished()
    assert record.secrets == QUORDLE_SECRETS
    assert record.replies[0] == "20010/00000/00202/10010"


async def test_a_share_opens_the_assistant_for_its_number_of_boards():
    async with assisting(mode="hard") as player:
        await player.enter("cranebybbb")
        await player.paste(QUORDLE)
        assert "Now on 4 boards" in player.text
        await player.enter(*QUORDLE_GUESSES)
        assert "Solved in 5 guesses" in player.text

        await player.paste(WORDLE_SHARE)
        assert len(player.app.screen.assistant.boards) == 1

    hard_mode = Assistant(someone(), Setup("wordle", mode="hard"))
    assert [row.guess for row in hard_mode.rows] == ["crane"]


async def test_a_share_never_overwrites_another_game():
    assistant_for(2).enter_clues("moist=bbbbb/bbbbb")
    async with assisting() as player:
        await player.paste(DORDLE)
        assert "clear the board first" in player.text
        assert player.app.screen.assistant.rows[0].guess == "moist"


@pytest.mark.parametrize(
    ("boards", "has_reply_code"), [(2, True), (2, False), (4, True), (4, False), (8, True)]
)
def test_our_own_share_text_gives_its_rows(boards, has_reply_code):
    secrets = WORDS[:boards]
    guesses = secrets[::-1]
    text = our_share_text(secrets, guesses)
    if not has_reply_code:
        text = text.rpartition("\n\n")[0]

    assistant = assistant_for(boards)
    assistant.enter_clues(text)
    assert assistant.rows == ()
    for guess in guesses:
        assistant.tell(guess)
    assert assistant.round.secrets == secrets


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DORDLE, "That game has 2 boards, and this one has 4"),
        (WORDLE_SHARE, "That game has 1 board, and this one has 4"),
        (f"{QUORDLE}\n{DORDLE}", "2 games"),
        (f"{WORDLE_SHARE}\n{QUORDLE}", "2 games"),
        ("Daily Octordle #553\n🔟7️⃣\n6️⃣8️⃣\n3️⃣5️⃣\n9️⃣🕚\nScore: 59", "no rows of squares"),
    ],
)
def test_a_share_that_cannot_be_taken_says_why(text, cause):
    assistant = assistant_for(4)
    with pytest.raises(GameError, match=cause):
        assistant.enter_clues(text)
    assert assistant.pasted_replies is None


def test_our_share_of_a_round_without_a_code_gives_its_rows():
    assistant = assistant_for(1)
    assistant.enter_clues("wordgames-tui Wordle (standard) 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩")
    assert assistant.pasted_replies == ((0, 1, 0, 0, 0),)


def test_another_game_takes_no_quordle():
    with pytest.raises(GameError, match="this is Jotto"):
        assistant_for(1, "jotto").enter_clues(QUORDLE)
