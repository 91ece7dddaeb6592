"""What a review says of one row: its best guesses, and the words that were likely."""

from dataclasses import replace

import pytest

from app.plain.conversation import Conversation
from app.session.coach.review import Review
from app.session.work import never
from core import Lexicon, Setup, Wordle
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.app.tui import keys
from tests.histories import contested, dealer, played, someone

pytestmark = pytest.mark.usefixtures("short_lists")


def judged(record, rules=None):
    review = Review(someone(), record, rules)
    list(review.judge_turns(never))
    return review


@pytest.mark.parametrize(
    ("setup", "secret", "guesses"),
    [
        (Setup("wordle"), "story", "mamma fuzzy story"),
        (Setup("wordle", mode="hard"), "story", "crane story"),
        (Setup("wordle", boards=2), "story,crane", "mamma fuzzy story crane"),
        (Setup("jotto"), "story", "mamma fuzzy story"),
        (Setup("mastermind", pegs=3, colors=3), "ROY", "RRR OOO ROY"),
    ],
    ids=["wordle", "hard mode", "two boards", "jotto", "mastermind"],
)
def test_each_alternative_is_legal_and_costs_what_trying_it_does(setup, secret, guesses):
    review = judged(played(setup, secret, guesses.split()))
    alternatives = review.rank(1, never)

    costs = [alternative.cost for alternative in alternatives]
    assert costs == sorted(costs)
    assert costs[0] == 0
    assert review.round.guesses[1] in [alternative.guess for alternative in alternatives]
    for alternative in alternatives:
        [tried] = review.attempt(1, alternative.guess)(never)
        assert tried.judgement.cost == alternative.cost


def test_a_duels_alternatives_go_by_the_chance_of_winning():
    setup = Setup("jotto", opponent="expert")
    review = judged(contested(setup, "story", "fuzzy mamma crane", "plumb", "slate moist plumb"))
    best, *_, worst = review.rank(1, never)
    assert best.judgement.race.is_as_good_as_best
    assert worst.guess == "mamma"
    assert worst.judgement.race.played_chance < best.judgement.race.played_chance


def test_a_guess_worse_than_all_the_coachs_has_no_place():
    review = judged(played(Setup("wordle"), "story", ["mamma", "mamma", "story"]))
    best, *_, worst = review.rank(1, never)
    assert best.place == 1
    assert worst.guess == "mamma"
    assert worst.place is None


def test_an_offensive_word_is_neither_listed_nor_ranked():
    words = replace(
        Lexicon.of(["batch", "catch", "hatch", "story"]), offensive=frozenset(["hatch"])
    )
    record = played(Setup("wordle"), "story", ["story"])
    review = judged(record, Wordle(words))
    assert {likely.word for likely in review.likely_words(0, 0)} == {"batch", "catch", "story"}
    assert "hatch" not in [alternative.guess for alternative in review.rank(0, never)]


def test_json_has_each_turns_grade_and_alternatives():
    _opener, repeat, _win = run_json("review", "wordle", "mamma", "mamma", "story")["turns"]
    assert repeat["grade"] == "blunder"
    assert len(repeat["alternatives"]) == 8
    assert repeat["alternatives"][0] == {"guess": repeat["best"], "cost": 0}
    assert repeat["alternatives"][-1] == {"guess": "mamma", "cost": repeat["cost"]}


def test_the_command_ranks_guesses_and_lists_the_likely_words_on_request():
    arguments = "review mastermind RRR OOO --pegs 3 --colors 3 --likely"
    text = run(*arguments.split()).stdout
    assert "OOO 12% (the secret), OOY 12%" in text
    assert "Best by cost: RRO 0.00, ROY 0.26, your RRR 0.48." in text


def test_only_the_first_three_ledgers_are_explained():
    rounds = dealer()
    explained = []
    for _round in range(4):
        seat = rounds.chosen(Setup("mastermind", pegs=3, colors=3), "ROY")
        said = " ".join(Conversation(seat, attended=True).answer("roy"))
        explained.append("Par is what the solver expects" in said)
    assert explained == [True, True, True, False]


async def test_tab_lists_the_likely_words_and_typing_turns_back_to_the_ranking():
    record = played(Setup("mastermind", pegs=3), "PPP", ["RRR", "PPP"])
    async with playing() as player:
        await player.app.review(record, row=0)
        await player.settle()
        assert "RRR ◂ yours" in player.text

        await player.press(keys.NEXT_VIEW)
        assert "Before guess 1: 216 codes" in player.text
        assert "▸PPP" not in player.text

        await player.press(*[keys.NEXT_WORDS] * 4)
        assert "▸PPP 0.5%" in player.text

        await player.enter("rro")
        assert "RRO ◂ tried" in player.text
