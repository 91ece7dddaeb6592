"""Lessons, games played elsewhere, insights and training."""

import json
from datetime import timedelta
from random import Random

import pytest

from app.session.assistant import Assistant
from app.session.hints import Hints
from app.session.insights import analyse
from app.session.report import Statistics
from app.session.training import Trainer
from app.storage.history import History
from app.words.library import Library
from core import Game, GameError, Mark, Record, Round, Setup
from core.solver import Solver
from tests.app.command import run, run_json
from tests.app.player import playing
from tests.histories import NOON, made_up, played, someone

ATCH = "crane match batch patch hatch latch"


def review(line):
    return run_json("review", *line.split())


# Reviews


@pytest.mark.parametrize("words", ["", "--words common"])
def test_a_lost_game_names_the_turn_and_forced_moves_pad_nothing(words):
    found = review(f"wordle {ATCH} --secret watch --hard-mode {words}")
    first, second, *rest = found["turns"]
    assert (found["secret"], found["won"], second["lesson"]) == ("watch", False, "trap")
    assert "_ATCH words with four tries to go" in second["text"]
    assert "BASIC splits them" not in second["text"]  # it leaves four of the five together
    assert second["risk"] > 0.03 > 0.001 > second["best_risk"]
    assert (second["feedback"], second["after"], second["skill"] < 70) == ("02222", 5, True)
    assert found["summary"].startswith("Lost on guess 2: MATCH")
    assert all(turn["forced"] for turn in rest)
    assert found["skill"] == round((first["skill"] + second["skill"]) / 2)


def test_a_loss_that_nothing_could_prevent_is_called_luck(tmp_path):
    (words := tmp_path / "w.txt").write_text("batch catch hatch latch")
    found = review(
        f"wordle batch catch --secret latch --tries 2 --answers {words} --guesses {words}"
    )
    assert found["summary"].startswith("It was bad luck")


@pytest.mark.parametrize(
    ("game", "row", "lesson", "words"),
    [
        ("wordle fuzzy mummy fuzzy crane", 1, "dead-letters", "two places on U and Y"),
        ("wordle fuzzy mummy fuzzy crane", 2, "repeat", "already guess 1"),
        ("wordle fuzzy crane", 0, "weak-split", "FUZZY could leave 7,766"),
        ("wordle crane moist sport dumpy story --words common", 3, "missed-win", "STORY had a 50%"),
        ("wordle crane xyzzy plumb", 1, "weak-split", "XYZZY could leave"),
        ("wordle adieu story snafu", 2, "good", "SNAFU was as likely as any"),
        ("wordle slate crane", 0, "good", "SLATE split"),
        ("mastermind rrrr rrrg ggby", 1, "dead-letters", "three places on Red"),
        ("jotto crane crane moist", 1, "repeat", "already guess 1"),
    ],
)
def test_lessons(game, row, lesson, words):
    turn = review(game)["turns"][row]
    assert (turn["lesson"], words.lower() in turn["text"].lower()) == (lesson, True), turn["text"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wordle crane cran", "'cran'"),
        ("wordle crane slate --secret crane", "had already won"),
        (f"wordle {ATCH} watch", "7 guesses"),
        ("wordle crane moist guano --hard-mode", "MOIST couldn't be guess 2"),
        ("wordle crane --log --puzzle 9999", "puzzle 9999"),
        ("wordle crane --boards 2", "one secret for each board"),
        ("wordle crane --log --date soon", "neither a date"),
        ("wordle crane --log --date 2999-01-01", "Nobody has played"),
        ("wordle crane --date 2025-01-01", "needs --log"),
    ],
)
def test_a_game_that_cannot_be_is_refused(line, cause):
    result = run("review", *line.split())
    assert (result.exit_code, cause in result.stderr, History().everything()) == (2, True, [])


@pytest.mark.parametrize(
    "game",
    ["wordle crane rizzy", "wordle crane --secret rizzy --words common", "jotto crane rizzy"],
)
def test_a_secret_that_we_lack_is_reviewed_with_a_doubt(game):
    said = run("review", *game.split()).stdout
    assert "RIZZY isn't in our dictionary" in said
    assert "RIZZY couldn't" not in said


def test_a_game_is_logged_once_by_date_or_number():
    review("wordle adieu plumb")
    assert History().everything() == []
    review("wordle adieu plumb --log --date 2025-07-28")
    review("wordle adieu plumb --log --puzzle 1,500")
    other = run("review", "wordle", "crane", "--log", "--puzzle", 1500)
    assert "Another game is logged for 2025-07-28" in other.stderr
    [record] = History().finished()
    assert (record.guesses, len(record.verdicts)) == (("adieu", "plumb"), 2)


async def test_this_mornings_game_from_the_menu():
    async with playing(size=(120, 40)) as player:
        await player.type(f"r{ATCH}↓watch↓↓↓→⏎")
        for shown in ("Guess 2: MATCH", "Lost on guess 2", "WATCH PATCH BATCH HATCH LATCH"):
            assert shown in player.text
        await player.type("clamp⏎")
        assert "CLAMP in its place" in player.text
        assert "Trying CLAMP" in player.text
        await player.type("fuzzy⏎")
        assert "Hard mode: it needs one C" in player.text
        await player.type("++")
        assert "already logged" in player.text
    assert [record.score for record in History().finished()] == ["X/6"]


async def test_several_boards_are_reviewed_one_by_one():
    async with playing("wordle", "crane,moist", boards=2) as player:
        await player.type("slate⏎crane⏎moist⏎r")
        assert "board 1" in player.text
        assert player.text.count("M O I S T") == 0
        await player.type("→")
        assert "M O I S T" in player.text


def test_the_line_mode_reviews_tries_and_logs():
    keys = "!try 1 slate\n!review adieu story clunk plumb\n!try 3 story\n!split 3\n!log 1500\n"
    said = run("play", "wordle", "--plain", input=f"{keys}!insights\n").stdout
    for words in ("works after !review", "STORY: skill 0.", "02200: 6. BLUFF", "for 2025-07-28"):
        assert words in said
    assert "From 1 round" in said


# The assistant and hints


def test_a_first_hint_that_is_news_is_not_skipped():
    assistant = Assistant(someone(), Setup("wordle"))
    hints, first_steps = Hints(assistant), []
    for clue in ("crane=01000", "rumps=10000\nfirth=00100\nquark=00010"):
        assistant.take(clue)
        [hint] = hints.climb()(bool)
        first_steps.append(hints.steps[0])
    assert (first_steps, "R" in hint) == (["nudge", "fact"], True)


async def test_the_assistant_takes_several_boards_in_turn():
    async with playing() as player:
        await player.type("a")
        assert not any(word in player.text for word in ("Strategy", "common"))
        await player.type("↓↓↓→⏎crane01000⏎")
        assert "Board 2's feedback" in player.text
        await player.type("ggggg⏎storyggggg⏎")
        assert "Solved in 2 guesses" in player.text
        await player.type("⏎")
    assert History().finished()[0].secrets == ("story", "crane")


def test_suggest_for_several_boards():
    clues = "crane=01000/22222", "moist=01011/"
    found = run_json("suggest", "wordle", "--boards", 2, *clues)
    assert ([b["solved"] for b in found["boards"]], found["candidates"][0]) == ([0, 1], "story")
    assert "row 1 needs" in run("suggest", "wordle", "--boards", 2, "crane=01000/").stderr


# A history from elsewhere


def share(number, guesses):
    rows = ["⬛🟨⬛⬛⬛"] * (guesses - 1) + ["🟩" * 5]
    return "\n".join([f"Wordle {number:,} {guesses}/6", "", *rows, "", "see you tomorrow", ""])


TOTALS = {"gamesPlayed": 12, "gamesWon": 10, "currentStreak": 3, "maxStreak": 5}
TOTALS["guesses"] = {"1": 0, "2": 1, "3": 4, "4": 3, "5": 2, "6": 0, "fail": 2}


def rows():
    return {
        row["variant"]: (row["played"], row["won"], row["streak"], row["best_streak"])
        for row in run_json("stats")["stats"]
    }


def test_a_history_is_brought_over_once_and_travels(tmp_path, monkeypatch):
    (shares := tmp_path / "chat.txt").write_text("".join(share(n, 3) for n in (998, 999, 1001)))
    (totals := tmp_path / "stats.json").write_text(json.dumps(TOTALS))
    expected = {"played elsewhere": (3, 3, 1, 2), "played elsewhere, totals": (12, 10, 3, 5)}
    for _ in range(2):
        assert [run("import", file).exit_code for file in (shares, totals)] == [0, 0]
        assert rows() == expected
    run("export", tmp_path / "all.json")
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new"))
    run("import", tmp_path / "all.json")
    assert rows() == expected


def test_a_logged_game_must_agree_with_its_share_text(tmp_path):
    (chat := tmp_path / "chat.txt").write_text(share(1500, 2))
    run("import", chat)
    log = "--log", "--puzzle", 1500
    assert "different result" in run("review", "wordle", "plumb", *log).stderr
    assert run("review", "wordle", "crane", "plumb", *log).exit_code == 0
    assert rows() == {"played elsewhere": (1, 1, 1, 1)}


def test_a_groups_chat_is_refused_whole(tmp_path):
    (chat := tmp_path / "chat.txt").write_text(share(998, 2) + share(999, 3) + share(999, 4))
    result = run("import", chat)
    assert (result.exit_code, rows()) == (2, {})
    assert "two different results for puzzle 999" in result.stderr


def test_broken_totals_are_refused_with_the_place(tmp_path):
    (totals := tmp_path / "stats.json").write_text(json.dumps(TOTALS)[:-1] + ",}")
    assert "aren't sound JSON" in (said := run("import", totals).stderr)
    assert "line 1 column" in said


async def test_a_history_by_paste_and_by_form():
    async with playing() as player:
        await player.type("sb")
        await player.paste(share(998, 2) + share(999, 3))
        await player.type("b↓9↓0 1 4 3 2 0↓3↓5⏎")
        assert "Played" in player.text  # still the form, since ten wins don't fit nine games
        await player.type("↑↑↑⌫12⏎→")
        assert "played elsewhere (of 2)" in player.text
        await player.type("v")
        assert "totals" in player.text
    assert rows() == {"played elsewhere": (2, 2, 2, 2), "played elsewhere, totals": (12, 10, 3, 5)}
    async with playing() as player:
        await player.type("s")
        assert "played 2 " in player.text  # and not 14, since the totals may include those two
        await player.type("→v⌦⏎")
    assert list(rows()) == ["played elsewhere"]


# Insights


def wasteful(board, rng):
    out = {letter for letter, mark in board.marks.items() if mark is Mark.MISS}
    words = [w for w in board.rules.lexicon.secrets if len(out & set(w)) >= 3]
    return len(board.clues) == 1 and len(board.candidates) > 9 and words and rng.choice(words)


def timid(board, rng):
    words = (w for w in board.rules.lexicon.secrets if w not in (*board.candidates, *board.guesses))
    return len(board.candidates) == 1 and len(board.clues) < 4 and next(words)


def stubborn(board, rng):
    return len(board.candidates) > 4 and board.clues and board.candidates[0]


BAD_HABITS = {
    "repeat": ([], lambda board, rng: len(board.clues) == 1 and board.guesses[0]),
    "dead-letters": ([], wasteful),
    "missed-win": ([], timid),
    "weak-split": ([], lambda board, rng: not board.clues and "mummy"),
    "trap": (["watch", "hatch", "latch", "sight", "tight", "night"], stubborn),
}


@pytest.mark.parametrize("habit", BAD_HABITS)
def test_insights_put_a_players_one_bad_habit_first(habit):
    (secrets, slip), rng, rules = BAD_HABITS[habit], Random(0), Library().rules(Setup("wordle"))
    solver, openers = Solver(effort="quick", vocabulary="everyday"), {"w": "chant", "i": "thing"}
    for day, secret in enumerate(secrets or rng.sample(rules.lexicon.secrets, 8)):
        round, when = Round.against(rules, secret, tries=6), NOON + timedelta(days=day)
        while not round.over:
            [board] = round.boards
            opener = openers["i" if "i" in secret else "w"] if secrets else "slate"
            guess = slip(board, rng) or (not board.clues and opener)
            round = round.play(
                guess or solver.suggest(board, round.tries_left).suggestions[0].guess
            )
        someone().save(Record(str(day), Setup("wordle"), (secret,), when).advanced(round, when))
    assert run_json("insights")["habits"][0]["lesson"] == habit


def test_analysis_resumes_and_a_habit_that_fades_is_improving():
    for day in range(12):
        guesses = ["slate", "slate", "stale"] if day < 5 else ["slate", "stale"]
        someone().save(played(Setup("wordle"), "stale", guesses, when=NOON + timedelta(days=day)))
    next(analyse(someone(), bool))
    assert Statistics(someone()).insights()[:2] == (1, 11)
    assert len(list(analyse(someone(), bool))) == 11
    worst = run_json("insights", "wordle")["habits"][0]
    assert (worst["lesson"], worst["turns"], worst["trend"]) == ("repeat", 5, "improving")
    assert run_json("insights", "jotto") == {"rounds": 0, "habits": []}


async def test_the_worst_example_is_one_key_away():
    someone().save(played(Setup("wordle"), "story", ["slate", "moist", "slate", "story"]))
    async with playing() as player:
        await player.type("i")
        assert "▸ Repeating a guess" in player.text
        await player.type("⏎")
        assert "SLATE was already guess 1" in player.text


async def test_past_rounds_are_analysed_without_being_asked(monkeypatch):
    History().merge(made_up(3))
    async with playing() as player:
        monkeypatch.setattr("app.session.insights._REST", 0.01)
        worker = player.app.run_worker(player.app._analyse())
        while History().unanalysed() and not worker.is_finished:
            await player.pilot.pause(0.05)
        worker.cancel()
    assert [record.skill is not None for record in History().finished()] == [True] * 3


# Training


def attempt(trainer, puzzle, guess):
    [result] = trainer.attempt(puzzle, guess)(bool)
    return result


@pytest.mark.parametrize("kind", ["trap", "split", "only"])
@pytest.mark.parametrize("game", Game)
def test_a_drills_answer_is_right_and_a_repeat_is_wrong(game, kind):
    trainer = Trainer(someone(seed=1), game, kind)
    [puzzle] = trainer.deal(bool)
    assert attempt(trainer, puzzle, puzzle.source.answer).change > 0
    again = attempt(trainer, puzzle, puzzle.board.guesses[0])
    assert (again.solved, again.change, History().everything()) == (False, 0, [])


def test_any_guess_that_escapes_the_trap_is_accepted():
    trainer, rng = Trainer(someone(seed=2), Game.WORDLE, "trap"), Random(0)
    puzzle = next(p for _ in range(20) for p in trainer.deal(bool) if p.situation.tries == 2)
    rules, left = puzzle.board.rules, puzzle.board.candidates
    safe = [w for w in rules.lexicon.secrets if len(rules.groups(w, left)) == len(left)]
    for guess in safe[:5] + rng.sample(rules.lexicon.secrets, 5):
        assert attempt(trainer, puzzle, guess).solved == (guess in safe)


def test_ratings_order_players_as_their_strength_does(tmp_path):
    def rating(strength):
        player = someone(History(tmp_path / f"{strength}.sqlite3"), seed=3)
        trainer, rng = Trainer(player, Game.WORDLE), Random(3)
        for _ in range(24):
            [puzzle] = trainer.deal(bool)
            knows = rng.random() < 1 / (1 + 10 ** ((puzzle.source.rating - strength) / 400))
            attempt(trainer, puzzle, puzzle.source.answer if knows else puzzle.board.guesses[0])
        return trainer.rating.points

    assert rating(600) < rating(1100) < rating(1600)


def test_a_mistake_comes_back_until_it_is_played_well():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "stale"]))
    list(analyse(someone(), bool))
    trainer = Trainer(someone(), Game.WORDLE, "mistakes")
    for guess, solved in (("fuzzy", False), ("stale", True)):
        [puzzle] = trainer.deal(bool)
        assert attempt(trainer, puzzle, guess).solved == solved
    with pytest.raises(GameError, match="no mistakes"):
        list(Trainer(someone(), Game.WORDLE, "mistakes").deal(bool))


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
async def test_training_from_the_menu(size):
    async with playing(size=size) as player:
        await player.type("t")
        first = player.app.screen.puzzle
        await player.type(f"{first.source.answer}⏎")
        assert "Right" in player.text
        await player.type("⏎")
        assert player.app.screen.puzzle not in (None, first)
        await player.type("→⇥⇥⇥⇥")
        assert "There are no" in player.text


def test_training_in_the_line_mode_follows_its_seed(monkeypatch, tmp_path):
    said = []
    for home in "ab":
        monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / home))
        said.append(run("train", "--plain", "--seed", 1, input="fuzzy\nxx\n!quit\n").stdout)
    assert said[0] == said[1]
    assert "Not quite. FUZZY" in said[0]
    assert run_json("stats") == {"stats": []}
