"""Notes with a day on one line, and its guesses below."""

import pytest

from app.importing.readers.questions import AmbiguousDates
from core import GameError
from tests.app.files import bring, held

FIRST_GAME = {957: "crane algae alive"}
SECOND_DAY = "2024-02-13\nslate\nscram"
SECOND_GAME = {969: "slate scram"}
SIX_MISSES = "crane\nslate\nmoist\nscrap\nalgae\nolive"


@pytest.mark.parametrize(
    "heading",
    [
        "-- Feb 1, 2024",
        "2024-02-01",
        "## Thursday 1st February 2024",
        "**1.2.2024**",
        "Wordle 957",
        "Wordle #957:",
        "Wordle 957 3/6",
        "#957",
        "957",
        "Wordle 957 (1 Feb 2024)",
        "Wordle 957\n2024-02-01",
        "Day 12: 2024-02-01",
        "Wordle 2024-02-01",
        "My games\n\n2024-02-01\n",
    ],
)
def test_a_day_is_a_date_or_a_puzzles_number(heading):
    outcome = bring(f"{heading}\nCRANE\nALGAE\nALIVE")
    assert not outcome.skipped
    assert held() == FIRST_GAME


@pytest.mark.parametrize(
    "guesses",
    [
        "1. crane\n2. algae\n3. alive",
        "- Crane\n- Algae\n- Alive ✅",
        "crane ⬛⬛🟨⬛🟩\nalgae (4 left)\nalive 🟩🟩🟩🟩🟩\n3/6",
        "C R A N E\nA L G A E\nA L I V E",
        "crane\n\nalgae\n\n\nalive\n",
        "crane, algae, alive",
        "crane\nalgae\nalive\nthat was lucky",
        "crane\nalgae\nalive\n\nMarch",
    ],
    ids=range(8),
)
def test_guesses_as_people_write_them(guesses):
    bring(f"2024-02-01\n{guesses}\n{SECOND_DAY}")
    assert held() == FIRST_GAME | SECOND_GAME


def test_a_loss_with_its_answer_is_a_round():
    bring(f"2024-02-01\n{SIX_MISSES}\nX (answer: ALIVE)")
    assert held() == {957: "crane slate moist scrap algae olive"}


def test_a_loss_without_its_answer_is_a_result():
    bring(f"2024-02-01\n{SIX_MISSES}\nfailed")
    assert held() == {957: "X/6"}


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("Feb 1\ncrane\nalive", "with its year"),
        ("2024-02-01\ncrane\nalga\nalive", "'alga' isn't a word of five letters"),
        ("2024-02-01 4/6\ncrane\nalive", "don't add up"),
        ("2024-02-01: crane\nalgae\nalive", "'crane' may be a guess or the answer"),
    ],
)
def test_a_doubtful_day_is_passed_over(entry, why):
    [(place, cause)] = bring(f"{entry}\n\n{SECOND_DAY}").skipped
    assert place == "line 1"
    assert why in cause
    assert held() == SECOND_GAME


def test_an_ambiguous_date_is_asked_about():
    notes = "01/02/2024\ncrane\nalgae\nalive"
    with pytest.raises(AmbiguousDates):
        bring(notes)
    bring(notes, dates="dmy")
    assert held() == FIRST_GAME


def test_one_word_a_day_is_a_list_of_answers():
    with pytest.raises(GameError, match="lists answers"):
        bring("2024-02-01\nalive\n2024-02-13\nscram")


@pytest.mark.parametrize("heading", ["Saturday", "Quordle 738"])
def test_words_under_another_kind_of_heading_do_not_join_the_day_above(heading):
    bring(f"2024-02-01\ncrane\nalgae\nalive\n{heading}\nadieu\nmicro\n{SECOND_DAY}")
    assert held() == FIRST_GAME | SECOND_GAME
