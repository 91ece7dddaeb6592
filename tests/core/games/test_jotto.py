import pytest
from hypothesis import given

from assets import load_lexicon
from core import BadReply, Board, Jotto, Mark, Notes
from tests.core.examples import JOTTO, board_after, letters


@pytest.mark.parametrize(
    ("guess", "secret", "score"),
    [
        ("world", "hello", "2"),
        ("skill", "hello", "2"),
        ("geese", "eerie", "3"),
        ("pasta", "class", "2"),
        ("least", "steal", "5"),
        ("steal", "steal", "solved"),
    ],
)
def test_worked_scores(guess, secret, score):
    assert JOTTO.format_reply(JOTTO.score(guess, secret)) == score


def test_an_anagram_does_not_win():
    assert not board_after(JOTTO, "steal", "least").solved
    assert board_after(JOTTO, "steal", "least", "steal").solved


def test_worked_candidates():
    rules = Jotto(load_lexicon("scrabble"))
    assert board_after(rules, "hello", "world", "skill").counts[1:] == [2_991, 677]
    anagrams = Board(rules).with_clue("least", rules.parse_reply("5")).candidates
    assert len(anagrams) == 11
    assert "least" not in anagrams


@given(letters, letters)
def test_scores_are_symmetric(one, other):
    assert JOTTO.score(one, other) == JOTTO.score(other, one)


@pytest.mark.parametrize("text", ["6", "-1", "two", "", "²"])
def test_unreadable_feedback(text):
    with pytest.raises(BadReply, match="0 to 5"):
        JOTTO.parse_reply(text)


def test_notes_cycle_through_out_in_and_unmarked():
    out = Notes().cycled("a")
    assert out.marks() == {"a": Mark.MISS}
    assert out.cycled("a").marks() == {"a": Mark.EXACT}
    assert out.cycled("a").cycled("a") == Notes()
