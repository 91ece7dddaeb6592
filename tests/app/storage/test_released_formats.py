"""What a release stored about friends opens whole, from its database and from its export."""

import shutil

import pytest

from app.session.history.friends import Friends
from app.storage.history import History
from core import Absence
from tests.friends import friends_league
from tests.histories import FIXTURES, read_export, someone

PLAYED = "challenge-PY3VF-A2CRG-ESFH"
SENT = "challenge-SNMSB-RN9TS-PZHF"


def open_database(name, home):
    home.mkdir()
    shutil.copy(FIXTURES / f"{name}.sqlite3", home / "history.sqlite3")
    return History()


def migrate_database(name, home):
    history = open_database(name, home)
    history.save_value("settings", "theme", "dark")
    return History()


def import_export(name, home):
    history = History()
    history.import_contents(exported_contents(name), revive=False)
    return history


def exported_contents(name):
    return read_export((FIXTURES / f"{name}.json").read_bytes())


@pytest.fixture(params=[open_database, migrate_database, import_export])
def opened(request, home):
    return lambda name: request.param(name, home)


@pytest.mark.parametrize("name", ["format-3-friends", "format-4"])
def test_everything_is_there_with_its_verdicts(opened, name):
    stored = opened(name).contents()
    expected = exported_contents(name)
    assert stored == expected
    assert all(record.verdicts for record in stored.records)


@pytest.mark.parametrize("name", ["format-3-friends", "format-4"])
def test_a_friends_game_still_counts(opened, name):
    friends = Friends(someone(opened(name)))
    [from_ann] = [game for game in friends.first_attempts() if game.comparison.own]
    own, theirs = from_ann.comparison
    assert own.record.guesses == ("slate", "brace", "crane")
    assert theirs.record.guesses == ("mamma", "crane")
    assert [verdict.skill for verdict in theirs.record.verdicts] == [42, 95]


@pytest.mark.parametrize("name", ["format-3-friends", "format-4"])
def test_the_reply_to_a_sent_challenge_can_be_seen(opened, name):
    friends = Friends(someone(opened(name)))
    [reply] = friends.replies(SENT)
    own, theirs = friends.comparison(reply)
    assert own is None
    assert theirs.record.guesses == ("adieu", "clunk", "plumb")


def test_format_4_keeps_what_it_added(opened):
    history = opened("format-4")
    [duel] = [record for record in history.finished() if record.rival]
    assert duel.absence is Absence.TIMED_OUT
    assert history.totals().puzzle == 1738
    replies = Friends(someone(history)).replies(PLAYED)
    assert [len(reply.guesses) for reply in replies] == [2, 1]


def test_format_3s_reply_codes_are_in_the_league(opened):
    player = someone(opened("format-3-friends"))
    player.settings.rename("Dee")
    record = friends_league(player).head_to_head("Dee", "Ann")
    assert record.results.behind == 1


def test_format_4_keeps_friends_scores_and_who_is_who(opened):
    league = friends_league(someone(opened("format-4")))
    annies_games = [game for game in league.games if game.player == "Annie"]
    guesses_by_puzzle = {game.puzzle: game.guesses for game in annies_games}
    assert guesses_by_puzzle == {1000: 2, 1001: 7, PLAYED: 2, SENT: 3}
    assert next(game.cost for game in annies_games if game.puzzle == 1000) == 0.5
    assert {game.player for game in league.games} == {"Annie", "Dee"}


def test_an_import_made_in_format_3_can_be_undone(home):
    history = open_database("format-3", home)
    rounds_before = history.all_records()
    results_before = history.results()
    history.undo_import()
    assert len(history.all_records() + history.results()) < len(rounds_before + results_before)
    assert not history.can_undo_import
