"""`suggest`, `solve`, `rank` and `find`."""

import csv
import json
import re
from types import SimpleNamespace

import pytest

from app.cli import proof
from assets import load_lexicon
from core import Placings
from core.solver.search import opener_ranking
from tests.app.command import refusal, run, run_json


@pytest.fixture
def lists(tmp_path):
    """Return the options for four answers that only the guess FLAMS tells apart."""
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


def test_suggest_on_several_boards_gives_a_real_risk_and_says_what_is_proved(lists):
    advice = run_json("suggest", "wordle", "--boards", "2", "--tries", "2", *lists)
    assert advice["proved"]
    assert advice["suggestions"][0]["risk"] == pytest.approx(0.75)


def test_solve_plays_seeded_games_on_several_boards(lists):
    command = ("solve", "wordle", "--boards", "2", "--games", "30", *lists)
    answer = run_json(*command, "--seed", "5")
    assert answer["mean"] == 3
    assert answer["worst"] == 3
    assert answer["lost"] == 0
    assert len(answer["games"]) == 30
    assert answer == run_json(*command, "--seed", "5")
    assert answer != run_json(*command, "--seed", "6")
    assert "mean 3.0000, worst 3, lost 0" in run(*command).stdout


def test_solve_counts_seeded_games_that_run_out_of_tries_as_lost(lists):
    command = ("solve", "wordle", "--games", "20", "--tries", "1", "--seed", "1", *lists)
    answer = run_json(*command)
    late_games = [game for game in answer["games"] if len(game["guesses"]) > 1]
    assert answer["lost"] == len(late_games) > 0


def test_solve_shows_one_game_on_several_boards(lists):
    lines = run("solve", "wordle", "fight,night", "--boards", "2", *lists).stdout.splitlines()
    assert lines[0].split() == ["guess", "FIGHT", "NIGHT"]
    assert lines[1].split() == ["FLAMS", "1", "1"]
    assert lines[-1] == "Solved in 3 guesses"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("crane --boards 2", "2 boards take 2 secrets"),
        ("--all --boards 2", "or --games COUNT"),
        ("crane --seed 1", "--seed is for the random answers of --games"),
        ("crane --games 5", "give one of"),
    ],
)
def test_solve_refuses_secrets_that_dont_go_together(arguments, message):
    assert message in refusal("solve", "wordle", *arguments.split())


def test_suggest_puts_a_given_opener_first(lists):
    answer = run_json("suggest", "wordle", "--opener", "night", *lists)
    assert answer["suggestions"][0]["guess"] == "night"


def test_suggest_takes_any_guess_and_finds_an_answer_off_our_list():
    answer = run_json("suggest", "wordle", "tarse=10020", "milky=01000", "pound=00100")
    assert "buist" in answer["candidates"]


def test_suggest_obeys_hard_mode():
    answer = run_json("suggest", "wordle", "--hard-mode", "tight=02222", "--effort", "quick")
    assert all(suggestion["guess"].endswith("ight") for suggestion in answer["suggestions"])


def test_suggest_offers_corrections():
    result = run("suggest", "wordle", "crane=01000", "moist=02011", "sport=20221", "--json")
    assert result.exit_code == 1
    assert "Row 2 is the likeliest to be mistyped." in result.stderr
    assert "Try moist=01011 for row 2" in result.stderr
    first = json.loads(result.stdout)["corrections"][0]
    assert first["row"] == 2
    assert first["feedback"] == "01011"


def test_solve_all(lists):
    answer = run_json("solve", "wordle", "--all", *lists)
    assert answer["total"] == 8
    assert answer["mean"] == 2
    assert answer["worst"] == 2
    assert answer["lost"] == 0
    assert answer["paths"]["night"] == ["flams", "night"]
    assert "total 8, mean 2.0000" in run("solve", "wordle", "--all", *lists).stdout


def test_solve_one_secret():
    answer = run_json("solve", "mastermind", "rgbp", "--opener", "1122", "--effort", "quick")
    guesses = answer["paths"]["RGBP"]
    assert guesses[0] == "RROO"
    assert guesses[-1] == "RGBP"
    assert "Solved in" in run("solve", "mastermind", "RGBP", "--strategy", "minimax").stdout


def test_solve_secrets_that_arent_answers(lists, tmp_path):
    (tmp_path / "secrets.txt").write_text("LIGHT sight bight")
    result = run("solve", "wordle", "--secrets", tmp_path / "secrets.txt", "--json", *lists)
    paths = json.loads(result.stdout)["paths"]
    assert [path[-1] for path in paths.values()] == ["light", "sight", "bight"]
    assert "as unlikely: BIGHT" in result.stderr


def test_solve_mastermind_secrets_from_a_file(tmp_path):
    codes = tmp_path / "codes.txt"
    codes.write_text("RROY\nGBPP\n")
    answer = run_json("solve", "mastermind", "--secrets", codes, "--strategy", "parts")
    assert list(answer["paths"]) == ["RROY", "GBPP"]


def test_rank_writes_every_guess(lists, tmp_path):
    file = tmp_path / "rank.csv"
    assert "FLAMS" in run("rank", "wordle", "--csv", file, *lists).stdout

    lines = file.read_text().splitlines()
    assert lines[0] == "guess,entropy,spread,letters,minimax,parts,frequency"
    rows = list(csv.DictReader(lines))
    assert len(rows) == 6
    assert rows[0]["guess"] == "flams"
    assert rows[0]["parts"] == "4"
    assert float(rows[1]["frequency"]) > 4


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ("cr?n?", "crane"),
        ("cr?n? --exclude e,k", "crony"),
        ("--anagram tsael", "least"),
        ("s* crane=01000 moist=01011", "story"),
    ],
)
def test_find(arguments, first):
    entry = run_json("find", *arguments.split())["words"][0]
    assert entry["word"] == first
    assert entry["frequency"] > 2
    assert entry["definition"]


def test_find_may_find_nothing():
    assert run_json("find", "*tion", "--include", "zzz")["words"] == []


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
        ("rank wordle --search --strategy parts", "takes no --strategy"),
        ("rank wordle --search --cores 2", "need --search --effort exact"),
        ("rank wordle --search crane=22222", "no next guess"),
        ("find cr[an", "isn't a letter"),
        ("find", "give a pattern"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_too_many_games_are_refused_at_once():
    message = refusal("solve", "mastermind", "--all", "--pegs", 6, "--colors", 10)
    assert "1,000,000 games; the most in one go is 50,000" in message


def test_results_say_whether_they_are_proved(lists):
    assert run_json("suggest", "wordle", *lists)["proved"] is True
    assert run_json("suggest", "wordle", *lists, "--opener", "night")["proved"] is False
    assert run_json("suggest", "mastermind", "--effort", "quick")["proved"] is False
    assert "Proved: no play does better" in run("solve", "wordle", "--all", *lists).stdout


def test_a_proof_that_is_too_large_is_refused():
    assert "too many for a proof" in refusal("suggest", "wordle", "--effort", "exact")


def are_everyday(words):
    return {word.lower() for word in words} <= load_lexicon().everyday


def test_suggest_plays_rare_words_unless_it_is_kept_to_everyday_ones():
    def suggested(*options):
        position = "wordle", "crane=01000", "--words", "common"
        answer = run_json("suggest", *position, "--effort", "quick", *options)
        return [suggestion["guess"] for suggestion in answer["suggestions"]]

    assert not are_everyday(suggested())
    assert are_everyday(suggested("--vocabulary", "everyday"))


def test_hints_are_everyday_words_unless_the_setting_allows_all():
    def hinted(*first_lines):
        typed = "\n".join([*first_lines, "crane", "!hint", "!hint", "!giveup", ""])
        printed = run("play", "wordle", "--plain", "--secret", "story", input=typed).stdout
        words = re.findall(r"^([A-Z]{5}) (?:can't|could)", printed, re.MULTILINE)
        assert len(words) == 3
        return words

    assert are_everyday(hinted())
    assert not are_everyday(hinted("!set vocabulary all"))


def test_rank_by_whole_games(lists):
    answer = run_json("rank", "wordle", "--search", "--top", 2, *lists)
    assert answer["proved"] is True
    best, second = answer["ranking"]
    assert best["guess"] == "flams"
    assert best["parts"] == 4
    assert best["total"] == 8
    assert second["guess"] == "fight"
    assert second["total"] == 10
    for row in best, second:
        assert row["lost"] == 0
        assert row["proved"] is True


def test_rank_by_whole_games_counts_the_losses(lists):
    rules = "--hard-mode", "--tries", 3
    answer = run_json("rank", "wordle", "sight=02222", "--search", *rules, *lists)
    best, *_, worst = answer["ranking"]
    assert best["guess"] == "fight"
    assert best["lost"] == 2
    assert worst["guess"] == "sight"
    assert worst["lost"] == 3


def test_rank_by_whole_games_is_printed_and_written(lists, tmp_path):
    file = tmp_path / "rank.csv"
    printed = run("rank", "wordle", "--search", "--csv", file, *lists).stdout
    assert "Proved: no other guess is better." in printed
    assert "frequency,total,lost,proved" in file.read_text()


def test_a_small_risk_is_not_ranked_as_none():
    position = "wordle", "--words", "all", "--tries", 4, "crane=..gg."
    result = run("rank", *position, "--search", "--effort", "quick", "--top", 1)
    assert "<0.01" in result.stdout
    assert "sample" not in result.stderr


@pytest.fixture
def proof_command(lists):
    return "rank", "wordle", "--search", "--effort", "exact", "--top", 1, *lists


@pytest.fixture
def saved_proof(proof_command, tmp_path):
    file = tmp_path / "proof.json"
    run(*proof_command, "--resume", file)
    return file


def test_a_proof_is_stopped_and_resumed(proof_command, tmp_path, monkeypatch):
    def interrupt_with_three_to_go(progress_line, placings):
        if placings.unsettled == 3:
            raise KeyboardInterrupt

    file = tmp_path / "proof.json"
    with monkeypatch.context() as patch:
        patch.setattr(opener_ranking, "_WORK_BETWEEN_REPORTS", 0)
        patch.setattr(proof._ProgressLine, "show", interrupt_with_three_to_go)
        stopped = run(*proof_command, "--resume", file)
    assert stopped.exit_code == 1
    assert stopped.stdout == ""
    assert "stopped with 3 guesses to go" in stopped.stderr
    assert "flams" in file.read_text()

    uninterrupted = run_json(*proof_command)
    assert run_json(*proof_command, "--resume", file) == uninterrupted


def test_a_proof_is_not_resumed_under_other_rules(proof_command, saved_proof):
    message = refusal(*proof_command, "--hard-mode", "--resume", saved_proof)
    assert "other words, rules or clues" in message


def test_a_damaged_proof_is_refused_and_left_as_it_is(proof_command, saved_proof):
    with_another_figure = saved_proof.read_text().replace(": 8", ": 7")
    for damaged in (with_another_figure, "[]", "{", "notes"):
        saved_proof.write_text(damaged)
        assert "isn't a saved proof" in refusal(*proof_command, "--resume", saved_proof)
        assert saved_proof.read_text() == damaged


def test_a_proof_needs_a_file_that_it_can_write(proof_command, tmp_path):
    assert "isn't an ordinary file" in run(*proof_command, "--resume", tmp_path).stderr
    in_a_missing_folder = tmp_path / "missing" / "proof.json"
    assert "can't write" in run(*proof_command, "--resume", in_a_missing_folder).stderr


def test_a_proof_says_how_long_it_will_take(monkeypatch, capsys):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(proof, "time", SimpleNamespace(monotonic=lambda: clock.now))
    progress_line = proof._ProgressLine()

    clock.now = 5
    progress_line.show(Placings(best=(), progress=0.1, sampled=False, unsettled=1000))
    clock.now = 20
    progress_line.show(Placings(best=(), progress=0.1, sampled=False, unsettled=900))

    expected = "Proving: 10.0% done, 900 guesses to go, about 2 minutes at this rate\n"
    assert capsys.readouterr().err == expected


def test_solve_says_when_no_play_wins_every_game(lists):
    command = "solve", "wordle", "--all", "--hard-mode", "--tries", 3, *lists
    expected = "No play after FIGHT can be sure to win within 3 tries, and none loses fewer."
    assert expected in run(*command, "--opener", "fight").stdout
    assert run_json(*command, "--opener", "fight")["unavoidable"] == 1
    assert "No play" not in run(*command).stdout


def test_a_loss_that_a_rare_word_would_save_is_not_called_unavoidable(tmp_path):
    answers = tmp_path / "ills.txt"
    answers.write_text("bills dills fills gills hills kills mills pills")
    command = "solve", "wordle", "--all", "--answers", answers, "--tries", 2

    with_all_words = run_json(*command, "--vocabulary", "all")
    assert with_all_words["lost"] == 3

    with_everyday_words = run_json(*command, "--vocabulary", "everyday")
    assert with_everyday_words["lost"] > 3
    assert 0 < with_everyday_words["unavoidable"] <= 3
