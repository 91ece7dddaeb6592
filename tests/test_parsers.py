"""What is well formed is read as it is meant. Anything else gives a value or a clear error."""

from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.session.coach.clues import read_turn
from app.session.settings import SETTINGS, Settings
from app.storage.history import History
from core import OPTIONS, Game, GameError, Setup
from core.coach import Query
from tests.core.examples import JOTTO, MASTERMIND, WORDLE, setups

games = st.sampled_from([WORDLE, MASTERMIND, JOTTO])
typed = st.text() | st.text("0125gyb-., ()⬛🟩?*w", max_size=7)
spaces = st.text(" \t", max_size=2)
cases = st.sampled_from([str.lower, str.upper, str.title])
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-1, 12)
    | st.floats()
    | st.sampled_from(["hard", "", "all"])
)
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(), scalars, max_size=2)
options = st.dictionaries(
    st.sampled_from([*OPTIONS["wordle"], *OPTIONS["jotto"], "pegs", "own_words"]),
    values,
    max_size=2,
)


def read(parse, *arguments):
    """The value, or None for a refusal, which must have a message."""
    try:
        return parse(*arguments)
    except GameError as error:
        message = str(error)
    assert message
    return None


@given(games, st.data(), spaces, cases, st.sampled_from(["=", " ", " = "]))
def test_a_clue_is_read_however_it_is_spaced_and_cased(rules, data, space, case, between):
    guess = data.draw(st.text(rules.alphabet, min_size=rules.length, max_size=rules.length))
    reply = data.draw(st.sampled_from(rules.replies))
    feedback = rules.format_reply(reply)
    assert rules.read(space + case(guess) + space) == guess
    assert rules.parse_reply(space + case(feedback) + space) == reply
    assert read_turn(rules, space + case(guess + between + feedback)) == (guess, (reply,))


@given(games, st.data(), st.sampled_from("7é!"))
def test_one_symbol_too_many_or_a_foreign_one_is_refused(rules, data, foreign):
    guess = data.draw(st.sampled_from(rules.lexicon.guesses[:50]))
    feedback = rules.format_reply(data.draw(st.sampled_from(rules.replies)))
    for parse, text in (
        (rules.read, guess + guess[0]),
        (rules.read, guess[1:] + foreign),
        (rules.parse_reply, feedback + foreign),
    ):
        with pytest.raises(GameError):
            parse(text)


@given(games, typed | st.text("royg12É ", max_size=6))
def test_any_text_as_a_guess_or_as_feedback(rules, text):
    guess, reply = read(rules.read, text), read(rules.parse_reply, text)
    assert guess is None or (len(guess), rules.read(guess)) == (rules.length, guess)
    assert reply is None or rules.parse_reply(rules.format_reply(reply)) == reply


@given(st.text("ab?*", min_size=1, max_size=4), cases)
def test_a_finders_pattern(pattern, case):
    words = ["a", "ab", "aba", "abba", "bab"]
    assert Query(case(pattern)).select(words) == [w for w in words if fnmatchcase(w, pattern)]


@given(typed, typed)
def test_any_text_as_a_query(pattern, anagram):
    query = read(Query, pattern, "", "", anagram)
    assert query is None or query.select(["gyb"]) in ([], ["gyb"])


@given(setups(), options)
def test_setups(setup, chosen):
    assert Setup.from_dict(setup.to_dict()) == setup
    other = read(Setup.from_dict, {"game": setup.game, **chosen})
    assert other is None or Setup.from_dict(other.to_dict()) == other


@given(setups(), st.sampled_from([*SETTINGS, *Game]), values | options)
def test_nonsense_in_one_setting_leaves_the_others(tmp_path_factory, setup, name, value):
    history = History(tmp_path_factory.mktemp("settings") / "history")
    kept = {each: setting.choices[-1] for each, setting in SETTINGS.items()}
    for each, choice in (*kept.items(), (setup.game, setup.to_dict()), (name, value)):
        history.save_value("settings", each, choice)
    settings = Settings(history)
    read = {each: setting.read(settings) for each, setting in SETTINGS.items()}
    assert all(read[each] == kept[each] for each in kept if each != name)
    assert all(read[each] in SETTINGS[each].choices for each in kept if each != "theme")
    assert settings.setup(setup.game) == setup.in_language(settings.language) or name == setup.game
    assert [settings.setup(game).game for game in Game] == list(Game)
