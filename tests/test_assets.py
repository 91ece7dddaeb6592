import pytest

from assets import daily_words, define, load_lexicon

COMMON = load_lexicon("common")
SCRABBLE = load_lexicon("scrabble")
ALL = load_lexicon("all")


def test_sizes():
    assert len(SCRABBLE.secrets) == 12_478
    assert len(SCRABBLE.guesses) == 12_478
    assert 2_300 <= len(COMMON.secrets) <= 2_600
    assert len(COMMON.guesses) > 12_700


def test_the_guesses_have_every_secret_once():
    guesses = set(COMMON.guesses)
    assert len(guesses) == len(COMMON.guesses)
    assert guesses.issuperset(COMMON.secrets)
    assert guesses.issuperset(SCRABBLE.secrets)
    assert guesses == set(ALL.secrets)


@pytest.mark.parametrize(
    "word", ["cakes", "baked", "james", "bitch", "buist", "fudgy", "flowy", "runup"]
)
def test_accepted_but_never_an_answer(word):
    assert word in COMMON
    assert word not in COMMON.secrets


def test_no_offensive_word_is_ever_drawn():
    assert len(COMMON.offensive) > 50
    for pool in (COMMON.drawable(), SCRABBLE.drawable(), ALL.drawable(), daily_words()):
        assert COMMON.offensive.isdisjoint(pool)


def test_secrets_are_likeliest_first():
    frequencies = [COMMON.frequency[word] for word in COMMON.secrets]
    assert frequencies == sorted(frequencies, reverse=True)
    assert ALL.secrets[: len(COMMON.secrets)] == COMMON.secrets
    assert COMMON.frequency.keys() == set(COMMON.guesses)


def test_definitions():
    assert all(define(word) for word in COMMON.secrets[::25])
    assert define("abbey")[0] == "noun"
    assert define("xxxxx") is None
