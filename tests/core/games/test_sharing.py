from string import ascii_uppercase, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.words.library import Library
from core import BadCode, Challenge, GameError, Setup, Source, share_text
from tests.core.examples import setups
from tests.histories import played

CRANE = Challenge(Setup("wordle"), ("crane",))


def shared(setup, secret, guesses, high_contrast=False, **fields):
    record = played(setup, secret, guesses, **fields)
    return share_text(record, Library().rules(setup), high_contrast=high_contrast)


def test_daily_wordle():
    text = shared(Setup("wordle"), "crane", ["react", "crane"], source=Source.DAILY, daily=12)
    assert text == "wordgames-tui Wordle daily 12 2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩"


def test_hard_mode_loss_in_high_contrast():
    setup = Setup("wordle", mode="hard", tries=1)
    code = Challenge(setup, ("crane",)).code
    assert (
        shared(setup, "crane", ["react"], True) == f"wordgames-tui Wordle {code} X/1*\n\n🟦🟦🟧🟦⬛"
    )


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
    assert CRANE.code == "PY3VF-A2CRG-ESFH"
    assert Challenge(Setup("wordle", language="es"), ("cañon",)).code == "DTS2X-VBHB9-X4P83-GNT6B-M"


@given(setups(), st.randoms())
def test_codes_carry_the_setup_and_the_secrets(setup, rng):
    symbols, length = ("RT", setup.pegs) if setup.game == "mastermind" else ("az", setup.length)
    secrets = tuple("".join(rng.choices(symbols, k=length)) for _ in range(setup.boards))
    code = Challenge(setup, secrets).code
    assert len(code) <= 17 or len("".join(secrets)) > 5 or setup.is_match or setup.last_reply
    for typed in (code, code.lower().replace("-", " "), code.replace("0", "O").replace("1", "l")):
        assert Challenge.from_code(typed) == (setup, secrets)


def test_several_boards_are_shared_two_abreast():
    text = shared(Setup("wordle", boards=2), "crane,react", ["react", "crane"])
    assert text.splitlines()[2:] == ["🟨🟨🟩🟨⬛ 🟩🟩🟩🟩🟩", "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜"]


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
