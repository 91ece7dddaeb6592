"""Reviews of whole games, and logging a game played elsewhere."""

import re
from random import Random

import pytest

from app.plain.conversation import Conversation
from app.session.coach.hints import STEPS
from app.session.work import never
from app.storage.history import History
from app.storage.openers import OpenerCache
from assets import load_lexicon
from core import Mode, Round, Setup, Wordle
from tests.app.command import refusal, run, run_json
from tests.app.driver import playing
from tests.histories import dealer

CAUGHT_BY_ATCH = "crane match batch patch hatch latch"
"""The guesses of a game whose secret was WATCH."""

LOST_WORDLE = 10
"""What a lost game of six tries scores."""


def review(arguments):
    return run_json("review", *arguments.split())


def cost_of_opener(arguments):
    return review(f"wordle {arguments}")["turns"][0]["cost"]


@pytest.mark.parametrize("words", ["", "--words common"])
def test_a_lost_game_names_the_trap_and_the_way_round_it(words):
    found = review(f"wordle {CAUGHT_BY_ATCH} --secret watch --hard-mode {words}")
    assert found["secret"] == "watch"
    assert found["won"] is False
    assert found["score"] == LOST_WORDLE
    assert found["summary"].startswith("Lost on guess 2: MATCH")

    _opener, mistake, *later_turns = found["turns"]
    assert mistake["lesson"] == "trap"
    assert "five _ATCH words with four tries to go" in mistake["text"]
    assert "MACAW tests M and W, and leaves no risk" in mistake["text"]
    assert mistake["risk"] > 0.03
    assert mistake["best_risk"] < 0.005
    assert mistake["feedback"] == "02222"
    assert mistake["after"] == 5
    assert all(turn["forced"] for turn in later_turns)
    assert found["skill"] == mistake["skill"]

    over_par = sum(turn["cost"] - turn["saved"] for turn in found["turns"])
    assert found["par"] + over_par == pytest.approx(LOST_WORDLE, abs=0.002)


def test_a_trap_that_the_opener_sprang_is_the_headline():
    summary = review("wordle ghost might fight light right tight --hard-mode")["summary"]
    assert summary.startswith("The trap closed on guess 1, by bad luck: GHOST left seven _IGHT")
    assert summary.endswith("You got out in time.")


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        ("point niche chain --hard-mode", "NICHE was risky, but it came off: it left only one"),
        ("prose deity alien", "A well-played three."),
        ("ratio joust", "A lucky two: JOUST had"),
        ("crane moist blade whale", "Guess 2 cost the most, 0.46: MOIST left L and K untested."),
    ],
)
def test_a_headline_agrees_with_what_happened(game, headline):
    assert review(f"wordle {game}")["summary"].startswith(headline)


def test_a_rare_word_is_named_if_the_player_came_to_it():
    found = review("wordle steam those rents fetes fetus --hard-mode")
    assert found["turns"][3]["text"].endswith("FETUS was the only likely word left.")


def test_a_loss_that_nothing_could_prevent_is_called_luck(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("batch catch hatch latch")
    found = review(
        f"wordle batch catch --secret latch --tries 2 --answers {words} --guesses {words}"
    )
    assert found["summary"].startswith("Every guess was a good one. Luck didn't help")


def test_a_missed_win_is_told_its_chance_on_the_list_that_was_asked_for():
    missed = review("wordle crane moist sport dumpy story --words common")["turns"][3]
    assert missed["lesson"] == "missed-win"
    assert "had a 50%" in missed["text"]


def test_an_opener_costs_what_whole_games_show():
    assert cost_of_opener("chunk --hard-mode") == pytest.approx(0.2, abs=0.05)
    assert cost_of_opener("trail --hard-mode") == pytest.approx(0, abs=0.05)


def test_the_likely_words_come_with_their_chances():
    first, *_, last = review("wordle mouse stein feats zesty --hard-mode")["turns"]
    assert last["likely"] == [{"word": "testy", "chance": 0.5}, {"word": "zesty", "chance": 0.5}]

    chances = [likely["chance"] for likely in first["likely"]]
    assert len(chances) == first["before"]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1, abs=1e-4)


def test_a_rare_secret_is_called_a_surprise_and_no_strange_word_is_named():
    found = review("wordle crane moved rower power wooer")
    assert "WOOER is an unusual answer" in found["summary"]

    said = " ".join([found["summary"], *(turn["text"] for turn in found["turns"])])
    named = {word.lower() for word in re.findall(r"\b[A-Z]{5}\b", said)}
    assert named - load_lexicon().everyday <= {"rower", "wooer"}


@pytest.mark.parametrize("seed", range(12))
def test_a_secret_that_nobody_would_set_is_reviewed_too(seed):
    rng = Random(seed)
    rules = Wordle(load_lexicon("all"), Mode.HARD)
    plurals = sorted(rules.lexicon.everyday & rules.lexicon.inflected)
    secret = rng.choice([word for word in plurals if word.endswith(("cks", "lls", "nks"))])
    round = Round.against(rules, secret, tries=6).play("crane")
    while not round.over:
        round = round.play(rng.choice(round.boards[0].candidates[:3]))

    found = review(f"wordle {' '.join(round.guesses)} --secret {secret} --hard-mode")
    assert found["score"] == (len(round.guesses) if round.won else LOST_WORDLE)
    assert f"{secret.upper()} is an unusual answer" in found["summary"]


def test_a_good_guess_is_not_blamed_for_a_loss():
    found = review("mastermind GBG ORG BBB --secret BBY --pegs 3 --colors 5 --tries 3")
    assert "Lost on guess 1" not in found["summary"]


def test_a_guess_in_a_hopeless_position_shows_no_skill():
    found = review("wordle crane moist pudgy bulky --boards 2 --tries 4 --secret cwtch,fjord")
    assert [turn["forced"] for turn in found["turns"]] == [False, False, False, True]


def test_a_nudge_on_several_boards_is_towards_the_best_guess_for_them_all():
    seat = dealer().chosen(Setup("wordle", boards=4), "trope", "crass", "speak", "chant")
    seat.guess("crane")
    [nudge] = STEPS["nudge"](seat.situation, never)
    *_, advice = seat.situation.advice(never)

    letters_named = set(re.findall(r"\b[A-Z]\b", nudge.text.replace("A good", "")))
    assert letters_named
    assert letters_named <= set(advice.suggestions[0].guess.upper())


@pytest.mark.usefixtures("short_lists")
def test_giving_up_doesnt_lower_a_handicap():
    review("wordle slate --secret moist --log")
    assert run_json("insights")["handicap"] == {}


def test_openers_are_remembered_on_disk_and_a_damaged_line_is_passed_over(home):
    cache_file = home / "openers.tsv"
    cost = cost_of_opener("audio")
    [line] = [line for line in cache_file.read_text().split("\n") if " audio\t" in line]
    key, stored_guesses, *_ = line.split("\t")
    par = review("wordle slate")["par"]
    assert float(stored_guesses) - par == pytest.approx(cost, abs=1e-4)

    line_cut_short = f"{key}\t9."
    cache_file.write_text(f"{line}\nnonsense\n{line_cut_short}")
    guesses, risk = OpenerCache(cache_file).get(key)
    assert guesses == float(stored_guesses)
    assert risk == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wordle crane cran", "'cran'"),
        ("wordle crane slate --secret crane", "had already won"),
        (f"wordle {CAUGHT_BY_ATCH} watch", "7 guesses"),
        ("wordle crane moist guano --hard-mode", "MOIST couldn't be guess 2"),
        ("wordle crane --log --puzzle 9999", "puzzle 9999"),
        ("wordle crane --boards 2", "one secret for each board"),
        ("wordle crane --log --date soon", "neither a date"),
        ("wordle crane --log --date 2999-01-01", "Nobody has played"),
        ("wordle crane --date 2025-01-01", "needs --log"),
    ],
)
def test_a_game_that_cannot_be_is_refused(arguments, cause):
    assert cause in refusal("review", *arguments.split())
    assert History().all_records() == []


@pytest.mark.usefixtures("short_lists")
@pytest.mark.parametrize(
    "game",
    ["wordle crane rizzy", "wordle crane --secret rizzy --words common", "jotto crane rizzy"],
)
def test_a_secret_that_we_lack_is_reviewed_with_a_doubt(game):
    said = run("review", *game.split()).stdout
    assert "RIZZY isn't in our dictionary" in said
    assert "RIZZY couldn't" not in said


@pytest.mark.usefixtures("short_lists")
def test_a_game_is_logged_once_by_date_or_number():
    review("wordle slate plumb")
    assert History().all_records() == []

    review("wordle slate plumb --log --date 2025-07-28")
    review("wordle slate plumb --log --puzzle 1,500")
    another_game = run("review", "wordle", "crane", "--log", "--puzzle", 1500)
    assert "Another game is logged for 2025-07-28" in another_game.stderr

    [record] = History().finished()
    assert record.guesses == ("slate", "plumb")
    assert len(record.verdicts) == 2


async def test_this_mornings_game_is_reviewed_and_logged_from_the_menu():
    async with playing(size=(120, 40)) as player:
        await player.press("r", *CAUGHT_BY_ATCH)
        await player.press("down", *"watch")
        await player.choose(mode="hard")
        await player.press("enter")
        assert "Guess 2: MATCH" in player.text
        assert "Lost on guess 2" in player.text
        assert "WATCH PATCH BATCH HATCH LATCH" in player.text

        await player.enter("clamp")
        assert "CLAMP in its place" in player.text
        assert "Trying CLAMP" in player.text
        await player.enter("fuzzy")
        assert "Hard mode: the word needs one C" in player.text

        await player.press("+", "+")  # log it, twice
        assert "Log it" not in player.text
    assert [record.score for record in History().finished()] == ["X/6"]


@pytest.mark.usefixtures("short_lists")
async def test_the_review_form_remembers_hard_mode():
    async with playing() as player:
        await player.press("r", *"slate")
        await player.choose(mode="hard")
        await player.press("enter")
    async with playing() as player:
        await player.press("r", *"slate", "enter")
        assert "hard mode" in player.text


async def test_several_boards_open_on_the_one_that_the_lesson_is_about():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.enter("crane", "fuzzy", "moist")
        await player.press("r")
        assert "Guess 2: FUZZY" in player.text
        assert "board 2" in player.text
        assert "Board 2: " in player.text

        await player.press("tab", "tab")  # past the likely words, to the groups
        assert "Your FUZZY: " in player.text

        await player.press("right")
        assert "board 1" in player.text
        assert "Your FUZZY: " not in player.text  # that board was solved by then


async def test_the_end_card_has_the_ledger_unless_no_guess_was_made():
    async with playing("wordle", "crane") as player:
        player.app.analysing = True
        await player.enter("slate", "fuzzy", "crane")
        [record] = History().finished()
        assert re.search(r"par 3\.\d\d guesses the solver needs", player.text)
        assert f"cost {record.cost:.2f} added by your choices" in player.text
        assert re.search(r"luck \+\d\.\d\d saved by lucky replies", player.text)

        await player.press("enter")  # play again
        await player.press("!", "enter")  # give up
        assert "cost" not in player.text


def test_the_line_mode_ends_a_round_with_its_ledger_for_a_person():
    conversation = Conversation(dealer().chosen(Setup("mastermind"), "RROY"), attended=True)
    said = list(conversation.answer("rroy"))
    assert "Par 4.37 + 0.00 for decisions − 3.37 for good luck = 1." in said


def test_the_line_mode_reviews_tries_and_logs():
    conversation = Conversation(dealer().chosen(Setup("wordle"), "crane"))

    def answer_to(line):
        return "\n".join(conversation.answer(line))

    assert "works after !review" in answer_to("!try 1 slate")
    answer_to("!review adieu story clunk plumb")
    assert "STORY: blunder, cost 1." in answer_to("!try 3 story")
    assert "02200: 4. BLUFF" in answer_to("!split 3")
    assert "for 2025-07-28" in answer_to("!log 1500")
    assert "over 1 round" in answer_to("!insights")
