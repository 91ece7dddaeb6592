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
typed_texts = st.text() | st.text("0125gyb-., ()⬛🟩?*w", max_size=7)
spaces = st.text(" \t", max_size=2)
cases = st.sampled_from([str.lower, str.upper, str.title])
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-1, 12)
    | st.floats()
    | st.sampled_from(["hard", "", "all"])
)
json_values = (
    scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(), scalars, max_size=2)
)
stored_options = st.dictionaries(
    st.sampled_from([*OPTIONS["wordle"], *OPTIONS["jotto"], "pegs", "own_words"]),
    json_values,
    max_size=2,
)


def value_or_none(parse, *arguments):
    """Return what is parsed, or None for a refusal, which must have a message."""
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
    with pytest.raises(GameError):
        rules.read(guess + guess[0])
    with pytest.raises(GameError):
        rules.read(guess[1:] + foreign)
    with pytest.raises(GameError):
        rules.parse_reply(feedback + foreign)


@given(games, typed_texts | st.text("royg12É ", max_size=6))
def test_any_text_is_refused_or_read_as_a_sound_guess_or_reply(rules, text):
    guess = value_or_none(rules.read, text)
    if guess is not None:
        assert len(guess) == rules.length
        assert rules.read(guess) == guess
    reply = value_or_none(rules.parse_reply, text)
    if reply is not None:
        assert rules.parse_reply(rules.format_reply(reply)) == reply


@given(st.text("ab?*", min_size=1, max_size=4), cases)
def test_a_finders_pattern_matches_as_a_shells_does(pattern, case):
    words = ["a", "ab", "aba", "abba", "bab"]
    matching = [word for word in words if fnmatchcase(word, pattern)]
    assert Query(case(pattern)).select(words) == matching


@given(typed_texts, typed_texts)
def test_any_text_is_refused_or_makes_a_query_that_works(pattern, anagram):
    query = value_or_none(Query, pattern, "", "", anagram)
    if query is not None:
        assert query.select(["gyb"]) in ([], ["gyb"])


@given(setups(), stored_options)
def test_a_set_up_is_read_back_as_it_was_stored_and_nonsense_is_refused(setup, options):
    assert Setup.from_dict(setup.to_dict()) == setup
    other = value_or_none(Setup.from_dict, {"game": setup.game, **options})
    if other is not None:
        assert Setup.from_dict(other.to_dict()) == other


@given(setups(), st.sampled_from([*SETTINGS, *Game]), json_values | stored_options)
def test_nonsense_in_one_setting_leaves_the_others(tmp_path_factory, setup, spoiled, nonsense):
    history = History(tmp_path_factory.mktemp("settings") / "history")
    for name, setting in SETTINGS.items():
        history.save_value("settings", name, setting.choices[-1])
    history.save_value("settings", setup.game, setup.to_dict())
    history.save_value("settings", spoiled, nonsense)

    settings = Settings(history)
    for name, setting in SETTINGS.items():
        value = setting.read(settings)
        if name != spoiled:
            assert value == setting.choices[-1]
        elif name != "theme":  # only the screens know every theme
            assert value in setting.choices
    if spoiled != setup.game:
        assert settings.setup(setup.game) == setup.in_language(settings.language)
    for game in Game:
        assert settings.setup(game).game is game
