import csv
import json
import re
from types import SimpleNamespace

import pytest

from app.cli import proof
from assets import load_lexicon
from core import Placings
from core.solver.search import opener_ranking
from tests.app.command import run, run_json


@pytest.fixture
def lists(tmp_path):
    (tmp_path / "answers.txt").write_text("fight\nlight\nmight\nnight\n")
    (tmp_path / "guesses.txt").write_text("flams\nsight\n")
    return "--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt"


def test_suggest(lists):
    best = run_json("suggest", "wordle", *lists)["suggestions"][0]
    assert best == {
        "guess": "flams",
        "expected": 2,
        "risk": 0,
        "information": 2,
        "groups": 4,
        "largest_group": 1,
        "chance": 0,
        "candidate": False,
    }
    assert "FLAMS" in run("suggest", "wordle", *lists).stdout
    assert (
        run_json("suggest", "wordle", "--opener", "night", *lists)["suggestions"][0]["guess"]
        == "night"
    )


def test_suggest_takes_any_guess_and_finds_an_answer_off_our_list():
    answer = run_json("suggest", "wordle", "tarse=10020", "milky=01000", "pound=00100")
    assert "buist" in answer["candidates"]


def test_suggest_obeys_hard_mode():
    answer = run_json("suggest", "wordle", "--hard-mode", "tight=02222")
    assert all(each["guess"].endswith("ight") for each in answer["suggestions"])


def test_suggest_offers_corrections():
    result = run("suggest", "wordle", "crane=01000", "moist=02011", "sport=20221", "--json")
    assert result.exit_code == 1
    assert "Row 2 is the likeliest to be mistyped." in result.stderr
    assert "Try moist=01011 for row 2" in result.stderr
    first = json.loads(result.stdout)["corrections"][0]
    assert (first["row"], first["feedback"]) == (2, "01011")


def test_solve_all(lists):
    answer = run_json("solve", "wordle", "--all", *lists)
    assert (answer["total"], answer["mean"], answer["worst"], answer["lost"]) == (8, 2, 2, 0)
    assert answer["paths"]["night"] == ["flams", "night"]
    assert "total 8, mean 2.0000" in run("solve", "wordle", "--all", *lists).stdout


def test_solve_one_secret():
    path = run_json("solve", "mastermind", "rgbp", "--opener", "1122", "--effort", "quick")[
        "paths"
    ]["RGBP"]
    assert (path[0], path[-1]) == ("RROO", "RGBP")
    assert "Solved in" in run("solve", "mastermind", "RGBP", "--strategy", "minimax").stdout


def test_solve_secrets_that_arent_answers(lists, tmp_path):
    (tmp_path / "secrets.txt").write_text("LIGHT sight bight")
    result = run("solve", "wordle", "--secrets", tmp_path / "secrets.txt", "--json", *lists)
    paths = json.loads(result.stdout)["paths"]
    assert [path[-1] for path in paths.values()] == ["light", "sight", "bight"]
    assert "as unlikely: BIGHT" in result.stderr


def test_solve_mastermind_secrets_from_a_file(tmp_path):
    (tmp_path / "codes.txt").write_text("RROY\nGBPP\n")
    answer = run_json(
        "solve", "mastermind", "--secrets", tmp_path / "codes.txt", "--strategy", "parts"
    )
    assert list(answer["paths"]) == ["RROY", "GBPP"]


def test_rank_writes_every_guess(lists, tmp_path):
    assert "FLAMS" in run("rank", "wordle", "--csv", tmp_path / "rank.csv", *lists).stdout
    rows = list(csv.DictReader((tmp_path / "rank.csv").read_text().splitlines()))
    assert list(rows[0]) == [
        "guess",
        "entropy",
        "spread",
        "letters",
        "minimax",
        "parts",
        "frequency",
    ]
    assert (len(rows), rows[0]["guess"], rows[0]["parts"]) == (6, "flams", "4")
    assert float(rows[1]["frequency"]) > 4


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ("cr?n?", "crane"),
        ("cr?n? --exclude e,k", "crony"),
        ("--anagram tsael", "least"),
        ("*tion --include zzz", None),
        ("s* crane=01000 moist=01011", "story"),
    ],
)
def test_find(arguments, first):
    words = run_json("find", *arguments.split())["words"]
    assert [entry["word"] for entry in words[:1]] == [first] * bool(first)
    assert all(entry["frequency"] > 2 and entry["definition"] for entry in words[:1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve wordle", "give one of"),
        ("solve wordle crane --all", "give one of"),
        ("solve wordle --all --opener xxxxx", "isn't in the word list"),
        ("solve mastermind --all --answers nowhere", "Mastermind has no words"),
        ("solve mastermind --all --pegs 5 --colors 4 --no-repeats", "can't fill 5 pegs"),
        ("suggest wordle --answers nowhere", "nowhere: there is no such file"),
        ("suggest wordle --length 12", "Length must be 4 to 11"),
        ("rank wordle --effort exact", "needs --search"),
        ("rank wordle --search --cores 2", "need --search --effort exact"),
        ("rank wordle --search crane=22222", "no next guess"),
        ("find cr[an", "isn't a letter"),
        ("find", "give a pattern"),
    ],
)
def test_bad_input(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_too_many_games_are_refused_at_once():
    result = run("solve", "mastermind", "--all", "--pegs", "6", "--colors", "10")
    assert result.exit_code == 2
    assert "1,000,000 games; the most in one go is 50,000" in result.stderr


def test_results_say_whether_they_are_proved(lists):
    assert run_json("suggest", "wordle", *lists)["proved"] is True
    assert run_json("suggest", "wordle", *lists, "--opener", "night")["proved"] is False
    assert run_json("suggest", "mastermind", "--effort", "quick")["proved"] is False
    assert "Proved: no play does better" in run("solve", "wordle", "--all", *lists).stdout
    result = run("suggest", "wordle", "--effort", "exact")
    assert (result.exit_code, "too many for a proof" in result.stderr) == (2, True)


def test_the_vocabulary_is_everyday_in_the_app_and_whole_on_the_command_line():
    everyday = load_lexicon().everyday
    for options, known in (((), False), (("--vocabulary", "everyday"), True)):
        found = run_json("suggest", "wordle", "crane=01000", "--words", "common", *options)
        assert ({each["guess"] for each in found["suggestions"]} <= everyday) == known
    for setting, known in (("", True), ("!set vocabulary all\n", False)):
        keys = f"{setting}crane\n!hint\n!hint\n!giveup\n"
        said = run("play", "wordle", "--plain", "--secret", "story", input=keys).stdout
        advised = re.findall(r"^([A-Z]{5}) (?:can't|could)", said, re.M)
        assert (len(advised), {word.lower() for word in advised} <= everyday) == (3, known)


def test_rank_by_whole_games(lists, tmp_path):
    answer = run_json("rank", "wordle", "--search", "--top", "2", *lists)
    rows = [(row["guess"], row["total"], row["lost"], row["proved"]) for row in answer["ranking"]]
    assert rows == [("flams", 8, 0, True), ("fight", 10, 0, True)]
    assert (answer["proved"], answer["ranking"][0]["parts"]) == (True, 4)
    hard = run_json(
        "rank", "wordle", "sight=02222", "--search", "--hard-mode", "--tries", "3", *lists
    )
    assert [(row["guess"], row["lost"]) for row in hard["ranking"]][::4] == [
        ("fight", 2),
        ("sight", 3),
    ]
    shown = run("rank", "wordle", "--search", "--csv", tmp_path / "rank.csv", *lists).stdout
    assert "Proved: no other guess is better." in shown
    assert "frequency,total,lost,proved" in (tmp_path / "rank.csv").read_text()


def test_a_proof_is_stopped_and_resumed(lists, tmp_path, monkeypatch):
    def stop(_, placings):
        if placings.unsettled == 3:
            raise KeyboardInterrupt

    command = "rank", "wordle", "--search", "--effort", "exact", "--top", "1", *lists
    whole, file = run_json(*command), tmp_path / "proof.json"
    with monkeypatch.context() as patch:
        patch.setattr(opener_ranking, "_REPORT", 0)
        patch.setattr(proof._ProgressLine, "show", stop)
        stopped = run(*command, "--resume", file)
    assert (stopped.exit_code, stopped.stdout) == (1, "")
    assert "stopped with 3 guesses to go" in stopped.stderr
    assert "flams" in file.read_text()
    assert run_json(*command, "--resume", file) == whole

    other = run(*command, "--hard-mode", "--resume", file)
    assert (other.exit_code, "other words, rules or clues" in other.stderr) == (2, True)
    for damaged in (file.read_text().replace(": 8", ": 7"), "[]", "{", "notes"):
        file.write_text(damaged)
        result = run(*command, "--resume", file)
        assert (result.exit_code, "isn't a saved proof" in result.stderr) == (2, True)
        assert file.read_text() == damaged
    assert "isn't an ordinary file" in run(*command, "--resume", tmp_path).stderr
    assert "can't write" in run(*command, "--resume", tmp_path / "no" / "proof.json").stderr


def test_a_proof_says_how_long_it_will_take(monkeypatch, capsys):
    clock = iter([0, 5, 20])
    monkeypatch.setattr(proof, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    gauge = proof._ProgressLine()
    for left in (1000, 900):
        gauge.show(Placings((), 0.1, sampled=False, unsettled=left))
    said = "Proving: 10.0% done, 900 guesses to go, about 2 minutes at this rate\n"
    assert capsys.readouterr().err == said


def test_solve_says_when_no_play_wins_every_game(lists):
    command = "solve", "wordle", "--all", "--hard-mode", "--tries", "3", *lists
    said = "No play after FIGHT can be sure to win within 3 tries, and none loses fewer."
    assert said in run(*command, "--opener", "fight").stdout
    assert run_json(*command, "--opener", "fight")["unavoidable"] == 1
    assert "No play" not in run(*command).stdout


def test_a_loss_that_a_rare_word_would_save_is_not_called_unavoidable(tmp_path):
    (answers := tmp_path / "ills.txt").write_text("\n".join(f"{c}ills" for c in "bdfghkmp"))
    command = "solve", "wordle", "--all", "--answers", answers, "--tries", 2
    everyday, every = (run_json(*command, "--vocabulary", each) for each in ("everyday", "all"))
    assert 0 < everyday["unavoidable"] <= every["lost"] == 3 < everyday["lost"]


def test_a_small_risk_is_not_ranked_as_none():
    command = "rank", "wordle", "--search", "--words", "all", "--tries", 4, "crane=..gg."
    shown = run(*command, "--top", 8)
    assert ("<0.01" in shown.stdout, "sample" in shown.stderr) == (True, False)
    assert run(*command, "--strategy", "parts").exit_code == 2
