"""Keeping the other people's results in a group's file."""

import pytest

from app.importing.imports import undo_import
from app.storage.friends import read_scores
from app.storage.history import History
from tests.app.command import run
from tests.app.driver import playing
from tests.friends import copy_history, group_chat, import_group
from tests.histories import someone

pytestmark = pytest.mark.usefixtures("short_lists")

GROUP = {"Dee": "345", "Ana": "4X-", "Ben": "-33"}


def scores_by_name(player):
    return {each.name: each.scores for each in read_scores(player.history).values()}


def test_the_others_are_left_out_unless_asked_for():
    said = run("import", "-", "--sender", "Dee", input=group_chat(GROUP)).stderr
    assert "4 by other people left out" in said
    assert scores_by_name(someone()) == {}


def test_friends_results_are_kept_apart_from_the_players():
    said = run("import", "-", "--sender", "Dee", "--friends", input=group_chat(GROUP)).stderr
    assert said == "Imported 3 results from Dee, and 4 friends' results\n"
    assert scores_by_name(someone()) == {"Ana": {1000: 4, 1001: 7}, "Ben": {1001: 3, 1002: 3}}
    assert [result.turns for result in History().results()] == [3, 4, 5]


def test_importing_twice_changes_nothing():
    me = someone()
    import_group(me, GROUP)
    again = import_group(me, GROUP)
    assert again.summary == "Nothing new; 7 already here"
    assert not again.merge.changes


def test_undoing_takes_back_only_the_last_imports_results():
    me = someone()
    import_group(me, {"Dee": "3", "Ana": "4"})
    import_group(me, GROUP)
    assert undo_import(me) == "Undid the import of 2 results and 3 friends' results"
    assert scores_by_name(me) == {"Ana": {1000: 4}}


def test_only_a_first_attempt_is_kept():
    second_attempt = group_chat({"Ana": "1"})
    run("import", "-", "--sender", "Dee", "--friends", input=group_chat(GROUP) + second_attempt)
    assert scores_by_name(someone())["Ana"][1000] == 4


def test_two_machines_end_with_the_same_results(tmp_path):
    here = someone()
    there = someone(History(tmp_path / "there" / "history.sqlite3"))
    import_group(here, {"Dee": "33", "Ana": "42-"})
    import_group(there, {"Dee": "33", "Ana": "-56"})
    copy_history(here, there)
    copy_history(there, here)
    assert scores_by_name(here) == {"Ana": {1000: 4, 1001: 5, 1002: 6}}
    assert there.history.contents() == here.history.contents()


async def test_the_preview_keeps_the_others_only_when_told_to():
    async with playing() as player:
        await player.app.action_import()
        await player.paste(group_chat(GROUP))
        assert "4 by other people left out" in player.text
        await player.choose(friends=True)
        assert "4 friends' results" in player.text
        await player.press("enter")
    assert list(scores_by_name(someone())) == ["Ana", "Ben"]
