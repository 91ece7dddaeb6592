"""Format 3's reviews are worked out again, except for Wordle on one board."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from app.session.coach.insights import analyse
from app.session.work import never
from app.storage import exchange
from app.storage.history import History
from app.storage.replies import add_friends_game, read_friends_games, save_verdicts
from core import Setup, Verdict
from core.history.reply_code import ReplyCode
from tests.app.storage.files import execute, overwrite
from tests.histories import FIXTURES, played, read_export, someone

# These are the ids of reviewed rounds in the fixtures.
RELEASED_TWO_BOARDS = "7a5011731e7269c61d5b77b6"
RELEASED_JOTTO = "jotto-daily-447"
RELEASED_MASTERMIND = "mastermind-daily-447"


def reviewed(record, skill=90):
    verdict = Verdict("good", skill=skill, luck=50, best="slate")
    return replace(record, skill=skill, verdicts=(verdict,) * len(record.guesses))


ONE_BOARD = reviewed(played(Setup("wordle"), "crane", ["slate", "crane"]))
TWO_BOARDS = reviewed(played(Setup("wordle", boards=2), "crane,moist", ["crane", "moist"]))


def judge_friends_game(history, record):
    reply_code = ReplyCode.of(record, "Ann")
    add_friends_game(history, reply_code)
    [stored] = read_friends_games(history, reply_code.puzzle)
    save_verdicts(history, stored, record)


def friends_verdicts(history, record):
    [stored] = read_friends_games(history, ReplyCode.of(record, "Ann").puzzle)
    return stored.verdicts


def fill(history):
    for record in (TWO_BOARDS, ONE_BOARD):
        history.merge([record])
        judge_friends_game(history, record)
    return history


def export_in_format(number, history):
    document = json.loads(exchange.to_json(history.contents()))
    if number == 3:
        for friends_game in document["progress"].values():
            del friends_game["place"]  # format 4 added this key
    return read_export(json.dumps(document | {"version": number}).encode())


def call_it_format(number, file):
    """Formats 3 and 4 have the same tables, so only the number tells them apart."""
    execute(file, f"PRAGMA user_version = {number}")


def migrate():
    History().database.write(lambda connection: None)


@pytest.fixture
def elsewhere(tmp_path):
    return fill(History(tmp_path / "elsewhere" / "history.sqlite3"))


def read_in_place(number, file, elsewhere):
    shutil.copy(elsewhere.database.path, file)
    call_it_format(number, file)


def migrated(number, file, elsewhere):
    read_in_place(number, file, elsewhere)
    migrate()


def imported(number, file, elsewhere):
    History().import_contents(export_in_format(number, elsewhere), revive=False)


def rescued(number, file, elsewhere):
    read_in_place(number, file, elsewhere)
    overwrite(file, 0, b"damaged")


@pytest.mark.parametrize("bring", [read_in_place, migrated, imported, rescued])
def test_format_3_loses_wordles_reviews_of_several_boards_only(file, elsewhere, bring):
    bring(3, file, elsewhere)
    history = History()
    assert history.unanalysed() == [TWO_BOARDS]
    assert history.get(TWO_BOARDS.id).skill is None
    assert friends_verdicts(history, TWO_BOARDS) is None

    assert history.get(ONE_BOARD.id).skill == ONE_BOARD.skill
    assert history.get(ONE_BOARD.id).verdicts == ONE_BOARD.verdicts
    assert friends_verdicts(history, ONE_BOARD) == ONE_BOARD.verdicts


@pytest.mark.parametrize("bring", [read_in_place, migrated, imported, rescued])
@pytest.mark.parametrize(("game", "secret"), [("jotto", "moist"), ("mastermind", "ROYG")])
def test_format_3_loses_its_reviews_of_the_other_games(file, elsewhere, bring, game, secret):
    record = reviewed(played(Setup(game), secret, [secret]))
    elsewhere.merge([record])
    judge_friends_game(elsewhere, record)

    bring(3, file, elsewhere)
    assert History().get(record.id).verdicts is None
    assert friends_verdicts(History(), record) is None


@pytest.mark.parametrize("bring", [read_in_place, imported, rescued])
def test_format_4_keeps_its_reviews_of_several_boards(file, elsewhere, bring):
    bring(4, file, elsewhere)
    assert History().get(TWO_BOARDS.id).verdicts == TWO_BOARDS.verdicts
    assert friends_verdicts(History(), TWO_BOARDS) == TWO_BOARDS.verdicts


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


def test_the_released_file_changes_only_in_its_outdated_reviews(file):
    shutil.copy(FIXTURES / "format-3.sqlite3", file)
    before = dump(file)
    migrate()
    changed_rows = [new for old, new in zip(before, dump(file), strict=True) if new != old]
    [changed_wordle_row] = [row for row in changed_rows if '"game": "wordle"' in row]
    assert RELEASED_TWO_BOARDS in changed_wordle_row
    assert all(row.startswith('INSERT INTO "rounds"') for row in changed_rows)
    for id in (RELEASED_TWO_BOARDS, RELEASED_JOTTO, RELEASED_MASTERMIND):
        assert History().get(id).verdicts is None


def test_a_round_that_lost_its_review_is_analysed_again(file, elsewhere):
    migrated(3, file, elsewhere)
    list(analyse(someone(), never))
    assert History().get(TWO_BOARDS.id).verdicts


def test_an_old_export_leaves_the_new_reviews_alone(elsewhere):
    history = History()
    reviewed_again = reviewed(TWO_BOARDS, skill=42)
    history.merge([reviewed_again])
    judge_friends_game(history, reviewed_again)

    history.import_contents(export_in_format(3, elsewhere), revive=False)
    assert history.get(TWO_BOARDS.id).verdicts == reviewed_again.verdicts
    assert friends_verdicts(history, TWO_BOARDS) == reviewed_again.verdicts


@pytest.mark.parametrize("is_reviewed_again", [False, True])
def test_an_import_from_before_the_migration_can_be_undone(file, elsewhere, is_reviewed_again):
    History().import_contents(elsewhere.contents(), revive=False)
    call_it_format(3, file)
    migrate()
    history = History()
    if is_reviewed_again:
        history.save_review(reviewed(TWO_BOARDS, skill=42))
        judge_friends_game(history, reviewed(TWO_BOARDS, skill=42))

    history.undo_import()
    assert history.all_records() == []
    assert read_friends_games(history) == []


def test_an_old_export_can_be_undone_after_its_friends_game_is_judged_again(elsewhere):
    history = History()
    history.import_contents(export_in_format(3, elsewhere), revive=False)
    judge_friends_game(history, reviewed(TWO_BOARDS, skill=42))

    history.undo_import()
    assert read_friends_games(history) == []


def test_an_undo_restores_a_round_without_its_outdated_review(file, elsewhere):
    History().merge([TWO_BOARDS])
    with_help = elsewhere.contents()._replace(records=[TWO_BOARDS.helped("list")])
    History().import_contents(with_help, revive=False)
    call_it_format(3, file)

    History().undo_import()
    assert History().unanalysed() == [TWO_BOARDS]


def test_unreadable_entries_dont_stop_the_migration(file, elsewhere):
    read_in_place(3, file, elsewhere)
    execute(file, "INSERT INTO progress VALUES ('reply:a', '{'), ('reply:b', '[1]')")
    execute(file, "INSERT INTO last_import VALUES ('rounds', 'a', '[1]', NULL)")
    migrate()
    assert History().unanalysed() == [TWO_BOARDS]
    assert History().database.file_notice is None
