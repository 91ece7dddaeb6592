"""The line mode, driven without standard input."""

import pytest

from app.plain.conversation import Conversation
from app.session.play.dealer import Dealer
from app.storage.history import History
from core import Cancelled, Setup, Source
from tests.histories import played, someone


class Chat:
    def __init__(self, game, secret, **options):
        self.player = someone(seed=1)
        play = Dealer(self.player).chosen(Setup(game, **options), *secret.split(), listed=True)
        self.conversation = Conversation(play)
        self.opening = "\n".join(self.conversation.begin())

    def __call__(self, *texts):
        """What is said to the last of these."""
        return ["\n".join(self.conversation.answer(text)) for text in texts][-1]

    @property
    def prompt(self):
        return self.conversation.prompt.text


def test_both_warnings():
    say = Chat("wordle", "light")
    assert "IGHT and" not in say("crane", "tight")
    assert "clue-warning is on" in say("!set trap-warning on", "!set clue-warning on")
    assert say("crane") == "You played that in row 1. Type it again to play it anyway."
    assert "Four words end in IGHT and three tries are left;" in say("crane")
    assert History().unfinished()[0].help == ("warning",)


def test_jottos_marks_and_aids():
    say = Chat("jotto", "hello")
    assert say("world", "drawn", "!mark wll") == "Marked in: L. Marked out: W."
    assert say("!mark in a w", "!mark clear l") == "Marked in: A W. Marked out: none."
    assert say("!mark out x7") == "'7' isn't a letter in this game."
    assert History().unfinished()[0].notes == ("aw", "")
    first, second, third, again = (say("!aids") for _ in range(4))
    assert "Proved in: L O." in first
    assert "DRAWN scored 0, but" in first
    assert "WORLD 2: OL." in second
    assert "HOTEL" in third
    assert again == first
    assert History().unfinished()[0].help == ("proved", "matches", "anagrams")


def test_the_finder_counts_as_help_in_a_round():
    say = Chat("wordle", "story")
    assert "Say what to find" in say("crane", "!find")
    assert say("!find qqq??") == "0 words."
    assert History().unfinished()[0].help == ()
    found = say("!find st* without m candidates")
    assert "STORY, very common. noun:" in found
    assert not any(word in found for word in ("STATE", "STORM"))
    assert History().unfinished()[0].help == ("finder",)


def test_statistics_and_the_board():
    History().merge([played(Setup("wordle"), "crane", ["slate", "crane"])])
    say = Chat("wordle", "story")
    assert "Wordle, standard: played 1, win % 100" in say("!stats")
    assert say("crane", "!board").splitlines()[1:] == [
        "You guessed CRANE: 01000. C miss, R misplaced, A miss, N miss, E miss.",
        "Ruled out: A C E N. 96 candidates left.",
    ]


def test_a_share_in_high_contrast():
    say = Chat("wordle", "crane")
    shared = say("react", "crane", "!set theme high-contrast", "!share")
    assert "🟦🟦🟧🟦⬛\n🟧🟧🟧🟧🟧" in shared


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
    assert cause in Chat("wordle", "crane")(text)


def test_the_scrabble_list_is_listed_after_each_guess():
    say = Chat("wordle", "buist", words="scrabble")
    assert say("milky").endswith("and 1,027 more")
    assert len(say("!list all").split()) > 1100
    assert len(say("pound").splitlines()[-1].split()) == 52
    assert say("rates").splitlines()[-1] == "QUIST BUIST BUSTI"


@pytest.mark.parametrize("answer", ["n", "", "maybe", "crane"])
def test_any_answer_but_yes_leaves(answer):
    say = Chat("wordle", "crane")
    say("crane", " YES", "!giveup")
    assert (say(answer).strip(), say.conversation.over) == ("Goodbye.", True)


def test_a_review_saves_its_skill_and_a_retry_counts_for_nothing():
    say = Chat("wordle", "story")
    review = say("crane", "fuzzy", "story", "!review")
    assert f"Skill {History().finished()[0].skill}," in review
    assert "You guessed CRANE" in say("!retry 2")
    assert "1 played" in say("story")


def test_the_assistant_step_by_step():
    say = Chat("wordle", "crane")
    assert "The assistant: Wordle." in say("slate", "!assist")
    say("crane")
    assert say.prompt == "Feedback on CRANE: "
    assert "isn't Wordle feedback" in say("byb")
    assert say("bybbb").endswith("479 candidates left, 112 of them likely.")
    assert "at worst" in say("!hint", "!hint")
    assert "!fix 1 takes moist=01011 for row 2" in say("moist=02011", "sport 20221")
    assert "STORY" not in say("!fix")
    assert "STORY" in say("!list")
    assert "Solved in 5" in say("stork=22220", "story ggggg")
    assert "Solved in 4" in say("!undo 4")
    skill = say("!review").splitlines()[-3]
    say("!log")
    [record] = History().finished()
    assert (record.source, record.score) == (Source.OUTSIDE, "4/6")
    assert f"Skill {record.skill}," in skill
    assert "You guessed SLATE" in say("!back")


def test_the_computers_challenge():
    say = Chat("mastermind", "ROYG")
    game = say("!set strategy minimax", "!computer", "rgbp")
    assert "Its worst case is the least bad" in game
    assert "The computer guesses RROO: 1,0." in game
    assert "It found your secret in" in game.splitlines()[-1]
    assert "isn't a colour" in say("rgbx")


def test_a_round_that_ended_in_another_window():
    first, second = Chat("wordle", "crane"), Chat("wordle", "crane")
    first("crane")
    assert "moved on in another window" in second("slate")
    assert second.prompt.startswith("Play again")


def test_slow_work_can_be_cancelled():
    conversation = Conversation(Dealer(someone()).draw(Setup("wordle")), stop=lambda: True)
    with pytest.raises(Cancelled):
        list(conversation.answer("!hint"))


def test_a_hint_for_a_round_that_has_moved_on_shows_the_round_instead():
    first, second = Chat("wordle", "crane"), Chat("wordle", "crane")
    first("slate")
    assert "You guessed SLATE" in second("!hint")
    assert History().unfinished()[0].help == ()


def test_the_assistant_takes_a_share_text_a_line_at_a_time():
    say = Chat("wordle", "crane")
    say("!assist", "Wordle 1,234 2/6", "", "⬛🟨⬛⬛⬛", "🟩🟩🟩🟩🟩")
    assert "CRANE: 01000." in say("crane")
    assert "Solved in 2" in say("story")


def test_clues_that_fit_no_word_may_mean_that_we_lack_it():
    assert "dictionary may lack the word" in Chat("wordle", "crane")("!assist", "fuzzy=22221")
    assert "dictionary" not in Chat("mastermind", "ROYG")("!assist", "rroo=3,1")
