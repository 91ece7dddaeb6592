"""Races on several boards, and of Mastermind and Jotto."""

import pickle
from typing import NamedTuple

import pytest

from app.session.rooms.room_options import RACE_FIELD, RoomOptions
from app.tui.remote.app import VisitorApp
from core import Game, Setup
from tests.app.driver import AppDriver


class Kind(NamedTuple):
    game: Game
    options: dict
    secrets: tuple[str, ...]
    miss: str


TWO_BOARDS = Kind(Game.WORDLE, {"boards": 2}, ("crane", "moist"), "fuzzy")
MASTERMIND = Kind(Game.MASTERMIND, {"opponent": None}, ("RGBY",), "PPOO")
JOTTO = Kind(Game.JOTTO, {"opponent": None}, ("crane",), "moist")
JOTTO_WITH_ANAGRAMS = JOTTO._replace(options={"opponent": None, "anagram_wins": True})

each_kind = pytest.mark.parametrize(
    "kind", [TWO_BOARDS, MASTERMIND, JOTTO], ids=["boards", "mastermind", "jotto"]
)


@pytest.fixture
def begin(server, monkeypatch):
    def begin_race(kind):
        monkeypatch.setattr(Setup, "draw", lambda *_: kind.secrets)
        return server.begin(kind.game, "Ann", "Bob", **kind.options)

    return begin_race


def is_sent_to(visitor, text):
    return text.encode() in pickle.dumps(visitor.update)


def racer_seen_by(visitor, name):
    return next(racer for racer in visitor.room_view.racers if racer.name == name)


@each_kind
def test_a_race_hides_guesses_and_carries_over_a_restart(server, begin, kind):
    ann, bob = begin(kind)
    ann.guess(kind.miss)
    cyd = server.visit("Cyd")
    cyd.join(ann.room.code)
    ann.guess(*kind.secrets)
    cyd.give_up()

    server.restart()
    ann, bob, cyd = map(server.visit, ["Ann", "Bob", "Cyd"])
    for guess in kind.miss, *kind.secrets:
        assert is_sent_to(ann, guess)
        assert not is_sent_to(bob, guess)
        assert not is_sent_to(cyd, guess)
    assert ann.scores == []

    bob.guess(*kind.secrets)
    assert is_sent_to(cyd, kind.miss)
    assert ann.wins == {"Ann": 0, "Bob": 1, "Cyd": 0}
    [anns_round] = ann.history.finished()
    assert anns_round.guesses == (kind.miss, *kind.secrets)


def test_solving_one_board_of_two_shows_neither_letters_nor_colours(begin):
    ann, bob = begin(TWO_BOARDS)
    ann.guess("crane")
    bob.guess("toast", "moist")
    bobs_progress = racer_seen_by(ann, "Bob")
    assert bobs_progress.solved_in == (None, 2)
    assert [clue.reply for clue in bobs_progress.clues] == [(), ()]
    assert not is_sent_to(ann, "toast")
    assert not is_sent_to(ann, "moist")


def test_an_anagram_finishes_a_jotto_race_only_under_that_rule(begin):
    ann, bob = begin(JOTTO)
    bob.guess("moist")
    ann.guess("nacre")
    assert not is_sent_to(ann, "moist")

    ann, bob = begin(JOTTO_WITH_ANAGRAMS)
    bob.guess("moist")
    ann.guess("nacre")
    assert is_sent_to(ann, "moist")
    assert racer_seen_by(bob, "Ann").score == "1/20"
    assert not is_sent_to(bob, "nacre")


@pytest.mark.parametrize("game", [Game.JOTTO, Game.MASTERMIND])
def test_the_form_changes_between_a_race_and_a_contest_for_two(server, game):
    ann = server.visit("Ann")
    options = RoomOptions(ann.player, ann.room_setup(game))
    options.choose(RACE_FIELD, True)
    assert options.setup() == Setup(game)
    options.choose(RACE_FIELD, False)
    assert options.setup() == Setup(game).among_friends


@each_kind
async def test_the_finish_stops_working_when_a_review_takes_too_long(begin, kind):
    ann, bob = begin(kind)
    bob.guess(kind.miss, *kind.secrets)
    app = VisitorApp(ann, paint=lambda text: None, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)
        await player.settle()
        assert "Bob" in player.text

        await player.enter(*(secret.lower() for secret in kind.secrets))
        assert "You won" in player.text
        assert "Working out who played best" in player.text

        for without_verdicts in ann.room.rounds_to_review():
            ann.room.add_review(without_verdicts)
        app.call_later(app.show_news)
        await player.settle()
        assert "The coach couldn't work out who played best." in player.text
