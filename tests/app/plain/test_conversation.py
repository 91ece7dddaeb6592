"""The line mode, driven without standard input."""

import pytest

from app.plain.conversation import Conversation
from app.session.play.dealer import Dealer
from app.storage.history import History
from app.words.own import OwnWords
from core import Cancelled, Setup, Source
from tests.histories import played, someone
from tests.shares import QUORDLE, QUORDLE_GUESSES

FEW_WORDS = ("crane", "fuzzy", "moist", "slate", "sport", "stork", "storm", "story", "worst")
"""A list on which the solver has next to nothing to work out."""


class Chat:
    """A conversation that opens on a round against these secrets, on any `only_words` given."""

    def __init__(self, game, *secrets, only_words=(), **options):
        player = someone(seed=1)
        setup = Setup(game, **options)
        if only_words:
            own_words = OwnWords("few", answers=only_words, guesses=only_words)
            setup = player.library.add(setup, own_words)
        seat = Dealer(player).chosen(setup, *secrets, listed=True)
        self.conversation = Conversation(seat)
        list(self.conversation.begin())

    def say(self, *texts):
        """Type each text in turn, and return the reply to the last."""
        for text in texts:
            reply = "\n".join(self.conversation.answer(text))
        return reply

    @property
    def prompt(self):
        return self.conversation.prompt.text


def unfinished_round():
    """Return the stored record of the round that is under way."""
    [record] = History().unfinished()
    return record


def last_line(text):
    return text.splitlines()[-1]


# Playing


def test_both_warnings():
    look_alikes = ("fight", "light", "might", "night", "sight", "tight")
    chat = Chat("wordle", "light", only_words=("crane", "flans", *look_alikes))
    assert "IGHT and" not in chat.say("crane", "tight")

    assert "clue-warning is on" in chat.say("!set trap-warning on", "!set clue-warning on")
    assert chat.say("crane") == "You played that in row 1. Type it again to play it anyway."
    assert "Four words end in IGHT and three tries are left;" in chat.say("crane")
    assert unfinished_round().help == ("warning",)


def test_jottos_marks_and_aids():
    chat = Chat("jotto", "hello")
    chat.say("world", "drawn")

    assert chat.say("!mark wll") == "Marked in: L. Marked out: W."
    assert chat.say("!mark in a w", "!mark clear l") == "Marked in: A W. Marked out: none."
    assert chat.say("!mark out x7") == "'7' isn't a letter in this game."
    assert unfinished_round().notes == ("aw", "")

    first_aid = chat.say("!aids")
    assert "Proved in: L O." in first_aid
    assert "DRAWN scored 0, but" in first_aid
    assert "WORLD 2: OL." in chat.say("!aids")
    assert "HOTEL" in chat.say("!aids")
    assert chat.say("!aids") == first_aid
    assert unfinished_round().help == ("proved", "matches", "anagrams")


def test_the_finder_counts_as_help_in_a_round():
    chat = Chat("wordle", "story")
    chat.say("crane")
    assert "Say what to find" in chat.say("!find")
    assert chat.say("!find qqq??") == "0 words."
    assert unfinished_round().help == ()

    found = chat.say("!find st* without m candidates")
    assert "STORY, very common. noun:" in found
    assert "STATE" not in found
    assert "STORM" not in found
    assert unfinished_round().help == ("finder",)


def test_statistics():
    History().merge([played(Setup("wordle"), "crane", ["slate", "crane"])])
    chat = Chat("wordle", "story")
    assert "Wordle, standard: played 1, win % 100" in chat.say("!stats")


def test_the_board_is_shown_again():
    chat = Chat("wordle", "story")
    _heading, *board = chat.say("crane", "!board").splitlines()
    assert board == [
        "You guessed CRANE: 01000. C miss, R misplaced, A miss, N miss, E miss.",
        "Ruled out: A C E N. 96 candidates left.",
    ]


def test_a_share_in_high_contrast():
    chat = Chat("wordle", "crane")
    chat.say("react", "crane", "!set theme high-contrast")
    assert "🟦🟦🟧🟦⬛\n🟧🟧🟧🟧🟧" in chat.say("!share")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!hnit", "'!hnit' isn't a command here"),
        ("!aids", "'!aids' isn't a command here"),
        ("!set colour red", "'colour' isn't a setting"),
        ("!set marks maybe", "marks is one of off, on"),
        ("!review", "when the round is over"),
        ("!retry", "when the round is over"),
    ],
)
def test_a_command_that_cannot_be_obeyed_says_why(text, cause):
    chat = Chat("wordle", "crane")
    assert cause in chat.say(text)


def test_the_scrabble_list_is_listed_after_each_guess():
    chat = Chat("wordle", "buist", words="scrabble")
    assert chat.say("milky").endswith("and 1,027 more")

    whole_list = chat.say("!list all").split()
    assert len(whole_list) > 1100

    shorter_list = last_line(chat.say("pound")).split()
    assert len(shorter_list) == 52
    assert last_line(chat.say("rates")) == "QUIST BUIST BUSTI"


@pytest.mark.parametrize("answer", ["n", "", "maybe", "crane"])
def test_any_answer_but_yes_leaves(answer):
    chat = Chat("wordle", "crane")
    chat.say("crane", " YES", "!giveup")
    assert chat.say(answer).strip() == "Goodbye."
    assert chat.conversation.over


def test_a_review_saves_its_skill_and_a_retry_counts_for_nothing():
    chat = Chat("wordle", "story", only_words=FEW_WORDS)
    chat.say("crane", "fuzzy", "story")

    assert "skill" not in chat.say("!review")
    [record] = History().finished()
    assert f"The round: skill {record.skill}," in chat.say("!maths")

    assert "You guessed CRANE" in chat.say("!retry 2")
    assert "1 played" in chat.say("story")


def test_slow_work_can_be_cancelled():
    seat = Dealer(someone()).draw(Setup("wordle"))
    conversation = Conversation(seat, stop=lambda: True)
    with pytest.raises(Cancelled):
        list(conversation.answer("!hint"))


# Two windows on one round


def test_a_round_that_ended_in_another_window():
    first = Chat("wordle", "crane")
    second = Chat("wordle", "crane")
    first.say("crane")
    assert "moved on in another window" in second.say("slate")
    assert second.prompt.startswith("Play again")


def test_a_hint_for_a_round_that_has_moved_on_shows_the_round_instead():
    first = Chat("wordle", "crane")
    second = Chat("wordle", "crane")
    first.say("slate")
    assert "You guessed SLATE" in second.say("!hint")
    assert unfinished_round().help == ()


# The assistant


def test_the_assistant_takes_a_guess_and_then_its_feedback():
    chat = Chat("wordle", "crane")
    chat.say("slate")
    assert "The assistant: Wordle." in chat.say("!assist")

    chat.say("crane")
    assert chat.prompt == "Feedback on CRANE: "
    assert "isn't Wordle feedback" in chat.say("byb")
    assert chat.say("bybbb").endswith("479 candidates left, 112 of them likely.")

    assert "You guessed SLATE" in chat.say("!back")


def test_the_assistant_corrects_mistyped_feedback():
    chat = Chat("wordle", "crane")
    chat.say("!assist", "crane bybbb", "moist=02011")
    assert "!fix 1 takes moist=01011 for row 2" in chat.say("sport 20221")
    assert "STORY" not in chat.say("!fix")
    assert "STORY" in chat.say("!list")


def test_the_assistant_hints_reviews_and_logs():
    chat = Chat("wordle", "crane", only_words=FEW_WORDS)
    chat.say("!assist", "crane bybbb")
    assert "at worst" in chat.say("!hint", "!hint", "!hint")

    chat.say("moist=01011", "sport 20221", "stork=22220")
    assert "Solved in 5" in chat.say("story ggggg")
    assert "Solved in 4" in chat.say("!undo 4")

    review = chat.say("!review")
    chat.say("!log")
    [record] = History().finished()
    assert record.source is Source.OUTSIDE
    assert record.score == "4/6"
    assert f"{record.cost:.2f} for decisions" in review


def test_the_assistant_takes_a_share_text_a_line_at_a_time():
    chat = Chat("wordle", "crane")
    chat.say("!assist", "Wordle 1,234 2/6", "", "⬛🟨⬛⬛⬛", "🟩🟩🟩🟩🟩")
    assert "CRANE: 01000." in chat.say("crane")
    assert "Solved in 2" in chat.say("story")


def test_clues_that_fit_no_word_may_mean_that_we_lack_it():
    chat = Chat("wordle", "crane")
    assert "dictionary may lack the word" in chat.say("!assist", "fuzzy=22221")


def test_clues_that_fit_no_code_are_not_blamed_on_the_dictionary():
    chat = Chat("mastermind", "ROYG")
    assert "dictionary" not in chat.say("!assist", "rroo=3,1")


# The computer


def test_the_computers_challenge():
    chat = Chat("mastermind", "ROYG")
    chat.say("!set strategy minimax", "!computer")

    game = chat.say("rgbp")
    assert "Its worst case is the least bad" in game
    assert "The computer guesses RROO: 1,0." in game
    assert "It found your secret in" in last_line(game)

    assert "isn't a colour" in chat.say("rgbx")


# Several boards


@pytest.mark.usefixtures("short_lists")
def test_one_board_says_what_is_known_of_each_letter():
    chat = Chat("wordle", "crane", "story", boards=2)
    reply = chat.say("slate", "!board 2")
    assert "Exact: S in place 1. Misplaced: T. Ruled out: A E L. Not tried: B C D" in reply
    assert not unfinished_round().help
    assert chat.say("!board 3") == "Give a board from 1 to 2."


@pytest.mark.usefixtures("short_lists")
def test_the_assistant_takes_a_quordle_a_line_at_a_time():
    chat = Chat("wordle", "story")
    chat.say("!assist", *QUORDLE.splitlines())
    first_guess, *other_guesses = QUORDLE_GUESSES
    assert "now has 4 boards" in chat.say(first_guess)
    assert "Solved in 5 guesses" in chat.say(*other_guesses)


@pytest.mark.usefixtures("short_lists")
@pytest.mark.parametrize("next_line", ["!board", "slate?"])
def test_a_command_or_a_mistyped_guess_ends_a_pasted_quordle(next_line):
    chat = Chat("wordle", "story")
    chat.say("!assist", *QUORDLE.splitlines())
    assert "now has 4 boards" in chat.say(next_line)
