"""Logging the newspaper's game: doubts, corrections, undoing, and share texts."""

from datetime import timedelta

import pytest

from app.importing.pasted_share import read_pasted_share
from app.plain.conversation import Conversation
from app.session.history.newspaper_log import AnswerWanted, NewspaperLog, TypedGame
from app.session.history.queries import Query
from app.storage.history import History
from app.storage.merging import Contents
from core import GameError, Mode, Setup
from core.history.newspaper import Result, number_of
from tests.histories import NOON, dealer, someone

pytestmark = pytest.mark.usefixtures("short_lists")

TODAY = NOON.date()
YESTERDAY = TODAY - timedelta(days=1)
SLATE_THEN_CRANE = Result(number_of(TODAY), won=True, turns=2, replies=("00202", "22222"))
SIX_GUESSES = "slate moist plumb fjord fuzzy crank"


@pytest.fixture
def newspaper():
    return NewspaperLog(someone())


def game(guesses, day=TODAY, **fields):
    return TypedGame(day, Mode.NORMAL, guesses, **fields)


def logged_games():
    return [" ".join(record.guesses) for record in History().finished()]


def test_guesses_need_no_spaces(newspaper):
    logged = newspaper.log(game("slatemoist crane"))
    assert logged.message == "Logged Wordle 1,739, 3/6"
    assert logged_games() == ["slate moist crane"]


@pytest.mark.parametrize(
    ("guesses", "query"),
    [("blsde crane", "We don't know BLSDE"), ("crane", "A win in one"), (SIX_GUESSES, "Was CRANK")],
)
def test_a_doubtful_game_is_logged_only_when_it_is_entered_again(newspaper, guesses, query):
    with pytest.raises(Query, match=query):
        newspaper.log(game(guesses))
    assert logged_games() == []
    assert newspaper.log(game(guesses)).record.won


def test_a_lost_game_has_six_guesses_and_an_answer(newspaper):
    with pytest.raises(GameError, match="A lost game has 6"):
        newspaper.log(game("slate moist", answer="crane"))
    assert newspaper.log(game(SIX_GUESSES, answer="crane")).record.score == "X/6"


def test_the_same_game_is_logged_once(newspaper):
    newspaper.log(game("slate crane"))
    later = NewspaperLog(someone())
    assert later.log(game("slate crane")).message.startswith("Already logged")
    assert not later.can_undo
    assert logged_games() == ["slate crane"]


def test_a_correction_takes_the_place_of_the_game_just_logged(newspaper):
    newspaper.log(game("slate crank"))
    newspaper.log(game("slate crane"))
    newspaper.log(game("slate crane", YESTERDAY))
    [record] = History().finished()
    assert record.guesses == ("slate", "crane")
    assert record.puzzle == number_of(YESTERDAY)
    newspaper.undo()
    assert logged_games() == []


def test_another_days_game_is_no_correction(newspaper):
    newspaper.log(game("slate crane"))
    newspaper.log(game("slate moist", YESTERDAY))
    assert logged_games() == ["slate moist", "slate crane"]


def test_an_earlier_game_is_replaced_only_after_asking_and_undoing_brings_it_back(newspaper):
    NewspaperLog(someone()).log(game("slate crane"))
    with pytest.raises(Query, match="That day has SLATE CRANE"):
        newspaper.log(game("slate moist crane"))
    assert newspaper.log(game("slate moist crane")).message.endswith("3/6, in place of 2/6")
    newspaper.undo()
    assert logged_games() == ["slate crane"]


def test_an_imported_result_gains_its_words_and_outlasts_an_undo(newspaper):
    History().import_contents(Contents([], [SLATE_THEN_CRANE]), revive=False)
    with pytest.raises(GameError, match="A different result"):
        newspaper.log(game("slate moist crane"))
    newspaper.log(game("slate crane"))
    newspaper.undo()
    assert History().results() == [SLATE_THEN_CRANE]


@pytest.mark.parametrize(
    ("guesses", "refusal"),
    [("moist crane", "MOIST doesn't give row 1's squares"), ("crane", "has 2 guesses")],
)
def test_words_must_fit_the_shared_squares(newspaper, guesses, refusal):
    with pytest.raises(GameError, match=refusal):
        newspaper.log(game(guesses, shared=SLATE_THEN_CRANE))


def test_a_shared_loss_insists_on_its_answer(newspaper):
    loss = Result(number_of(TODAY), won=False, turns=6)
    for _attempt in range(2):
        with pytest.raises(AnswerWanted):
            newspaper.log(game(SIX_GUESSES, shared=loss))


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Wordle 9,999 1/6\n🟩🟩🟩🟩🟩", "Nobody has played"),
        ("Wordle 900 2/6\n🟩🟩🟩🟩🟩", "don't add up"),
        ("Taylor Wordle 88 1/6\n🟩🟩🟩🟩🟩", "another game"),
        ("Wordle 900 3/6\nWordle 901 4/6", "several games"),
    ],
)
def test_a_share_that_is_not_one_newspaper_game_is_refused(text, refusal):
    with pytest.raises(GameError, match=refusal):
        read_pasted_share(text, TODAY)


def test_the_line_mode_logs_reviews_and_undoes():
    conversation = Conversation(dealer().draw(Setup("wordle")))
    said = "\n".join(conversation.answer("!newspaper slate crane"))
    assert said.startswith("Logged Wordle 1,739, 2/6.")
    assert "SLATE" in said
    assert list(conversation.answer("!unlog")) == ["Wordle 1,739 is no longer logged."]
    assert logged_games() == []


def test_a_different_game_with_its_day_forgotten_is_no_correction(newspaper):
    newspaper.log(game("slate crane"))
    with pytest.raises(Query, match="That day has SLATE CRANE"):
        newspaper.log(game("slate plumb moist"))
    newspaper.log(game("slate plumb moist"))
    newspaper.undo()
    assert logged_games() == ["slate crane"]


def test_a_game_from_another_window_is_neither_corrected_nor_undone(newspaper):
    newspaper.log(game("slate crank"))
    other_window = NewspaperLog(someone())
    with pytest.raises(Query):
        other_window.log(game("moist crane"))
    other_window.log(game("moist crane"))

    with pytest.raises(Query, match="That day has MOIST CRANE"):
        newspaper.log(game("slate crane"))
    with pytest.raises(GameError, match="changed since"):
        newspaper.undo()
    assert logged_games() == ["moist crane"]


def test_moving_a_game_to_another_day_says_that_it_has_left_the_first(newspaper):
    newspaper.log(game("slate crane"))
    moved = newspaper.log(game("slate crane", YESTERDAY))
    assert moved.message == "Logged Wordle 1,738, 2/6, moved from Wordle 1,739"


def test_an_earlier_game_is_copied_to_another_day_only_after_asking(newspaper):
    NewspaperLog(someone()).log(game("slate crane"))
    with pytest.raises(Query, match="logged for Wordle 1,739 too"):
        newspaper.log(game("slate crane", YESTERDAY))
    assert logged_games() == ["slate crane"]
