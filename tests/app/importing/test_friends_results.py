"""Keeping the other people's results in a group's file."""

import pytest

from app.importing.imports import undo_import
from app.storage.friends import read_scores
from app.storage.history import History
from tests.app.command import run
from tests.app.driver import playing
from tests.friends import group_chat, import_group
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


def test_a_chat_whose_only_sender_is_a_friend_is_not_taken_as_the_players():
    import_group(someone(), GROUP)
    said = run("import", "-", input=group_chat({"Ana": "4"}, first_puzzle=1100)).stderr
    assert "by Ana, who is a friend in your league. Nothing was imported" in said


def test_a_friend_who_is_named_as_the_player_gets_a_warning():
    import_group(someone(), GROUP)
    chat = group_chat({"Ana": "4"}, first_puzzle=1100)
    said = run("import", "-", "--sender", "Ana", "--dry-run", input=chat).stderr
    assert "Ana's games are taken as yours, but your league has a friend of that name" in said


def test_a_longer_export_of_a_chat_gets_no_warning():
    me = someone()
    import_group(me, {"Dee": "3", "Ana": "4"})
    assert import_group(me, GROUP).details == []


async def test_the_preview_keeps_the_others_only_when_told_to():
    async with playing() as player:
        await player.app.action_import()
        await player.paste(group_chat(GROUP))
        assert "4 by other people left out" in player.text
        await player.choose(friends=True)
        assert "4 friends' results" in player.text
        await player.press("enter")
    assert list(scores_by_name(someone())) == ["Ana", "Ben"]
