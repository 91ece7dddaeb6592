"""The standard games, and strategies for their words."""

from contextlib import suppress

from hypothesis import strategies as st

from assets import load_lexicon
from core import OPTIONS, BadSetup, Game, Jotto, Mastermind, Round, Setup, Wordle

WORDLE = Wordle(load_lexicon())
JOTTO = Jotto(load_lexicon())
MASTERMIND = Mastermind()

# Few letters, so that repeats, which are the hard part, turn up all the time.
letters = st.text("abcd", min_size=5, max_size=5)
codes = st.text("ROYGBP", min_size=4, max_size=4)


def board_after(rules, secret, *guesses):
    """Return the board that these guesses make against a secret."""
    round = Round.against(rules, secret, tries=30)
    for guess in guesses:
        round = round.play(guess)
    return round.boards[0]


@st.composite
def setups(draw):
    """Draw any set-up at all, on the built-in lists."""
    setup = Setup(draw(st.sampled_from(Game)))
    options = OPTIONS[setup.game]
    for name in draw(st.permutations(list(options))):
        value = draw(st.sampled_from(options[name]))
        with suppress(BadSetup):  # an earlier choice may rule this one out
            setup = setup.changed(**{name: value})
    return setup
