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
    text = shared(setup, "crane", ["react"], high_contrast=True)
    assert text == f"wordgames-tui Wordle {code} X/1*\n\n🟦🟦🟧🟦⬛"


@pytest.mark.parametrize(
    ("game", "guesses", "rows"),
    [
        ("mastermind", ["RRRB", "BPRR"], "🟩🟨🟨⬛\n🟩🟩🟩🟩"),
        ("jotto", ["world", "hello"], "🟨🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"),
    ],
)
def test_other_games(game, guesses, rows):
    _heading, grid = shared(Setup(game), guesses[-1], guesses).split("\n\n")
    assert grid == rows


def test_a_code_means_the_same_in_every_release():
    assert CRANE.code == "PY3VF-A2CRG-ESFH"
    assert Challenge(Setup("wordle", language="es"), ("cañon",)).code == "DTS2X-VBHB9-X4P83-GNT6B-M"


@given(setups(), st.randoms())
def test_codes_carry_the_setup_and_the_secrets(setup, rng):
    symbols = "az" if setup.has_words else "RT"
    length = setup.length if setup.has_words else setup.pegs
    secrets = tuple("".join(rng.choices(symbols, k=length)) for _ in range(setup.boards))
    challenge = Challenge(setup, secrets)
    code = challenge.code

    is_ordinary = length * setup.boards <= 5 and not setup.is_match and not setup.last_reply
    if is_ordinary:
        assert len(code) <= 17
    assert Challenge.from_code(code) == challenge
    assert Challenge.from_code(code.lower().replace("-", " ")) == challenge
    assert Challenge.from_code(code.replace("0", "O").replace("1", "l")) == challenge


def test_several_boards_are_shared_two_abreast():
    text = shared(Setup("wordle", boards=2), "crane,react", ["react", "crane"])
    assert text.splitlines()[2:] == ["🟨🟨🟩🟨⬛ 🟩🟩🟩🟩🟩", "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜"]


def slips_of(code):
    """Yield the code with one character added, changed or dropped, or with two swapped."""
    characters = set(digits + ascii_uppercase) - set("OIL")  # those three are read as digits
    for place in range(len(code) + 1):
        head = code[:place]
        tail = code[place:]
        for character in characters:
            yield head + character + tail
            yield head + character + tail[1:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]


def test_every_slip_of_one_character_is_refused():
    code = CRANE.code.replace("-", "")
    for slip in set(slips_of(code)) - {code}:
        with pytest.raises(BadCode):
            Challenge.from_code(slip)


@given(st.text() | st.text(digits + "ABC-", max_size=20))
def test_anything_else_is_refused(text):
    with pytest.raises(GameError):
        Challenge.from_code(text)
