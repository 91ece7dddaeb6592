"""The largest boards, against the size of a message."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bot.cards import MESSAGE_LIMIT as LIMIT
from app.bot.cards import Card
from app.bot.cards import message_length as size
from app.bot.cards import split_into_messages as pages
from app.bot.round_text import round_text
from app.session.play.seat import Seat
from app.session.player import Player
from app.storage.database import IN_MEMORY
from app.storage.history import History
from core import OPTIONS, Board, Duel, Game, Record, Rival, Round, Setup

MOST_BOARDS = max(OPTIONS[Game.WORDLE]["boards"])
NOTE = "💡 " + "A long hint. " * 20


def played(setup, guess, secrets, rows):
    player = Player(History(IN_MEMORY))
    round = Round.against(player.library.rules(setup), *secrets, tries=setup.tries)
    for _ in range(rows):
        round = round.play(guess)
    record = Record("id", setup, tuple(secrets), player.clock()).advanced(round, player.clock())
    return Seat.at(player, record)


def test_the_most_boards_fit_whole_when_every_square_is_coloured():
    setup = Setup("wordle", boards=MOST_BOARDS)
    anagrams = ["least", "stale", "steal", "slate", "tales", "teals", "stela", "setal"]
    text = round_text(
        played(setup, "tesla", anagrams[:MOST_BOARDS], setup.tries), with_empty_rows=True
    )
    assert size(text) <= LIMIT
    assert text.count("`TESLA`") == setup.tries * MOST_BOARDS // 2


@pytest.mark.parametrize("rows", [29, 30])
def test_the_largest_wordle_hides_its_earliest_rows_but_not_what_they_showed(rows):
    setup = Setup("wordle", boards=MOST_BOARDS, length=11, tries=30)
    secrets = ["information", "interesting", "development", "performance"] * 2
    text = round_text(played(setup, "interesting", secrets[:MOST_BOARDS], rows), NOTE)
    assert size(text) <= LIMIT
    assert "✅ Board 2: `INTERESTING` in 1" in text
    assert "earlier rows" in text
    assert "3: `...E.....N.` has T" in text
    assert "🟩🟩⬛⬛🟩⬛⬛🟩🟩🟨⬛ `INTERESTING`" in text


def test_an_endless_duel_shows_its_latest_rows():
    player, setup = Player(History(IN_MEMORY)), Setup("jotto", opponent="novice")
    clues = [("crane", (0, 0))] * 99 + [("moist", (1, 0))]
    board = Board(player.library.rules(setup))
    for clue in clues:
        board = board.with_clue(*clue)
    record = Record("id", setup, ("plumb",), player.clock(), rival=Rival("plumb"))
    side = Round((board,), ("plumb",))
    text = round_text(Seat.at(player, record.advanced(Duel(side, side), record.started)), NOTE)
    assert (size(text) <= LIMIT, text.count("`MOIST`"), "earlier rows" in text) == (True, 2, True)


@given(st.lists(st.tuples(st.sampled_from(["a", "🟩", "b\n", "c\n\n"]), st.integers(1, 2500))))
def test_pages_fit_and_lose_nothing(runs):
    text = "".join(piece * times for piece, times in runs[:5])
    assert max(map(size, parts := list(pages(text)))) <= LIMIT
    assert "".join(parts).replace("\n", "") == text.replace("\n", "")


def test_a_refusal_that_quotes_a_long_message_keeps_its_cause():
    text = Card.refusal(f"{'*' * 4000!r} isn't Wordle feedback").text
    assert size(text) < LIMIT
    assert text.endswith("\\*' isn't Wordle feedback.")
