"""Reviews and their lessons, and logging a game played elsewhere."""

import re
from random import Random

import pytest

from app.plain.conversation import Conversation
from app.session.coach.hints import STEPS
from app.storage.history import History
from app.storage.openers import OpenerCache
from assets import load_lexicon
from core import Mode, Round, Setup, Wordle
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import dealer

ATCH = "crane match batch patch hatch latch"


def review(line):
    return run_json("review", *line.split())


@pytest.mark.parametrize("words", ["", "--words common"])
def test_a_lost_game_names_the_trap_and_the_way_round_it(words):
    found = review(f"wordle {ATCH} --secret watch --hard-mode {words}")
    _, second, *rest = turns = found["turns"]
    assert (found["secret"], found["won"], second["lesson"]) == ("watch", False, "trap")
    assert "five _ATCH words with four tries to go" in second["text"]
    assert "MACAW tests M and W at once" in second["text"]
    assert second["risk"] > 0.03 > 0.005 > second["best_risk"]
    assert (second["feedback"], second["after"]) == ("02222", 5)
    assert found["summary"].startswith("Lost on guess 2: MATCH")
    assert all(turn["forced"] for turn in rest)
    assert (found["skill"], found["score"]) == (second["skill"], 10)
    assert found["par"] + sum(t["cost"] - t["saved"] for t in turns) == pytest.approx(10, abs=0.002)


def test_a_trap_that_the_opener_sprang_is_the_headline():
    summary = review("wordle ghost might fight light right tight --hard-mode")["summary"]
    assert summary.startswith("The trap closed on guess 1: GHOST left seven _IGHT words for five")
    assert "SLATE tests S, L and E at once" in summary


def test_a_loss_that_nothing_could_prevent_is_called_luck(tmp_path):
    (words := tmp_path / "w.txt").write_text("batch catch hatch latch")
    found = review(
        f"wordle batch catch --secret latch --tries 2 --answers {words} --guesses {words}"
    )
    assert found["summary"].startswith("Every guess was a good one. It was bad luck")


@pytest.mark.parametrize(
    ("game", "row", "lesson", "words"),
    [
        ("wordle fuzzy mummy fuzzy crane", 0, "opener", "it spends two places on Z"),
        ("wordle fuzzy mummy fuzzy crane", 1, "dead-letters", "two places on U and Y"),
        ("wordle fuzzy mummy fuzzy crane", 2, "repeat", "already guess 1"),
        ("wordle crane moist sport dumpy story --words common", 3, "missed-win", "had a 50%"),
        ("wordle slate crane", 0, "good", "SLATE is a first-rate opener"),
        ("wordle crane forty dowry --secret lorry", 1, "rare-letters", "FORTY tests F"),
        ("wordle honey forty lofty", 1, "known-letters", "the green O and Y again"),
        ("wordle sauce block porch conch notch --hard-mode", 2, "weak-split", "NOTCH from CONCH"),
        ("wordle ghost might tight", 1, "too-eager", "one of seven _IGHT words"),
        ("wordle habit throw shout photo", 2, "ignored-clue", "Row 1 had ruled SHOUT out"),
        ("wordle thing hunch hunky --hard-mode", 1, "doubled", "HUNCH has H twice"),
        ("wordle prize flash baton among --hard-mode", 3, "good", "Well chosen: AMONG"),
        ("wordle forge wrath rants raita ratty --hard-mode", 2, "long-shot", "RANTS is a plural"),
        ("wordle forge wrath rants raita ratty --hard-mode", 3, "long-shot", "RAITA is too rare"),
        ("wordle mouse stein feats zesty --hard-mode", 3, "good", "were left, TESTY and ZESTY"),
        ("wordle laser blush slosh --hard-mode", 2, "good", "SLOSH was the only likely word"),
        ("wordle habit brand brawl brace brake brave", 2, "too-eager", "BRA__ words"),
        ("wordle ratio could booze jones honey --secret woken", 4, "ignored-clue", "HONEY out"),
        ("wordle habit proud femur queue undue", 3, "missed-win", "by row 2: it needs one D"),
        ("mastermind rrrr rrrg ggby", 1, "dead-letters", "three places on Red"),
        ("mastermind rroo yygg ryyb gbgo bgog", 1, "doubled", "14 groups to your ten"),
        ("jotto crane crane moist", 1, "repeat", "already guess 1"),
    ],
)
def test_lessons(game, row, lesson, words):
    turn = review(game)["turns"][row]
    assert (turn["lesson"], words.lower() in turn["text"].lower()) == (lesson, True), turn["text"]


def test_an_opener_costs_what_whole_games_show():
    costs = {w: review(f"wordle {w} --hard-mode")["turns"][0]["cost"] for w in ("chunk", "trail")}
    assert costs == {"chunk": pytest.approx(0.2, abs=0.05), "trail": pytest.approx(0, abs=0.05)}


def test_the_likely_words_come_with_their_chances():
    first, *_, last = review("wordle mouse stein feats zesty --hard-mode")["turns"]
    assert last["likely"] == [{"word": "testy", "chance": 0.5}, {"word": "zesty", "chance": 0.5}]
    chances = [each["chance"] for each in first["likely"]]
    assert (len(chances), chances) == (first["before"], sorted(chances, reverse=True))
    assert sum(chances) == pytest.approx(1, abs=1e-4)


def test_a_rare_secret_is_called_a_surprise_and_no_stranger_is_named():
    found = review("wordle crane moved rower power wooer")
    assert "WOOER was a surprise" in found["summary"]
    said = " ".join([found["summary"], *(turn["text"] for turn in found["turns"])])
    named = set(re.findall(r"\b[A-Z]{5}\b", said.replace("WOOER", "")))
    assert {word.lower() for word in named} <= load_lexicon().everyday | {"rower"}


@pytest.mark.parametrize("seed", range(12))
def test_a_secret_that_nobody_would_set_is_reviewed_too(seed):
    rng, rules = Random(seed), Wordle(load_lexicon("all"), Mode.HARD)
    plurals = sorted(rules.lexicon.everyday & rules.lexicon.inflected)
    secret = rng.choice([word for word in plurals if word[2:] in ("cks", "lls", "nks")])
    round = Round.against(rules, secret, tries=6).play("crane")
    while not round.over:
        round = round.play(rng.choice(round.boards[0].candidates[:3]))
    found = review(f"wordle {' '.join(round.guesses)} --secret {secret} --hard-mode")
    assert found["score"] == (len(round.guesses) if round.won else 10)
    assert f"{secret.upper()} was a surprise" in found["summary"]


def test_no_good_guess_is_blamed_for_a_loss_and_a_hopeless_one_shows_no_skill():
    found = review("mastermind GBG ORG BBB --secret BBY --pegs 3 --colors 5 --tries 3")
    assert "Lost on guess 1" not in found["summary"]
    found = review("wordle crane moist pudgy bulky --boards 2 --tries 4 --secret cwtch,fjord")
    assert [turn["forced"] for turn in found["turns"]] == [False, False, False, True]


def test_a_nudge_on_several_boards_is_towards_the_best_guess_for_them_all():
    play = dealer().chosen(Setup("wordle", boards=4), "trope", "crass", "speak", "chant")
    play.guess("crane")
    [said] = STEPS["nudge"](play.situation, bool)
    *_, advice = play.situation.advice(bool)
    named = set(re.findall(r"\b[A-Z]\b", said.text.replace("A good", "")))
    assert set() < named <= set(advice.suggestions[0].guess.upper())


def test_giving_up_doesnt_lower_a_handicap():
    review("wordle slate --secret moist --log")
    assert run_json("insights")["handicap"] == {}


def test_openers_are_remembered_on_disk_and_a_damaged_line_is_passed_over(home):
    cost = review("wordle audio")["turns"][0]["cost"]
    lines = (home / "openers.tsv").read_text().split("\n")
    [line] = [line for line in lines if " audio\t" in line]
    key, expected, *_ = line.split("\t")
    assert float(expected) - review("wordle slate")["par"] == pytest.approx(cost, abs=1e-4)
    (home / "openers.tsv").write_text(f"{line}\nnonsense\n{key}\t9.")
    assert OpenerCache(home / "openers.tsv").get(key) == (
        float(expected),
        pytest.approx(0, abs=0.01),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wordle crane cran", "'cran'"),
        ("wordle crane slate --secret crane", "had already won"),
        (f"wordle {ATCH} watch", "7 guesses"),
        ("wordle crane moist guano --hard-mode", "MOIST couldn't be guess 2"),
        ("wordle crane --log --puzzle 9999", "puzzle 9999"),
        ("wordle crane --boards 2", "one secret for each board"),
        ("wordle crane --log --date soon", "neither a date"),
        ("wordle crane --log --date 2999-01-01", "Nobody has played"),
        ("wordle crane --date 2025-01-01", "needs --log"),
    ],
)
def test_a_game_that_cannot_be_is_refused(line, cause):
    result = run("review", *line.split())
    assert (result.exit_code, cause in result.stderr, History().everything()) == (2, True, [])


@pytest.mark.parametrize(
    "game",
    ["wordle crane rizzy", "wordle crane --secret rizzy --words common", "jotto crane rizzy"],
)
def test_a_secret_that_we_lack_is_reviewed_with_a_doubt(game):
    said = run("review", *game.split()).stdout
    assert "RIZZY isn't in our dictionary" in said
    assert "RIZZY couldn't" not in said


def test_a_game_is_logged_once_by_date_or_number():
    review("wordle adieu plumb")
    assert History().everything() == []
    review("wordle adieu plumb --log --date 2025-07-28")
    review("wordle adieu plumb --log --puzzle 1,500")
    other = run("review", "wordle", "crane", "--log", "--puzzle", 1500)
    assert "Another game is logged for 2025-07-28" in other.stderr
    [record] = History().finished()
    assert (record.guesses, len(record.verdicts)) == (("adieu", "plumb"), 2)


async def test_this_mornings_game_from_the_menu():
    async with playing(size=(120, 40)) as player:
        await player.type(f"r{ATCH}↓watch")
        await player.choose(mode="hard")
        await player.type("⏎")
        for shown in ("Guess 2: MATCH", "Lost on guess 2", "WATCH PATCH BATCH HATCH LATCH"):
            assert shown in player.text
        await player.type("clamp⏎")
        assert "CLAMP in its place" in player.text
        assert "Trying CLAMP" in player.text
        await player.type("fuzzy⏎")
        assert "Hard mode: it needs one C" in player.text
        await player.type("++")
        assert "Log it" not in player.text
    assert [record.score for record in History().finished()] == ["X/6"]


async def test_the_review_form_remembers_hard_mode():
    async with playing() as player:
        await player.type("rslate")
        await player.choose(mode="hard")
        await player.type("⏎")
    async with playing() as player:
        await player.type("rslate⏎")
        assert "hard mode" in player.text


async def test_several_boards_open_on_the_one_that_the_lesson_is_about():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.type("crane⏎fuzzy⏎moist⏎r")
        for shown in ("Guess 2: FUZZY", "board 2", "Board 2: FUZZY", "Your FUZZY: "):
            assert shown in player.text
        await player.type("→")
        assert ("board 1" in player.text, "M O I S T" in player.text) == (True, False)


async def test_the_end_card_has_the_ledger():
    async with playing("wordle", "crane") as player:
        player.app.analysing = True
        await player.type("slate⏎fuzzy⏎crane⏎")
        [record] = History().finished()
        assert re.search(rf"par 3\.\d\d cost {record.cost:.2f} luck \+\d\.\d\d", player.text)
        await player.type("⏎!⏎")
        assert "cost" not in player.text


def test_the_line_mode_ends_a_round_with_its_ledger_for_a_person():
    conversation = Conversation(dealer().chosen(Setup("mastermind"), "RROY"), attended=True)
    said = list(conversation.answer("rroy"))
    assert "Par 4.37 + 0.00 for decisions − 3.37 for good luck = 1." in said


def test_the_line_mode_reviews_tries_and_logs():
    keys = "!try 1 slate\n!review adieu story clunk plumb\n!try 3 story\n!split 3\n!log 1500\n"
    said = run("play", "wordle", "--plain", input=f"{keys}!insights\n").stdout
    for words in ("works after !review", "STORY: cost 1.", "02200: 4. BLUFF", "for 2025-07-28"):
        assert words in said
    assert "over 1 round" in said
