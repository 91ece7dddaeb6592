"""A damaged history is set aside, and whatever can be read of it is rescued."""

import os
from datetime import timedelta
from itertools import product
from random import Random

import pytest

from app.storage import rescue
from app.storage.errors import StorageError
from app.storage.history import History
from app.storage.rows import record_row
from app.words.own import OwnWords
from core import Setup
from tests.app.command import run
from tests.app.driver import playing
from tests.app.storage.files import PAGE, RECORDS, execute, overwrite, page_holding, set_aside
from tests.histories import NOON, dealer, made_up, played, someone

WORDLE = Setup("wordle")

HARMLESS_CHANGES = [
    "VACUUM",
    "ANALYZE",
    "CREATE TABLE mine (note)",
    "CREATE INDEX quick ON rounds (source)",
    "ALTER TABLE rounds ADD COLUMN comment",
    "DROP INDEX dailies",
    "PRAGMA journal_mode = WAL",
    "UPDATE rounds SET replies = '00000' WHERE rowid = 9",
]


def play_a_round(history=None):
    dealer(history).draw(WORDLE).give_up()


@pytest.mark.parametrize(
    "slip",
    ["SELECT nothing FROM rounds", "SELEC 1", "SELECT ?", "INSERT INTO rounds (id) VALUES (1)"],
)
def test_a_slip_in_our_own_sql_is_not_damage(stored, slip):
    before = stored.read_bytes()
    for transaction in (History().database.read, History().database.write):
        with pytest.raises(StorageError):
            transaction(lambda connection: connection.execute(slip))
    assert stored.read_bytes() == before
    assert set_aside(stored) == []


@pytest.mark.parametrize("table", ["rounds", "settings"])
def test_a_column_added_by_hand_is_not_damage(stored, table):
    execute(stored, f"ALTER TABLE {table} ADD COLUMN comment TEXT")
    player = someone()
    player.settings.theme = "light"
    play_a_round()
    assert len(History().finished()) == len(RECORDS) + 1
    assert someone().settings.theme == "light"
    assert set_aside(stored) == []


@pytest.mark.parametrize("seed", range(10))
def test_nothing_healthy_is_set_aside(stored, seed):
    for statement in Random(seed).sample(HARMLESS_CHANGES, 3):
        execute(stored, statement)
    history = History()
    history.back_up()
    play_a_round(history)
    read_singly = [history.get(record.id) for record in history.finished()]
    assert len(read_singly) == len(RECORDS) + 1
    assert set_aside(stored) == []
    assert history.notice == ""


def fill_with_garbage(file):
    file.write_bytes(b"not a database" * 100)


def cut_in_half(file):
    os.truncate(file, file.stat().st_size // 2)


def scramble_a_page(file):
    overwrite(file, page_holding(file, "made-up-150"), Random(0).randbytes(PAGE))


def spoil_a_row(file):
    execute(file, "UPDATE rounds SET setup = '[]' WHERE rowid = 7")


def replace_with_another_programs(file):
    file.unlink()
    execute(file, "CREATE TABLE recipes (name)")


@pytest.fixture(scope="module")
def records():
    return made_up(300)


@pytest.mark.parametrize(
    ("damage", "fewest"),
    [
        (fill_with_garbage, 0),
        (cut_in_half, 30),
        (scramble_a_page, 270),
        (spoil_a_row, 299),
        (replace_with_another_programs, 0),
    ],
)
def test_a_damaged_file_is_set_aside_and_what_can_be_read_is_rescued(file, records, damage, fewest):
    History().merge(records)
    damage(file)
    damaged = file.read_bytes()
    history = History()
    rescued = history.finished()
    [aside] = set_aside(file)
    assert aside.read_bytes() == damaged
    assert str(aside) in history.database.file_notice
    assert fewest <= len(rescued) < len(records)
    assert set(rescued) <= set(records)
    play_a_round(history)
    assert len(History().finished()) == len(rescued) + 1


async def test_the_player_is_told_and_an_earlier_damaged_file_is_kept(file):
    for times in (1, 2):
        file.write_bytes(b"junk" * 2000 * times)
        async with playing(size=(200, 24)) as player:
            assert "history file was damaged" in player.text
            assert "history-damaged-" in player.text
    assert len(set_aside(file)) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: overwrite(file, 0, b"\0"),
        lambda file: overwrite(file, 0, bytes(2 * PAGE)),
        lambda file: overwrite(file, 47, b"\xff"),
        lambda file: overwrite(file, 60, b"\x07"),
        lambda file: execute(file, "ALTER TABLE rounds RENAME COLUMN help TO aid"),
        lambda file: execute(file, "ALTER TABLE rounds RENAME TO games"),
    ],
    ids=["first byte", "first pages", "schema format", "version", "column", "table"],
)
def test_when_every_row_is_there_every_row_is_rescued(stored, damage):
    spellings = product("abcdefgh", "ijklmnopqrstuv", "abcdefghijklmnopq", "x", "y")
    own = OwnWords("long", tuple(map("".join, spellings)), ())  # a row of several pages
    History().save_word_list(own)
    History().save_value("settings", "theme", "light")
    damage(stored)
    history = History()
    assert history.finished() == RECORDS
    assert "200 rounds could be rescued. It is kept" in history.notice
    assert history.word_list(own.key) == own
    assert history.values("settings") == {"theme": "light"}


@pytest.mark.parametrize(("backed_up", "rescued"), [(False, 0), (True, 200)])
def test_an_emptied_file_gets_a_notice(stored, backed_up, rescued):
    if backed_up:
        History().back_up()
    stored.write_bytes(b"")
    assert f"was empty; {rescued} rounds could be rescued" in run("stats").stderr
    assert len(History().finished()) == rescued


def test_a_rescue_has_the_backups_rounds_and_the_later_ones(stored):
    History().back_up()
    late = played(Setup("wordle"), "crane", ["crane"], when=NOON + timedelta(hours=1))
    History().merge([late])
    overwrite(stored, page_holding(stored, "made-up-50"), bytes(PAGE))
    history = History()
    assert history.finished() == [*RECORDS, late]
    assert "of them from a backup" in history.notice


def test_a_round_whose_id_was_damaged_is_rescued_once(stored):
    History().back_up()
    overwrite(stored, stored.read_bytes().rindex(b"made-up-150{"), b"l")
    overwrite(stored, 0, bytes(16))
    assert History().finished() == RECORDS


def test_a_full_disk_leaves_no_cut_off_copies(stored, monkeypatch):
    def cut_off(source, target):
        target.write_bytes(source.read_bytes()[:PAGE])
        raise OSError(28, "No space left on device")

    overwrite(stored, 0, bytes(100))
    with monkeypatch.context() as full:
        full.setattr(rescue.shutil, "copy2", cut_off)
        for _ in range(5):
            assert History().finished() == []
    assert [path for path in stored.parent.iterdir() if path.suffix != ".lock"] == [stored]
    assert History().finished() == RECORDS
    assert len(set_aside(stored)) == 1


def damage_at_random(file, rng):
    """Overwrite a few places, often in the header or the first page, and perhaps cut the end."""
    length = file.stat().st_size
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(rng.choice([100, PAGE, length, length]))
        size = rng.choice([1, 1, 16, 512, PAGE])
        overwrite(file, place, rng.choice([bytes(size), rng.randbytes(size)]))
    if rng.random() < 0.2:
        os.truncate(file, rng.randrange(length))


def is_untouched(record, sound, damaged):
    """Whether a round's own bytes, and the index at the head of its page, are as they were."""
    id_start = sound.rindex(record.id.encode() + b"{")
    row_start = id_start - 24  # the row's header comes first, and is never longer
    values = [str(value) for value in record_row(record) if value is not None]
    row_end = id_start + len("".join(values))
    page_start = row_start - row_start % PAGE
    row = slice(row_start, min(row_end, page_start + PAGE))
    index = slice(page_start, page_start + 64)
    return sound[row] == damaged[row] and sound[index] == damaged[index]


@pytest.mark.parametrize("seed", range(60))
def test_damage_anywhere_loses_nothing_readable(stored, seed):
    is_backed_up = seed % 3 == 0
    if is_backed_up:
        History().back_up()
    sound = stored.read_bytes()
    damage_at_random(stored, Random(seed))
    damaged = stored.read_bytes()

    history = History()
    history.back_up()
    found = set(history.finished())
    assert not history.problem
    assert found >= {record for record in RECORDS if is_untouched(record, sound, damaged)}
    if is_backed_up and set_aside(stored):
        assert {record.id for record in found} >= {record.id for record in RECORDS}
    assert [path.read_bytes() for path in set_aside(stored)] in ([], [damaged])

    play_a_round(history)
    assert len(History().finished()) == len(found) + 1
    assert history.problem is None
