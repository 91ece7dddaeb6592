import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import BadCode, Challenge, GameError, Setup
from core.games.cipher import encipher
from core.history.reply_code import REPLY_CODE_LABEL, ReplyCode, find_reply_codes
from core.history.rivalry import NamedGame, ranked, tidy_name, winners
from tests.histories import played

CRANE = Challenge(Setup("wordle"), ("crane",))
ANN = ReplyCode("Ann", CRANE, ("slate", "brace", "crane"))


def test_a_code_never_changes():
    assert ANN.code == "RN1DK-Q73E0-S8YGH-5W149-8299N-4WZ9F-MFYJ"


@pytest.mark.parametrize(
    "reply",
    [
        ANN._replace(name="José 李", daily=728, helped=True),
        ANN._replace(guesses=()),
        ReplyCode("B", Challenge(Setup("mastermind"), ("ROYG",)), ("RROO", "ROYB")),
        ReplyCode("C", Challenge(Setup("wordle", language="de"), ("größe",)), ("käfig", "größe")),
        ReplyCode(
            "D", Challenge(Setup("wordle", boards=2), ("crane", "moist")), ("moist", "crane")
        ),
        ReplyCode(
            "E", Challenge(Setup("wordle", length=11, tries=30), ("z" * 11,)), ("y" * 11,) * 30
        ),
    ],
)
def test_a_code_reads_back(reply):
    assert find_reply_codes(f"{REPLY_CODE_LABEL} {reply.code}") == [reply]


@pytest.mark.parametrize(
    "travel",
    [
        str.lower,
        lambda code: f"[12:01] Ann: {REPLY_CODE_LABEL} {code}\r\nsee you",
        lambda code: f"│ {REPLY_CODE_LABEL} {code[:20]}  │\n│ {code[20:]}    │",
        lambda code: f"> {code[:18]}\r\n> {code[18:]}\r\n",
        lambda code: code.replace("-", "–").replace("0", "O"),
        lambda code: f"\u200e{code[:9]}\u200b{code[9:]}.",
    ],
)
def test_a_code_is_found_however_it_travelled(travel):
    assert find_reply_codes(travel(ANN.code)) == [ANN]


def test_wrapped_codes_are_found_among_other_talk():
    bob = ANN._replace(name="Bob")
    chat = ""
    for code in (ANN.code, bob.code):
        chat += f"{REPLY_CODE_LABEL}\n{code[:20]}\n{code[20:]}\nyour turn\n"
    assert find_reply_codes(chat) == [ANN, bob]


def test_a_damaged_code_is_not_passed_over():
    with pytest.raises(GameError, match="cut short"):
        find_reply_codes(
            f"wordgames-tui Wordle {CRANE.code} 3/6\n{REPLY_CODE_LABEL} {ANN.code[:-3]}"
        )


def test_every_cut_and_every_wrong_character_is_called_damage():
    code = ANN.code
    cut = [code[:end].rstrip("-") for end in range(7, len(code))]
    places = [place for place, character in enumerate(code) if character != "-"]
    mistyped = [f"{code[:place]}U{code[place + 1 :]}" for place in places]
    for damaged in cut + mistyped:
        with pytest.raises(BadCode, match="damaged"):
            find_reply_codes(damaged)


@pytest.mark.parametrize("sound", [ANN.code, f"{REPLY_CODE_LABEL} {ANN.code}", CRANE.code])
def test_a_sound_code_does_not_hide_a_damaged_one(sound):
    with pytest.raises(BadCode, match="damaged"):
        find_reply_codes(f"{sound} {ANN._replace(name='Bob').code[:-1]}")


def test_talk_and_a_wrapped_challenge_are_not_damage():
    long = Challenge(Setup("wordle", boards=4), ("crane", "moist", "slate", "brave")).code
    text = (
        f"state-of-the-art 2026-01-31 {long[:24]}\n{long[24:]} 9/9\n{REPLY_CODE_LABEL} {ANN.code}"
    )
    assert find_reply_codes(text) == [ANN]


def test_neither_kind_of_code_is_taken_for_the_other():
    assert find_reply_codes(CRANE.code) == []
    assert Challenge.from_code(f"{ANN.code} {CRANE.code}") == CRANE
    with pytest.raises(BadCode):
        Challenge.from_code(ANN.code)


@given(st.integers(1, 2**250))
def test_any_number_is_a_reply_or_a_refusal(number):
    with_known_version = number * 4
    try:
        name = ReplyCode.from_code(encipher(with_known_version, "reply")).name
    except GameError:
        return
    assert name == tidy_name(name)


@given(st.text())
def test_a_name_has_nothing_that_a_terminal_or_markup_acts_on(text):
    name = tidy_name(f"a\x1b[2J\x9b\u202e\n{text}")
    assert name.isprintable()
    assert "[" not in name
    assert len(name) <= 16
    assert tidy_name(name) == name


def test_fewer_guesses_win_but_not_with_help():
    wordle = Setup("wordle")
    helped = NamedGame("A", played(wordle, "crane", ["crane"], help=("fact",)))
    slow = NamedGame("B", played(wordle, "crane", ["slate", "crane"]))
    lost = NamedGame("C", played(wordle, "crane", [], give_up=True))
    assert ranked([lost, helped, slow]) == [slow, helped, lost]
    assert winners([helped, slow]) == [slow]
    assert winners([lost, helped]) == [helped]
    assert winners([lost]) == []
