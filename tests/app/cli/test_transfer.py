"""`stats`, `export` and `import`."""

import csv
import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.storage import exchange
from app.storage.history import History
from app.storage.merging import Contents
from core import GameError, Setup
from tests.app.command import run, run_json
from tests.histories import FIXTURES, made_up, played, read_export

WON = played(Setup("wordle"), "crane", ["slate", "crane"], id="won")
LOST = played(Setup("wordle"), "crane", [], give_up=True, id="lost")
BEGUN = played(Setup("wordle"), "crane", ["slate"], id="won")


@pytest.fixture
def export(tmp_path):
    def write(*records, change=lambda rounds: None):
        data = json.loads(exchange.to_json(Contents(records)))
        change(data["rounds"])
        (tmp_path / "in.json").write_text(json.dumps(data))
        return tmp_path / "in.json"

    return write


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


def test_an_export_comes_back_whole_and_only_once(tmp_path, monkeypatch):
    records = [*made_up(30), BEGUN]
    History().merge(records)
    run("export", tmp_path / "out.json")
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "elsewhere"))
    for report in ("Imported 31 rounds\n", "Nothing new; 31 already here\n"):
        assert report in run("import", tmp_path / "out.json").stderr
        assert History().finished() + History().unfinished() == records


def test_an_import_moves_a_round_on_but_never_back(export):
    for record in (BEGUN, WON, BEGUN):
        run("import", export(record))
    assert (History().finished(), History().unfinished()) == ([WON], [])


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
            "Expected `int` >= 1 - at `$.daily`",
        ),
        ({"id": "lost"}, "an earlier, different round also has the id"),
    ],
)
def test_a_bad_round_is_named_and_nothing_is_imported(export, fields, cause):
    result = run("import", export(LOST, WON, change=lambda rounds: rounds[1].update(fields)))
    assert result.exit_code == 2
    assert f"in.json: round 2: {cause}" in result.stderr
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
    ids=range(6),
)
def test_a_bad_file(tmp_path, data, cause):
    (tmp_path / "bad.json").write_bytes(data)
    result = run("import", tmp_path / "bad.json")
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_export_saved_again_by_an_editor(encoding):
    record = replace(WON, id="café")
    assert read_export(exchange.to_json(Contents([record])).encode(encoding)).records == [record]


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
)


@given(st.data(), anything)
def test_any_value_is_refused_or_stored_faithfully(tmp_path_factory, data, value):
    export = json.loads(exchange.to_json(Contents([WON])))
    fields = data.draw(st.sampled_from([export, export["rounds"][0], export["rounds"][0]["setup"]]))
    fields[data.draw(st.sampled_from(sorted(fields)))] = value
    with suppress(GameError):
        records = exchange.from_export(export)[0].records
        history = History(tmp_path_factory.mktemp("any") / "history")
        history.merge(records)
        assert history.finished() == records


@pytest.mark.parametrize("text", ["=cmd()", "+1", "-1", "@A1", " =1"])
def test_no_csv_cell_is_a_formula(tmp_path, text):
    History().merge([replace(WON, id=text, help=(text.strip(),))])
    run("export", tmp_path / "out.csv")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["id"], row["help"]) == (f"'{text}", f"'{text.strip()}")
    assert (row["outcome"], row["guesses"]) == ("won", "slate crane")


def test_an_export_whose_accents_were_decomposed():
    text = (FIXTURES / "format-1.json").read_text("utf-8")
    assert read_export(normalize("NFD", text).encode()) == read_export(text.encode())


def test_export_failures(tmp_path):
    assert run("export", tmp_path / "out.txt").exit_code == 2
    result = run("export", tmp_path / "nowhere" / "out.csv")
    assert result.exit_code == 1
    assert "can't write" in result.stderr


@pytest.mark.parametrize("name", ["backup.json", "backup.csv"])
def test_an_export_keeps_an_old_file_only_if_that_has_more(name, tmp_path, monkeypatch):
    (file := tmp_path / "out" / name).parent.mkdir()
    for records in ([BEGUN], [WON], [LOST]):
        History().merge(records)
        assert "kept" not in run("export", file).stderr.replace(str(tmp_path), "")
    old = file.read_bytes()
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new machine"))
    History().merge([BEGUN])
    result = run("export", file)
    assert (result.exit_code, "holds 2 rounds that this history lacks" in result.stderr) == (
        0,
        True,
    )
    run("export", file)
    [kept] = set(file.parent.iterdir()) - {file}
    assert (kept.read_bytes(), str(kept) in result.stderr) == (old, True)


def test_an_export_keeps_an_old_file_that_it_cannot_read(tmp_path):
    (tmp_path / "notes.json").write_text('{"rounds": [{"id": "cut sh')
    assert "isn't an export that can be read, so" in run("export", tmp_path / "notes.json").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs modes and named pipes")
@pytest.mark.parametrize("command", ["export", "rank mastermind --pegs 3 --csv"])
def test_permissions_are_kept_and_pipes_written_through(command, tmp_path):
    (file := tmp_path / "out.csv").touch(0o600)
    run(*command.split(), file)
    written = file.read_bytes()
    assert (file.stat().st_mode & 0o777, b"guess" in written) == (0o600, True)
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        run(*command.split(), pipe)
    assert (read.result(), pipe.is_fifo()) == (written, True)


@pytest.mark.parametrize("command", ["export", "rank mastermind --pegs 3 --csv"])
def test_a_write_protected_file_is_kept(command, tmp_path):
    (file := tmp_path / "out.csv").write_text("mine")
    file.chmod(0o444)
    assert "write-protected" in run(*command.split(), file).stderr
    assert file.read_text() == "mine"


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_an_export_onto_an_open_file_says_to_close_it(tmp_path):
    (file := tmp_path / "out.csv").write_text("mine")
    with file.open("rb"):
        assert "close it there first" in run("export", file).stderr
    assert file.read_text() == "mine"


def test_a_bad_stored_round_is_named_at_export_and_the_rest_can_be_imported(tmp_path, monkeypatch):
    History().merge([LOST, replace(WON, replies=("00000", "22222"))])
    said = run("export", tmp_path / "out.json").stderr
    assert "1 stored round is bad" in said
    assert "round 2: 'slate' scores 00202" in said
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "elsewhere"))
    assert "Nothing was imported. --skip-bad" in run("import", tmp_path / "out.json").stderr
    assert "1 passed over" in run("import", tmp_path / "out.json", "--skip-bad").stderr
    assert History().finished() == [LOST]


def test_a_list_with_a_decomposed_name_survives_the_round_trip(tmp_path, monkeypatch):
    (words := tmp_path / normalize("NFD", "wörter.txt")).write_text("käfig käfer", "utf-8")
    run("play", "wordle", "--plain", "--answers", words, "--secret", "käfig", input="käfer\n")
    run("export", tmp_path / "out.json")
    records = History().unfinished()
    assert run("import", tmp_path / "out.json").stderr == "Nothing new; 1 already here\n"
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "elsewhere"))
    run("import", tmp_path / "out.json")
    assert History().unfinished() == records
    assert History().word_list(records[0].setup.own_words).answers == ("käfig", "käfer")


def test_csv_as_excel_needs_it(tmp_path):
    History().merge([replace(BEGUN, id="café")])
    run("export", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["id"], row["replies"], row["guess_count"]) == ("café", "'00202", "1")


@pytest.mark.parametrize(
    ("table", "option"),
    [
        ("Date,Ana\n2024-02-01,3", "--score 2"),
        ("Date,Word,Score\n2024-02-01,fiume,3", "--newspaper"),
        ("Date,Sky,Score\n2024-02-01,Grey,3\n2024-02-01,Blue,3", "--all-mine"),
    ],
)
def test_a_question_names_the_option_that_answers_it(tmp_path, table, option):
    (file := tmp_path / "mine.csv").write_text(table, "utf-8")
    asked = run("import", file)
    assert asked.exit_code == 2
    assert f"give {option}." in asked.stderr
    assert run("import", file, *option.split()).stderr.startswith("Imported 1 result")
