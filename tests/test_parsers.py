"""Whatever is typed or stored gives a value or a clear error."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from app.session.settings import CHOICES, Settings
from app.storage.history import History
from core import OPTIONS, Game, GameError, Setup
from core.coach import Query
from tests.core.games import JOTTO, MASTERMIND, WORDLE

typed = st.text() | st.text("0125gyb-., ()⬛🟩?*w", max_size=7)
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


@given(st.sampled_from([WORDLE, MASTERMIND, JOTTO]), typed)
def test_feedback(rules, text):
    with suppress(GameError):
        reply = rules.parse_reply(text)
        assert rules.parse_reply(rules.format_reply(reply)) == reply


@given(st.sampled_from([WORDLE, MASTERMIND, JOTTO]), typed | st.text("royg12É ", max_size=6))
def test_guesses(rules, text):
    with suppress(GameError):
        guess = rules.read(text)
        assert (len(guess), rules.read(guess)) == (rules.length, guess)


@given(typed, typed)
def test_finder_queries(pattern, anagram):
    with suppress(GameError):
        assert Query(pattern, anagram=anagram).select(["gyb"]) in ([], ["gyb"])


@given(st.sampled_from(Game), options)
def test_setups(game, chosen):
    with suppress(GameError):
        setup = Setup.from_dict({"game": game, **chosen})
        assert Setup.from_dict(setup.to_dict()) == setup


@given(st.sampled_from([*CHOICES, *Game]), values | options)
def test_settings(tmp_path_factory, name, value):
    history = History(tmp_path_factory.mktemp("settings") / "history")
    history.save_value("settings", name, value)
    settings = Settings(history)
    assert all(settings[name] in choices for name, choices in CHOICES.items())
    assert [settings.setup(game).game for game in Game] == list(Game)
