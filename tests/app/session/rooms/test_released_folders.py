"""A server's folder and a bot's, as a release wrote them, open whole."""

from contextlib import closing
from zipfile import ZipFile

import pytest

from app.server import credentials
from app.session.accounts.player_pool import PlayerPool
from app.session.chat import open_challenge
from app.session.chat.member import Caller, Members
from app.session.play.moves import Guess
from app.session.rooms.server_state import ServerState
from app.storage.history import History
from core import Game, Series
from tests.app.visitors import Visitor
from tests.histories import FIXTURES, NOON

DAILIES = Series(Game.WORDLE)


def unpacked_pool(name, folder):
    with ZipFile(FIXTURES / f"{name}-folder-1.zip") as archive:
        archive.extractall(folder / name)
    return PlayerPool(folder / name, lambda: NOON)


@pytest.fixture
def state(tmp_path, caplog):
    """The server, on its released folder. A test fails if it logs anything."""
    with closing(ServerState(unpacked_pool("server", tmp_path))) as state:
        yield state
        assert caplog.get_records("setup") + caplog.get_records("call") == []


def connect(state, name):
    return Visitor(state, f"SHA256:{name}")


def guess(visit, text):
    visit.room.seat(visit.id).submit(Guess(text))


def wins(visit):
    return {person.name: person.wins for person in visit.room_view.people}


@pytest.mark.parametrize(("name", "files", "rounds"), [("server", 8, 6), ("discord", 3, 3)])
def test_every_history_and_backup_opens_with_all_its_rounds(tmp_path, name, files, rounds):
    pool = unpacked_pool(name, tmp_path)
    histories = [History(path) for path in pool.folder.glob("players/**/*.sqlite3")]
    assert len(histories) == files
    assert sum(len(history.all_records()) for history in histories) == rounds
    for history in histories:
        assert history.notice == ""


def test_the_invitation_histories_and_leaderboard_carry_over(state):
    assert credentials.invitation(state.pool.folder) == "8cb4f6ffbb1d0a2a4b88"
    ann = connect(state, "Ann")
    bob = connect(state, "Bob")
    assert ann.player.settings.name == "Ann"
    assert [record.guesses[0] for record in ann.player.history.finished()] == ["slate", "slate"]
    assert [result.id for result in ann.player.history.results()] == ["result-900-2"]
    assert [record.guesses for record in bob.player.history.unfinished()] == [("fuzzy",)]
    today = ann.leaderboard(DAILIES).today
    assert [standing.name for standing in today] == ["Ann", "Bob"]
    assert [standing.results[0].score for standing in today] == ["2/6", "3/6"]


def test_a_race_goes_on(state):
    bob = connect(state, "Bob")
    guess(bob, "story")
    assert wins(bob) == {"Ann": 1, "Bob": 0}
    assert bob.player.history.finished()[-1].guesses == ("moist", "story")


def test_a_duel_goes_on(state):
    dee = connect(state, "Dee")
    guess(dee, "fjord")
    assert wins(dee) == {"Cyd": 0, "Dee": 1}
    [duel] = connect(state, "Cyd").player.history.finished()
    assert duel.guesses == ("moist",)


def test_a_match_goes_on(state):
    eve = connect(state, "Eve")
    fay = connect(state, "Fay")
    guess(fay, "pgpo")
    guess(eve, "bbpy")
    [game] = eve.player.history.finished()
    assert game.guesses == ("BBPY",)
    assert game.rival.guesses == ("RRRR", "PGPO")


def test_the_bots_rounds_chat_games_challenges_and_leaderboard_carry_over(tmp_path):
    pool = unpacked_pool("discord", tmp_path)
    members = Members(pool)
    ann = members.member_for(Caller(100, "Ann", 7))
    bob = members.member_for(Caller(200, "Bob", 7))
    assert ann.last_finished_round(Game.WORDLE).guesses[0] == "slate"
    assert bob.current_seat().view.round.guesses == ("crane",)
    assert members.chat_games.find(200, channel=55).subject == bob.current_seat().id
    today = ann.account.leaderboards.of(7, DAILIES).today
    scores = {standing.name: standing.results[0].score for standing in today}
    assert scores == {"Ann": "2/6", "Bob": "unfinished"}
    challenge = open_challenge.accept(bob, "1c8e7c141ab8e9a363a13715")
    bob.submit(challenge, Guess("plumb"))
    assert bob.last_finished_round(Game.WORDLE).won
