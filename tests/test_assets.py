import hashlib

import pytest

from assets import daily_words, define, load_lexicon

COMMON, SCRABBLE, ALL = map(load_lexicon, ("common", "scrabble", "all"))


def test_sizes():
    assert len(SCRABBLE.secrets) == len(SCRABBLE.guesses) == 12_478
    assert 2_300 <= len(COMMON.secrets) <= 2_600
    assert len(COMMON.guesses) == len(set(COMMON.guesses)) > 12_700
    assert set(COMMON.secrets) | set(SCRABBLE.secrets) <= set(COMMON.guesses) == set(ALL.secrets)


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


def test_the_daily_list_is_frozen():
    assert hashlib.sha256(" ".join(daily_words()).encode()).hexdigest()[:16] == "e2a849d58127e658"
