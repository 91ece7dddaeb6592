from string import ascii_uppercase, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.library import Library
from core import BadCode, Challenge, Difficulty, GameError, Mode, Setup, Source, Words, share_text
from tests.histories import played

CRANE = Challenge(Setup("wordle"), "crane")


def shared(setup, secret, guesses, high_contrast=False, **fields):
    record = played(setup, secret, guesses, **fields)
    return share_text(record, Library().rules(setup), high_contrast=high_contrast)


def test_daily_wordle():
    text = shared(Setup("wordle"), "crane", ["react", "crane"], source=Source.DAILY, daily=12)
    assert text == "Wordle 12 2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩"


def test_hard_mode_loss_in_high_contrast():
    setup = Setup("wordle", mode="hard", tries=1)
    code = Challenge(setup, "crane").code
    assert shared(setup, "crane", ["react"], True) == f"Wordle {code} X/1*\n\n🟦🟦🟧🟦⬛"


@pytest.mark.parametrize(
    ("game", "guesses", "rows"),
    [
        ("mastermind", ["RRRB", "BPRR"], "🟩🟨🟨⬛\n🟩🟩🟩🟩"),
        ("jotto", ["world", "hello"], "🟨🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"),
    ],
)
def test_other_games(game, guesses, rows):
    assert shared(Setup(game), guesses[-1], guesses).partition("\n\n")[2] == rows


def test_a_code_means_the_same_in_every_release():
    assert CRANE.code == "2NFZM-ZGH9E-847"


@given(
    st.builds(
        Setup,
        st.just("wordle"),
        *map(st.sampled_from, (Mode, Difficulty, Words)),
        st.integers(1, 30),
    ),
    st.text("az", min_size=5, max_size=5),
)
def test_codes_carry_the_setup_and_the_secret(setup, secret):
    code = Challenge(setup, secret).code
    assert len(code) <= 17
    for typed in (code, code.lower().replace("-", " "), code.replace("0", "O").replace("1", "l")):
        assert Challenge.from_code(typed) == (setup, secret)


def test_mastermind_code():
    challenge = Challenge(Setup("mastermind", tries=10), "RROP")
    assert Challenge.from_code(challenge.code) == challenge


def test_every_slip_of_one_character_is_refused():
    code = CRANE.code.replace("-", "")
    symbols = set(digits + ascii_uppercase) - set("OIL")
    splits = [(code[:n], code[n:]) for n in range(len(code) + 1)]
    slips = {
        head + symbol + tail[skip:]
        for head, tail in splits
        for symbol in (*symbols, "")
        for skip in (0, 1)
    }
    slips |= {head + tail[:2][::-1] + tail[2:] for head, tail in splits}
    for slip in slips - {code}:
        with pytest.raises(BadCode):
            Challenge.from_code(slip)


@given(st.text() | st.text(digits + "ABC-", max_size=20))
def test_anything_else_is_refused(text):
    with pytest.raises(GameError):
        Challenge.from_code(text)
