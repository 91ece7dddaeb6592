"""The largest boards, against the size of a message."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bot.cards import MESSAGE_LIMIT, Card, message_length, split_into_messages
from app.bot.round_text import round_text
from app.session.play.seat import Seat
from app.session.player import Player
from app.storage.database import IN_MEMORY
from app.storage.history import History
from core import OPTIONS, Board, Duel, Game, Record, Rival, Round, Setup

MOST_BOARDS = max(OPTIONS[Game.WORDLE]["boards"])
LONG_NOTE = "💡 " + "A long hint. " * 20


def seat_after_repeating(guess, *, times, setup, secrets):
    player = Player(History(IN_MEMORY))
    round = Round.against(player.library.rules(setup), *secrets, tries=setup.tries)
    for _ in range(times):
        round = round.play(guess)
    fresh = Record("id", setup, tuple(secrets), player.clock())
    return Seat.at(player, fresh.advanced(round, player.clock()))


def test_the_most_boards_fit_whole_when_every_square_is_coloured():
    setup = Setup("wordle", boards=MOST_BOARDS)
    anagrams = ["least", "stale", "steal", "slate", "tales", "teals", "stela", "setal"]
    seat = seat_after_repeating("tesla", times=setup.tries, setup=setup, secrets=anagrams)
    text = round_text(seat, with_empty_rows=True)
    pairs_of_boards = MOST_BOARDS // 2
    assert message_length(text) <= MESSAGE_LIMIT
    assert text.count("`TESLA`") == setup.tries * pairs_of_boards


@pytest.mark.parametrize("rows", [29, 30])
def test_the_largest_wordle_hides_its_earliest_rows_but_not_what_they_showed(rows):
    setup = Setup("wordle", boards=MOST_BOARDS, length=11, tries=30)
    secrets = ["information", "interesting", "development", "performance"] * 2
    seat = seat_after_repeating("interesting", times=rows, setup=setup, secrets=secrets)
    text = round_text(seat, LONG_NOTE)
    assert message_length(text) <= MESSAGE_LIMIT
    assert "✅ Board 2: `INTERESTING` in 1" in text
    assert "earlier rows" in text
    assert "3: `...E.....N.` has T" in text
    assert "🟩🟩⬛⬛🟩⬛⬛🟩🟩🟨⬛ `INTERESTING`" in text


def test_an_endless_duel_shows_the_latest_rows_of_both_sides():
    player = Player(History(IN_MEMORY))
    setup = Setup("jotto", opponent="novice")
    board = Board(player.library.rules(setup))
    for _ in range(99):
        board = board.with_clue("crane", (0, 0))
    board = board.with_clue("moist", (1, 0))
    each_side = Round((board,), ("plumb",))
    fresh = Record("id", setup, ("plumb",), player.clock(), rival=Rival("plumb"))
    record = fresh.advanced(Duel(each_side, each_side), fresh.started)

    text = round_text(Seat.at(player, record), LONG_NOTE)
    assert message_length(text) <= MESSAGE_LIMIT
    assert text.count("`MOIST`") == 2
    assert "earlier rows" in text


RUNS = st.tuples(st.sampled_from(["a", "🟩", "b\n", "c\n\n"]), st.integers(1, 2500))
"""A piece of text, and how often it is repeated."""


@given(st.lists(RUNS, max_size=5))
def test_a_long_text_is_split_into_messages_that_fit_and_lose_nothing(runs):
    text = "".join(piece * times for piece, times in runs)
    messages = list(split_into_messages(text))
    assert max(map(message_length, messages)) <= MESSAGE_LIMIT
    assert "".join(messages).replace("\n", "") == text.replace("\n", "")


def test_a_refusal_that_quotes_a_long_message_keeps_its_cause():
    typed = "*" * 4000
    text = Card.refusal(f"{typed!r} isn't Wordle feedback").text
    assert message_length(text) < MESSAGE_LIMIT
    assert text.endswith("\\*' isn't Wordle feedback.")
