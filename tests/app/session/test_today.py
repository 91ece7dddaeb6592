"""What is waiting today, and the offer of the system's language."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.session.coach.training_record import TrainingKind, TrainingRecord
from app.session.language_offer import language_to_offer
from app.session.today import read_today
from app.session.work import never
from app.storage.history import History
from app.storage.merging import Contents
from core import Game, Setup, Verdict
from core.history.newspaper import Result, number_of
from core.history.recent_handicap import recent_handicap
from core.history.training import UNRATED
from tests.histories import NOON, played, someone

pytestmark = pytest.mark.usefixtures("short_lists")

DAY = timedelta(days=1)


def today_at(now=NOON):
    [today] = read_today(someone(now=now), never)
    return today


def round_that_cost(guesses_lost, game="wordle"):
    def verdict(cost):
        return Verdict("weak-split", 50, 50, "crane", forced=False, guesses_lost=cost, saved=0)

    record = played(Setup(game), "crane", ["slate", "moist", "crane"])
    return replace(record, verdicts=(verdict(0), verdict(guesses_lost), verdict(0)))


def test_the_newspapers_streak_waits_a_day_for_its_next_game():
    puzzle = number_of(NOON.date())
    wins = [Result(number, won=True, turns=4) for number in (puzzle - 1, puzzle)]
    History().import_contents(Contents([], wins), revive=False)
    assert today_at(NOON).newspaper_game == wins[-1]
    assert today_at(NOON + DAY).newspaper_game is None
    assert today_at(NOON + DAY).newspaper_streak == 2
    assert today_at(NOON + 2 * DAY).newspaper_streak == 0


def test_training_and_the_handicap_are_those_of_the_game_played_most():
    History().merge([round_that_cost(0.5, "jotto")])
    today = today_at()
    assert today.game is Game.JOTTO
    assert today.mistakes.left == 1
    assert today.handicap.latest.value == 0.5
    assert today.handicap.before is None


def test_a_day_asks_for_one_sitting_of_mistakes_however_many_are_due():
    History().merge(replace(round_that_cost(0.5), id=f"round-{number}") for number in range(25))
    assert today_at(NOON).mistakes.left == 10

    training = TrainingRecord(someone(now=NOON), Game.WORDLE)
    for number in range(10):
        training.add(TrainingKind.MISTAKES, f"round-{number}:1", UNRATED, credit=1)
    assert today_at(NOON).mistakes.left == 0
    assert today_at(NOON + DAY).mistakes.left == 10


def test_the_latest_hundred_rounds_stand_beside_the_hundred_before():
    records = [round_that_cost(3)] * 5 + [round_that_cost(1)] * 100 + [round_that_cost(0.5)] * 100
    latest, before = recent_handicap(records)
    assert latest.value == 0.5
    assert before.value == 1


@pytest.mark.parametrize(
    ("environment", "own_name"),
    [
        ({"LANG": "de_DE.UTF-8"}, "Deutsch"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "pt_BR"}, "Português"),
        ({"LANGUAGE": "es:en"}, "Español"),
    ],
)
def test_the_systems_language_is_offered_by_its_own_name(environment, own_name):
    assert language_to_offer(someone(), environment).own_name == own_name


@pytest.mark.parametrize("locale", ["en_GB.UTF-8", "C.UTF-8", "ja_JP", "fil_PH"])
def test_english_and_languages_without_words_are_not_offered(locale):
    assert language_to_offer(someone(), {"LANG": locale}) is None


def test_a_visitor_is_not_offered_the_servers_language():
    assert language_to_offer(someone(hosted=True), {"LANG": "de_DE"}) is None
