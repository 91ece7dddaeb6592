"""Who a player's friends are, and which of their games count in the league."""

import sqlite3

import pytest

from app.importing.imports import undo_import
from app.session.history.friend_list import FriendList, has_friends
from app.session.history.friends import Friends
from app.session.history.league import Leagues
from app.session.work import never
from app.storage import last_import
from app.storage.history import History
from core import Challenge, Game, GameError, Setup
from core.history.reply_code import ReplyCode
from tests.app.command import run
from tests.friends import copy_history, friends_league, import_group
from tests.histories import PeekingDealer, someone

pytestmark = pytest.mark.usefixtures("short_lists")

CRANE = Challenge(Setup("wordle"), ("crane",))
MOIST = Challenge(Setup("wordle"), ("moist",))


@pytest.fixture
def me():
    player = someone()
    player.settings.rename("Dee")
    return player


@pytest.fixture
def other_machine(tmp_path):
    return someone(History(tmp_path / "other" / "history.sqlite3"))


def play(player, challenge, *misses):
    seat = PeekingDealer(player).challenge(challenge.code)
    for guess in (*misses, *challenge.secrets):
        seat.guess(guess)


def receive(player, name, challenge, *misses, helped=False):
    reply_code = ReplyCode(name, challenge, (*misses, *challenge.secrets), helped=helped)
    return Friends(player).receive(reply_code.code)


def scores(player, game=None):
    """Return each player's scores in the league, the lowest first."""
    by_name = {}
    for each in friends_league(player, game).games:
        by_name.setdefault(each.player, []).append(each.guesses)
    return {name: sorted(guesses) for name, guesses in by_name.items()}


def rename(player, label, name):
    friends = FriendList(player)
    friends.rename(friends.labelled(label), name)


def merge(player, label, into):
    friends = FriendList(player)
    friends.merge(friends.labelled(label), friends.labelled(into))


def remove(player, label):
    friends = FriendList(player)
    friends.remove(friends.labelled(label))


def exchange_histories(one, other):
    copy_history(one, other)
    copy_history(other, one)


def test_a_name_in_a_chat_and_in_codes_is_two_friends_until_they_are_merged(me):
    import_group(me, {"Dee": "3", "Ana": "4"})
    play(me, CRANE)
    receive(me, "Ana", CRANE, "slate")
    assert scores(me) == {"Dee": [1, 3], "Ana (chat)": [4], "Ana (codes)": [2]}

    merge(me, "Ana (codes)", into="Ana (chat)")
    assert scores(me) == {"Dee": [1, 3], "Ana": [2, 4]}

    friends = FriendList(me)
    friends.separate(friends.labelled("Ana"))
    assert scores(me) == {"Dee": [1, 3], "Ana (chat)": [4], "Ana (codes)": [2]}


def test_a_namesake_in_another_chat_is_known_by_their_other_scores(me):
    import_group(me, {"Dee": "333", "Ana": "444"})
    for _ in range(2):
        import_group(me, {"Dee": "333", "Ana": "256"})
    assert scores(me) == {"Dee": [3, 3, 3], "Ana (chat)": [4, 4, 4], "Ana (chat 2)": [2, 5, 6]}


def test_a_friend_with_the_players_name_is_not_the_player(me):
    play(me, CRANE)
    receive(me, "Dee", CRANE, "slate")
    assert scores(me) == {"Dee": [1], "Dee (codes)": [2]}


def test_a_game_can_be_given_to_another_friend_of_the_same_name(me):
    play(me, CRANE)
    receive(me, "Ana", CRANE, "slate", "brace")
    second = receive(me, "Ana", CRANE, "slate")
    FriendList(me).reassign(second, None)
    assert scores(me) == {"Dee": [1], "Ana (codes)": [3], "Ana (codes 2)": [2]}


def test_later_games_under_the_old_name_and_the_new_go_to_a_renamed_friend(me):
    import_group(me, {"Dee": "3", "Ana": "4"})
    rename(me, "Ana", "Annie")
    import_group(me, {"Dee": "333", "Ana": "45-", "Annie": "--6"})
    assert scores(me) == {"Dee": [3, 3, 3], "Annie": [4, 5, 6]}


def test_a_puzzle_under_two_merged_names_counts_once_and_at_its_worse(me):
    import_group(me, {"Dee": "3", "Ana": "2", "Annie": "5"})
    play(me, CRANE)
    receive(me, "Bo", CRANE)
    receive(me, "Bob", CRANE, "slate")
    merge(me, "Annie", into="Ana")
    merge(me, "Bob", into="Bo")
    assert scores(me) == {"Dee": [1, 3], "Ana": [5], "Bo": [2]}


def test_removing_a_friend_leaves_nothing_of_them_in_any_file(me):
    import_group(me, {"Dee": "3", "Annabel": "4"})
    play(me, CRANE)
    reply_code = receive(me, "Annabel", CRANE, "slate")
    merge(me, "Annabel (codes)", into="Annabel (chat)")
    import_group(me, {"Dee": "33", "Annabel": "45"})

    remove(me, "Annabel")
    undo_import(me)
    assert not has_friends(me)
    for path in me.history.database.path.parent.rglob("*.sqlite3"):
        assert b"annabel" not in path.read_bytes().lower()
        assert reply_code.code.encode() not in path.read_bytes()


def test_a_removed_friend_comes_back_with_a_code_but_not_with_an_old_export(me, other_machine):
    play(me, CRANE)
    receive(me, "Ana", CRANE, "slate")
    copy_history(me, other_machine)
    remove(me, "Ana")
    copy_history(other_machine, me)
    assert not has_friends(me)
    copy_history(me, other_machine)
    assert not has_friends(other_machine)

    receive(me, "Ana", CRANE, "slate")
    copy_history(other_machine, me)
    assert scores(me) == {"Dee": [1], "Ana": [2]}


def test_two_machines_exports_of_one_chat_make_one_friend(me, other_machine):
    import_group(me, {"Dee": "333", "Ana": "42-"})
    import_group(other_machine, {"Dee": "333", "Ana": "-56"})
    rename(me, "Ana", "Annie")
    exchange_histories(me, other_machine)
    assert scores(me) == {"Dee": [3, 3, 3], "Annie": [4, 5, 6]}
    assert other_machine.history.contents() == me.history.contents()

    remove(me, "Annie")
    exchange_histories(me, other_machine)
    assert not has_friends(other_machine)


def test_namesakes_from_two_machines_keep_their_own_scores(me, other_machine):
    import_group(me, {"Dee": "333", "Ana": "444"})
    import_group(other_machine, {"Dee": "333", "Ana": "256"})
    rename(me, "Ana", "Annie")
    exchange_histories(me, other_machine)
    assert scores(me) == {"Dee": [3, 3, 3], "Annie": [4, 4, 4], "Ana": [2, 5, 6]}


def test_removing_a_friend_spares_their_namesake_on_another_machine(me, other_machine):
    import_group(me, {"Dee": "333", "Ana": "444"})
    import_group(other_machine, {"Dee": "333", "Ana": "256"})
    remove(me, "Ana")
    exchange_histories(me, other_machine)
    assert scores(other_machine) == {"Dee": [3, 3, 3], "Ana": [2, 5, 6]}


def test_an_exports_summary_counts_each_of_a_friends_games(me, other_machine):
    import_group(me, {"Dee": "3", "Ana": "444"})
    receive(me, "Ana", CRANE, "slate")
    merge(me, "Ana (codes)", into="Ana (chat)")
    assert "and 4 friends' results" in copy_history(me, other_machine).summary

    remove(me, "Ana")
    assert "4 left out, since you deleted them here" in copy_history(other_machine, me).summary
    assert "4 deleted, as on the other machine" in copy_history(me, other_machine).summary


def test_a_malformed_entry_in_an_export_replaces_no_sound_one(me, other_machine):
    play(me, CRANE)
    receive(me, "Ana", CRANE, "slate")
    rename(me, "Ana", "Annie")
    for name in me.history.values("progress"):
        other_machine.history.save_value("progress", name, {"changes": 99})
    copy_history(other_machine, me)
    assert scores(me) == {"Dee": [1], "Annie": [2]}


def test_undoing_an_import_after_a_merge_leaves_the_friends_other_games(me):
    play(me, CRANE)
    receive(me, "Ana", CRANE, "slate")
    import_group(me, {"Dee": "3", "Annie": "4"})
    merge(me, "Ana", into="Annie")
    undo_import(me)
    assert scores(me) == {"Dee": [1], "Annie": [2]}


def test_a_removal_that_fails_half_way_deletes_nothing(me, monkeypatch):
    import_group(me, {"Dee": "3", "Ana": "4", "Annie": "-5"})
    merge(me, "Annie", into="Ana")

    def fail(*_arguments):
        raise sqlite3.OperationalError("disk I/O error")

    # This is the step after the first entry's deletion.
    monkeypatch.setattr(last_import, "keep_deleted_after_undo", fail)
    with pytest.raises(GameError, match="Ana wasn't removed"):
        remove(me, "Ana")
    assert scores(me) == {"Dee": [3], "Ana": [4, 5]}


def test_a_backup_keeps_everything_but_the_removed_friend(me):
    play(me, CRANE)
    import_group(me, {"Dee": "3", "Ana": "4", "Ben": "5"})
    remove(me, "Ana")
    [backup] = me.history.database.backups.newest_first()
    restored = someone(History(backup))
    assert scores(restored) == {"Dee": [3], "Ben": [5]}
    assert restored.history.finished() == me.history.finished()


def test_the_later_name_reaches_the_other_machine(me, other_machine):
    import_group(me, {"Dee": "3", "Ana": "4"})
    rename(me, "Ana", "Zed")
    copy_history(me, other_machine)
    rename(other_machine, "Zed", "Abe")
    copy_history(me, other_machine)
    copy_history(other_machine, me)
    assert scores(me) == {"Dee": [3], "Abe": [4]}


def test_games_with_help_and_of_unfinished_puzzles_do_not_count(me):
    play(me, CRANE)
    receive(me, "Ana", CRANE, helped=True)
    receive(me, "Ana", CRANE, "slate")  # a second attempt
    receive(me, "Ben", MOIST)
    assert scores(me) == {}
    assert Leagues(me).labels_without_games == ["Ana", "Ben"]


def test_each_kind_of_game_has_a_league_of_its_own(me):
    import_group(me, {"Dee": "33", "Ana": "44"})
    code = Challenge(Setup("mastermind"), ("RROY",))
    play(me, code)
    receive(me, "Ben", code, "RRRR")
    assert scores(me) == {"Dee": [3, 3], "Ana": [4, 4]}
    assert scores(me, Game.MASTERMIND) == {"Dee": [1], "Ben": [2]}


def test_the_players_days_outside_the_groups_files_are_left_out(me):
    import_group(me, {"Dee": "2"}, first_puzzle=900)
    import_group(me, {"Dee": "35", "Ana": "4-"})
    assert scores(me) == {"Dee": [3, 5], "Ana": [4]}


def test_a_table_with_words_says_who_played_better_and_can_still_be_undone(me):
    table = (
        "Date,Player,Answer,Guesses\n"
        "2024-02-01,Dee,crane,slate brace crane\n"
        "2024-02-01,Ana,crane,mamma crane\n"
    )
    run("import", "-", "--sender", "Dee", "--friends", input=table)
    [reviewed] = Leagues(me).review(never)
    assert not reviewed.awaits_reviews
    record = friends_league(me).head_to_head("Dee", "Ana")
    assert record.results.behind == 1
    assert record.choices.ahead == 1

    undo_import(me)
    assert not has_friends(me)


@pytest.mark.parametrize("value", [None, [], {"name": "Ana", "scores": {"x": 99}}])
def test_a_damaged_entry_is_passed_over(me, value):
    me.history.save_value("progress", "scores:chat:1:ana", value)
    me.history.save_value("progress", "friend:chat:1:ben", value)
    import_group(me, {"Dee": "3", "Ben": "4"})
    assert scores(me) == {"Dee": [3], "Ben": [4]}
