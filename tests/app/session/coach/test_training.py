"""Puzzles, sittings, ratings, habits and replayed mistakes."""

from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.coach.puzzle import Puzzle
from app.session.coach.review import judge
from app.session.coach.training import Trainer
from app.session.history.statistics import Statistics
from app.session.work import Situation, appraiser
from app.storage.history import History
from app.text.habits import cure_text
from core import Game, IgnoresClue, Mode, Refusal, Setup, Verdict, Vocabulary
from core.coach.drills import Task
from core.coach.lessons import Lesson
from core.coach.simulated_players import GRADES
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.app.files import bring, share
from tests.app.session.history.test_two_machines import send
from tests.histories import NOON, played, someone


def dealt(kind, game=Game.WORDLE, seed=1, **options):
    [puzzle] = (trainer := Trainer(someone(seed=seed), game, kind, **options)).deal(bool)
    return trainer, puzzle


def answers(puzzle):
    return puzzle.board.likely if puzzle.is_naming else [step.guess for step in puzzle.line]


def solve(puzzle):
    for word in answers(puzzle):
        if not puzzle.over:
            puzzle.answer(word)


@pytest.mark.parametrize("task", Task)
@pytest.mark.parametrize("game", Game)
def test_every_kind_can_be_solved_in_every_game(game, task):
    _, puzzle = dealt(task, game)
    solve(puzzle)
    assert (puzzle.solved, puzzle.score, puzzle.change > 0) == (True, 1, True)
    assert History().everything() == []


@pytest.mark.parametrize("task", Task)
def test_hard_mode_follows_the_player_and_its_puzzles_obey_it(task):
    shares = [share(900, 3, hard=True), share(901, 3, hard=True), share(902, 3)]
    bring("\n".join(shares))
    trainer, puzzle = dealt(task)
    assert trainer.setup.mode is Mode.HARD
    board = puzzle.line[-1].after if puzzle.line else puzzle.board
    for row, guess in enumerate(board.guesses):
        assert board.rules.accept(guess, board.clues[:row]) == guess
    if task is Task.TRAP:
        with pytest.raises(IgnoresClue):
            puzzle.answer("fuzzy")


@pytest.mark.parametrize("seed", range(4))
def test_a_puzzles_verdict_is_the_reviews(seed):
    _, puzzle = dealt("split", seed=seed)
    situation = Situation((puzzle.board,), puzzle.tries, Vocabulary.EVERYDAY)
    for guess in puzzle.board.likely[:3]:
        again = Puzzle(puzzle.drill, ("", ""), appraiser(bool, Vocabulary.EVERYDAY), round)
        again.answer(guess)
        judgement, text = judge(situation, guess, bool)
        assert again.solved == (not judgement.faulted)
        assert again.said.text == text or judgement.faulted


def test_a_wrong_guess_counts_is_told_why_and_may_be_tried_again():
    trainer, puzzle = dealt("middle")
    [best, *_] = answers(puzzle)
    puzzle.answer(puzzle.board.guesses[0])
    assert (puzzle.over, puzzle.said, puzzle.change < 0) == (
        False,
        ("You played that in row 1.", {0}),
        True,
    )
    puzzle.answer("fuzzy")
    assert "FUZZY costs" in puzzle.said.text
    assert best.upper() not in puzzle.said.text
    puzzle.answer(best)
    assert (puzzle.solved, trainer.scores) == (True, [0])


def test_each_hint_halves_the_score_and_giving_up_counts():
    trainer, puzzle = dealt("middle")
    puzzle.hint()
    puzzle.hint()
    with pytest.raises(Refusal, match="no more hints"):
        puzzle.hint()
    solve(puzzle)
    [puzzle] = trainer.deal(bool)
    puzzle.give_up()
    assert (trainer.scores, puzzle.change < 0) == ([0.25, 0], True)
    assert puzzle.line[0].guess.upper() in puzzle.said.text
    assert sum(group.size for group in puzzle.groups(0)) == len(puzzle.board.likely)


def test_recall_tells_what_was_missed_by_its_chance():
    puzzle = next(
        p for seed in range(20) if len((p := dealt("recall", seed=seed)[1]).board.likely) > 3
    )
    first, *rest = puzzle.board.likely
    puzzle.answer(rest[-1])
    puzzle.answer("")
    assert (puzzle.over, puzzle.solved) == (True, False)
    assert puzzle.said.text.startswith(f"You missed {first.upper()} ")


def test_a_finish_starts_again_when_the_trap_closes():
    _, puzzle = dealt("finish")
    puzzle.answer(puzzle.board.guesses[0])
    assert ("the trap closes" in puzzle.said.text, puzzle.board) == (True, puzzle.drill.board)
    solve(puzzle)
    assert (puzzle.solved, puzzle.score) == (True, 0)


def test_a_sitting_is_ten_puzzles_and_ratings_follow_results():
    trainer = Trainer(someone(seed=3), Game.MASTERMIND, "only")
    while not trainer.over:
        [puzzle] = trainer.deal(bool)
        solve(puzzle) if len(trainer.scores) < 9 else puzzle.give_up()
    assert trainer.summary.startswith("You solved 9 of 10. Your rating is up")
    assert Trainer(someone(), Game.MASTERMIND).ratings == trainer.ratings


def test_a_rush_ends_on_three_misses_or_three_minutes_and_keeps_its_best():
    now = NOON
    trainer = Trainer(someone(now=lambda: now, seed=1), Game.MASTERMIND, "rush")
    for right in (True, False, True, False, False):
        [puzzle] = trainer.deal(bool)
        solve(puzzle) if right else puzzle.answer(puzzle.board.guesses[0])
    assert trainer.over
    assert trainer.summary == "The rush is over, with 2 puzzles solved. A new personal best!"
    [puzzle] = trainer.deal(bool)
    now += timedelta(minutes=3)
    solve(puzzle)
    assert trainer.over
    assert trainer.summary.endswith("0 puzzles solved. Your best is 2.")
    assert trainer.rating == 1000


def test_the_days_puzzle_is_the_same_for_everybody_and_comes_once():
    (_, easy), (trainer, hard) = dealt("daily", seed=1), dealt("daily", seed=2, hard=True)
    [tomorrows] = Trainer(someone(now=NOON + timedelta(1)), Game.WORDLE, "daily").deal(bool)
    assert easy.drill == hard.drill != tomorrows.drill
    solve(hard)
    with pytest.raises(Refusal, match="done today's"):
        list(trainer.deal(bool))


@pytest.mark.parametrize("habit", [Lesson.TRAP, Lesson.LONG_SHOT, Lesson.DEAD_LETTERS])
def test_a_habits_puzzles_catch_whoever_has_it(habit):
    failures, rng = {habit: 0, None: 0}, Random(0)
    for seed in range(5):
        _, puzzle = dealt("mixed", seed=seed, habit=habit)
        situation = Situation((puzzle.board,), puzzle.tries, Vocabulary.EVERYDAY)
        for each in failures:
            guess = GRADES[-1]._replace(habit=each).guess(puzzle.board, puzzle.tries, rng)
            failures[each] += judge(situation, guess, bool).judgement.faulted
    assert failures[habit] >= failures[None] + 3


@pytest.mark.parametrize(("since", "said"), [(3, "too early to tell"), (30, "improving")])
def test_insights_show_a_trained_habits_cost_before_and_since(since, said):
    def round(day):
        cost = 0.5 * (day < 0 and day % 3 > 0)
        verdicts = Verdict("good", 99, 50, "slate"), Verdict("doubled", 50, 50, "x", False, cost)
        record = played(Setup("wordle"), "crane", ["slate", "crane"], when=NOON + timedelta(day, 1))
        return replace(record, verdicts=verdicts)

    History().merge(map(round, range(-30, since)))
    dealt("mixed", habit="doubled")[1].give_up()
    [habit] = Statistics(someone()).insights().habits
    assert cure_text(habit).endswith(
        f"0.33 a round before, 0.00 in the {since} rounds since ({said})."
    )


def test_a_mended_mistake_comes_back_after_days_and_then_weeks():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "slate", "stale"]))
    someone().save(played(Setup("wordle"), "crane", ["react", "react", "crane"]))
    list(analyse(someone(), bool))

    def sitting(days):
        trainer, openers = Trainer(someone(now=NOON + timedelta(days)), Game.WORDLE, "mistakes"), []
        with pytest.raises(Refusal, match=r"no mistakes|same game"):  # noqa: PT012
            while True:
                [puzzle] = trainer.deal(bool)
                solve(puzzle)
                openers.append(puzzle.board.guesses[0])
        assert all(one != other for one, other in pairwise(openers))
        return len(openers)

    assert sitting(0) + sitting(0) == 3
    assert sitting(2) == 0
    assert sitting(3) + sitting(3) == 3
    assert sitting(12) == 0
    assert sitting(13) > 0


def test_progress_merges_between_machines(tmp_path):
    pair = [someone(History(tmp_path / name / "history.sqlite3"), seed=ord(name)) for name in "ab"]
    for player in pair:
        solve(next(Trainer(player, Game.MASTERMIND).deal(bool)))
    send(*pair)
    send(*pair[::-1])
    ours, theirs = (Trainer(player, Game.MASTERMIND).ratings for player in pair)
    assert (ours, ours[-1].puzzles) == (theirs, 2)


def test_a_rating_of_format_2_is_where_the_trials_begin():
    History().save_value("progress", "rating:wordle", {"points": 1234.5, "puzzles": 40})
    History().save_value("progress", "trial:junk", ["wordle", "never"])
    assert Trainer(someone(), Game.WORDLE).ratings == [(1234.5, 40)]


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
async def test_training_from_the_menu(size):
    async with playing(size=size) as player:
        await player.type("t")
        first = player.app.screen.puzzle
        await player.type(f".{answers(first)[0]}⏎")
        assert "Right" in player.text
        await player.type("↓#")
        assert "Your rating" in player.text
        await player.type("⏎")
        assert player.app.screen.puzzle not in (None, first)
        await player.type("→⏎")
        await player.type(" r⏎")
        assert player.app.screen.puzzle.notes.outside == "R"
        await player.type("⇥" * 9)
        assert "There are no" in player.text


async def test_arrows_move_in_a_typed_answer():
    async with playing() as player:
        await player.type("t")
        training = player.app.screen
        await player.type("crx←a")
        assert player.app.screen is training
        assert training.typing.guess == "cra"


@pytest.mark.parametrize("key", "←→⇥*")
async def test_a_sitting_under_way_is_left_only_after_a_question(key):
    async with playing() as player:
        await player.type("t")
        training = player.app.screen
        await player.type(f"!{key}")
        assert "Begin another sitting?" in player.text
        await player.type("⎋")
        assert player.app.screen is training


async def test_help_in_training_has_its_own_keys():
    async with playing() as player:
        await player.type("t?")
        assert "another kind of puzzle" in player.text
        assert "clear the board" not in player.text


async def test_one_key_on_a_habit_trains_it():
    someone().save(played(Setup("wordle"), "stale", ["slate", "slate", "stale"]))
    async with playing() as player:
        await player.type("i")
        await player.type("t")
        assert (player.app.screen.trainer.habit, "Repeating a guess" in player.text) == (
            "repeat",
            True,
        )


def test_training_in_the_line_mode_follows_its_seed(monkeypatch, tmp_path):
    said = []
    for home in "ab":
        monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / home))
        typed = "fuzzy\nxx\n!hint\n!giveup\n!step\n!rating\n!quit\n"
        said.append(run("train", "--plain", "--seed", 1, input=typed).stdout)
    assert said[0] == said[1]
    for part in (
        "Not quite. FUZZY costs",
        "The best guess is",
        "The coach plays",
        "has gone 1000, 9",
    ):
        assert part in said[0]
    assert run_json("stats") == {"stats": []}


@pytest.mark.parametrize("kind", ["rush", "daily"])
def test_a_contest_has_no_hints(kind):
    [puzzle] = Trainer(someone(), Game.WORDLE, kind).deal(bool)
    with pytest.raises(Refusal, match="has no hints"):
        puzzle.hint()


def test_enough_words_recalled_stand_though_slips_end_the_puzzle():
    trainer = Trainer(someone(), Game.MASTERMIND, "recall")
    puzzle = next(p for _ in range(50) for p in trainer.deal(bool) if len(p.board.likely) == 4)
    for word in [*puzzle.board.likely[:3], *[puzzle.board.guesses[0]] * 3]:
        puzzle.answer(word)
    assert (puzzle.over, puzzle.solved) == (True, True)


def test_an_openers_two_hints_differ():
    [puzzle] = Trainer(someone(), Game.MASTERMIND, habit="opener").deal(bool)
    puzzle.hint()
    puzzle.hint()
    assert puzzle.hints[0] != puzzle.hints[1]
