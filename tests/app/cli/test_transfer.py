"""`stats`, `export` and `import`."""

import csv
import json
import os
import stat
from codecs import BOM_UTF8
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.storage import exchange
from app.storage.history import History
from app.storage.merging import Contents
from core import GameError, Setup
from tests.app.command import refusal, run, run_json
from tests.app.excel import xlsx
from tests.histories import FIXTURES, made_up, played, read_export

WON = played(Setup("wordle"), "crane", ["slate", "crane"], id="won")
LOST = played(Setup("wordle"), "crane", [], give_up=True, id="lost")
# This is the round that was won, a guess earlier.
BEGUN = played(Setup("wordle"), "crane", ["slate"], id="won")


def as_json(*records):
    """Return an export of these rounds, as dictionaries and lists that a test can change."""
    return json.loads(exchange.to_json(Contents(records)))


def read_csv(file, encoding="utf-8"):
    return list(csv.DictReader(file.read_text(encoding).splitlines()))


@pytest.fixture
def json_file(tmp_path):
    """Return a function that writes data to in.json, and returns the file's path."""

    def write(data):
        file = tmp_path / "in.json"
        file.write_text(json.dumps(data))
        return file

    return write


@pytest.fixture
def move_to_a_new_machine(tmp_path, monkeypatch):
    """Return a function that leaves the test with an empty history."""
    return lambda: monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new machine"))


def test_stats():
    assert run_json("stats") == {"stats": []}
    History().merge([LOST, WON, replace(WON, id="again", help=("list",))])
    [stats] = run_json("stats")["stats"]
    assert stats == {
        "game": "wordle",
        "variant": "standard",
        "played": 3,
        "won": 2,
        "lost": 1,
        "win_percent": 66,
        "distribution": {"1": 0, "2": 2, "3": 0, "4": 0, "5": 0, "6": 0},
        "streak": 2,
        "best_streak": 2,
        "mean_guesses": 2,
        "mean_skill": None,
        "assisted": 1,
        "waiting": 2,
    }
    assert "mean guesses" in run("stats").stdout


def test_an_export_comes_back_whole_and_only_once(tmp_path, move_to_a_new_machine):
    finished = made_up(30)
    History().merge([*finished, BEGUN])
    file = tmp_path / "out.json"
    run("export", file)
    move_to_a_new_machine()

    assert "Imported 31 rounds\n" in run("import", file).stderr
    assert History().finished() == finished
    assert History().unfinished() == [BEGUN]

    assert "Nothing new; 31 already here\n" in run("import", file).stderr
    assert History().finished() == finished
    assert History().unfinished() == [BEGUN]


def test_an_import_moves_a_round_on_but_never_back(json_file):
    for record in (BEGUN, WON, BEGUN):
        run("import", json_file(as_json(record)))
    assert History().finished() == [WON]
    assert History().unfinished() == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"replies": ["00000", "22222"]}, "'slate' scores 00202, not '00000'"),
        ({"guesses": "slate"}, "Expected `array`, got `str` - at `$.guesses`"),
        ({"secrets": ["=1+1"]}, "'=1+1' can't be played"),
        ({"started": "yesterday"}, "Invalid RFC3339 encoded datetime - at `$.started`"),
        ({"ended": None}, "the round is over but has no end time"),
        ({"setup": {"game": "chess"}}, "Game must be one of"),
        ({"source": "daily", "daily": 3}, "this daily's 'id' must be 'wordle-daily-3'"),
        ({"ended": "2020-01-01T00:00:00+00:00"}, "it ends before it starts"),
        (
            {"source": "daily", "daily": -3, "id": "wordle-daily--3"},
            "its 'daily' must be from 1 to 500,000",
        ),
        ({"id": "lost"}, "an earlier, different round also has the id"),
    ],
)
def test_a_bad_round_is_named_and_nothing_is_imported(json_file, fields, cause):
    export = as_json(LOST, WON)
    export["rounds"][1].update(fields)
    assert f"in.json: round 2: {cause}" in refusal("import", json_file(export))
    assert History().finished() == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b'{"format":\n  oops', "line 2, column 3"),
        (b"[]", "These can be imported"),
        (b"[" * 100_000, "nested more than 50 deep"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "isn't a text file"),
        (b'{"format": "wordgames-tui history", "version": 9}', "newer"),
    ],
    ids=["empty", "broken", "no games", "deep", "picture", "newer"],
)
def test_a_bad_file(tmp_path, data, cause):
    file = tmp_path / "bad.json"
    file.write_bytes(data)
    assert cause in refusal("import", file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_export_saved_again_by_an_editor(encoding):
    record = replace(WON, id="café")
    saved_again = exchange.to_json(Contents([record])).encode(encoding)
    assert read_export(saved_again).records == [record]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
)


@given(st.data(), ANY_JSON)
def test_any_value_is_refused_or_stored_faithfully(tmp_path_factory, data, value):
    export = as_json(WON)
    [exported_round] = export["rounds"]
    part = data.draw(st.sampled_from([export, exported_round, exported_round["setup"]]))
    key = data.draw(st.sampled_from(sorted(part)))
    part[key] = value
    try:
        contents, _faults = exchange.from_export(export)
    except GameError:
        return
    history = History(tmp_path_factory.mktemp("any") / "history")
    history.merge(contents.records)
    assert history.finished() == contents.records


@pytest.mark.parametrize("text", ["=cmd()", "+1", "-1", "@A1", " =1"])
def test_no_csv_cell_is_a_formula(tmp_path, text):
    History().merge([replace(WON, id=text, help=(text.strip(),))])
    run("export", tmp_path / "out.csv")
    [row] = read_csv(tmp_path / "out.csv")
    assert row["id"] == f"'{text}"
    assert row["help"] == f"'{text.strip()}"
    assert row["outcome"] == "won"
    assert row["guesses"] == "slate crane"


def test_an_export_whose_accents_were_decomposed():
    text = (FIXTURES / "format-1.json").read_text("utf-8")
    assert read_export(normalize("NFD", text).encode()) == read_export(text.encode())


def test_an_export_needs_an_extension_that_names_its_format(tmp_path):
    assert "must end in .csv or .json" in refusal("export", tmp_path / "out.txt")


def test_an_export_into_a_missing_folder_fails(tmp_path):
    result = run("export", tmp_path / "nowhere" / "out.csv")
    assert result.exit_code == 1
    assert "can't write" in result.stderr


@pytest.mark.parametrize("name", ["backup.json", "backup.csv"])
def test_an_export_keeps_an_old_file_only_if_that_has_more(name, tmp_path, move_to_a_new_machine):
    folder = tmp_path / "out"
    folder.mkdir()
    file = folder / name
    for record in (BEGUN, WON, LOST):
        History().merge([record])
        assert "is kept as" not in run("export", file).stderr
    full_export = file.read_bytes()

    move_to_a_new_machine()
    History().merge([BEGUN])
    result = run("export", file)
    assert result.exit_code == 0
    assert "holds 2 rounds that this history lacks" in result.stderr

    run("export", file)  # this time the old file has nothing more
    [kept] = set(folder.iterdir()) - {file}
    assert kept.read_bytes() == full_export
    assert str(kept) in result.stderr


def test_an_export_keeps_an_old_file_that_it_cannot_read(tmp_path):
    (tmp_path / "notes.json").write_text('{"rounds": [{"id": "cut sh')
    assert "isn't an export that can be read, so" in run("export", tmp_path / "notes.json").stderr


each_writing_command = pytest.mark.parametrize(
    "command", ["export", "rank mastermind --pegs 3 --csv"]
)


@pytest.mark.skipif(os.name != "posix", reason="needs modes and named pipes")
@each_writing_command
def test_permissions_are_kept_and_pipes_written_through(command, tmp_path):
    file = tmp_path / "out.csv"
    file.touch(mode=0o600)
    run(*command.split(), file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert b"guess" in file.read_bytes()

    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(pipe.read_bytes)
        run(*command.split(), pipe)
    assert reading.result() == file.read_bytes()
    assert pipe.is_fifo()


@each_writing_command
def test_a_write_protected_file_is_kept(command, tmp_path):
    file = tmp_path / "out.csv"
    file.write_text("mine")
    file.chmod(0o444)
    assert "write-protected" in run(*command.split(), file).stderr
    assert file.read_text() == "mine"


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_an_export_onto_an_open_file_says_to_close_it(tmp_path):
    file = tmp_path / "out.csv"
    file.write_text("mine")
    with file.open("rb"):
        assert "close it there first" in run("export", file).stderr
    assert file.read_text() == "mine"


def test_a_bad_stored_round_is_named_at_export_and_the_rest_can_be_imported(
    tmp_path, move_to_a_new_machine
):
    misscored = replace(WON, replies=("00000", "22222"))
    History().merge([LOST, misscored])
    file = tmp_path / "out.json"
    message = run("export", file).stderr
    assert "1 stored round is bad" in message
    assert "round 2: 'slate' scores 00202" in message

    move_to_a_new_machine()
    assert "Nothing was imported. --skip-bad" in refusal("import", file)
    assert "1 passed over" in run("import", file, "--skip-bad").stderr
    assert History().finished() == [LOST]


def test_a_list_with_a_decomposed_name_survives_the_round_trip(tmp_path, move_to_a_new_machine):
    words = tmp_path / normalize("NFD", "wörter.txt")
    words.write_text("käfig käfer", "utf-8")
    run("play", "wordle", "--plain", "--answers", words, "--secret", "käfig", input="käfer\n")
    [record] = History().unfinished()
    file = tmp_path / "out.json"
    run("export", file)
    assert run("import", file).stderr == "Nothing new; 1 already here\n"

    move_to_a_new_machine()
    run("import", file)
    assert History().unfinished() == [record]
    assert History().word_list(record.setup.own_words).answers == ("käfig", "käfer")


def test_csv_as_excel_needs_it(tmp_path):
    History().merge([replace(BEGUN, id="café")])
    file = tmp_path / "out.csv"
    run("export", file)
    assert file.read_bytes().startswith(BOM_UTF8 + b"id,")
    [row] = read_csv(file, "utf-8-sig")
    assert row["id"] == "café"
    assert row["replies"] == "'00202"
    assert row["guess_count"] == "1"


@pytest.mark.parametrize(
    ("table", "option"),
    [
        ("Date,Word,Score\n2024-02-01,fiume,3", "--newspaper"),
        ("Date,Sky,Score\n2024-02-01,Grey,3\n2024-02-01,Blue,3", "--all-mine"),
    ],
)
def test_a_question_names_the_option_that_answers_it(tmp_path, table, option):
    file = tmp_path / "mine.csv"
    file.write_text(table, "utf-8")
    assert f"give {option}." in refusal("import", file)
    assert run("import", file, *option.split()).stderr.startswith("Imported 1 result")


@pytest.mark.parametrize("command", ["import", "league"])
def test_a_doubt_about_columns_shows_the_first_rows_and_the_option_filled_in(tmp_path, command):
    file = tmp_path / "mine.csv"
    file.write_text("Date,Coffees,Notes\n2024-02-01,3,phew", "utf-8")
    lines = refusal(command, file).splitlines()
    assert "  [date]      [score]  [-]" in lines
    assert "  Date        Coffees  Notes" in lines
    assert "  2024-02-01  3        phew" in lines
    assert "  --columns date,score,-" in lines


@pytest.mark.parametrize("option", ["--columns -,date,score", "--score 3"])
def test_an_option_says_which_column_has_the_scores(tmp_path, option):
    file = tmp_path / "mine.csv"
    file.write_text("Notes,Date,Ana\nphew,2024-02-01,3", "utf-8")
    assert run("import", file, *option.split()).stderr.startswith("Imported 1 result")


def test_each_sheet_of_a_workbook_is_answered_for_by_its_name(tmp_path):
    file = tmp_path / "mine.xlsx"
    sheets = {
        "Old games": [["Date", "Me", "Notes"], ["2024-02-01", 3, "phew"]],
        "Drinks": [["Date", "Coffees"], ["2024-02-01", 2]],
        "New": [["Score", "Notes", "Date"], [4, "easy", "2024-02-02"]],
    }
    file.write_bytes(xlsx(sheets))
    assert "--columns 'Old games=date,score,-'" in refusal("import", file)

    first_answer = ["--columns", "Old games=date,score,-"]
    assert "--columns Drinks=-" in refusal("import", file, *first_answer)

    outcome = run("import", file, *first_answer, "--columns", "Drinks=-")
    assert outcome.stderr.startswith("Imported 2 results")


def test_an_unknown_role_is_refused_with_the_known_ones():
    assert "'points' isn't a role. They are date," in refusal("import", "--columns", "date,points")
