"""Replayed mistakes and habits' drills on several boards, and the way to them from Insights."""

from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.coach.training import Trainer
from app.session.work import never, new_coach
from core import Game, GameError, Mode, Setup, Vocabulary
from core.coach.drills import Drill, Task
from core.coach.lesson_kinds import SEVERAL_BOARDS_ONLY
from core.coach.simulated_players import GRADES
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.app.files import bring, share
from tests.app.puzzles import deal, puzzle_on
from tests.histories import played, someone

# BULGY goes on with a fixed opening, and makes every word certain. FUZZY then comes before them.
FOUR_BOARDS = played(
    Setup("wordle", boards=4),
    "brick,match,sound,lemon",
    ["crane", "moist", "bulgy", "fuzzy", "sound", "lemon", "brick", "match"],
)
# After two guesses, STALE is certain on board 2, and board 1 has six words that end in OUND.
TWO_BOARDS = played(
    Setup("wordle", boards=2), "pound,stale", ["slate", "round", "stale", "hound", "pound"]
)


def store_and_analyse(record):
    someone().save(record)
    list(analyse(someone(), never))


def puzzle_before_row(record, row):
    round = record.replay(someone().rules_of(record)).rewound(row)
    drill = Drill(Task.MIDDLE, round.boards, round.tries_left)
    return puzzle_on(drill)


def test_a_mistake_comes_back_with_all_its_boards():
    store_and_analyse(FOUR_BOARDS)
    puzzle = deal(Trainer(someone(), Game.WORDLE, "mistakes"))
    assert len(puzzle.boards) == 4
    assert "You played FUZZY here, with six tries left" in puzzle.task

    puzzle.answer("fuzzy")
    assert puzzle.missed
    puzzle.answer("lemon")
    assert puzzle.solved


def test_hints_speak_of_the_board_that_the_best_guess_serves():
    puzzle = puzzle_before_row(TWO_BOARDS, row=2)
    puzzle.hint()
    puzzle.hint()
    counts, nudge = puzzle.hints
    assert counts.text == "Words left: 1 on board 2; 6 on board 1."
    assert nudge.text.startswith("Board 2: Only one word fits.")


def test_hints_pass_over_a_solved_board():
    record = played(Setup("wordle", boards=2), "slate,pound", ["slate", "round", "pound"])
    puzzle = puzzle_before_row(record, row=2)
    puzzle.hint()
    assert puzzle.hints[0].text.startswith("Board 2: Among those left:")


def test_a_wrong_answer_is_told_the_board_but_not_the_word():
    puzzle = puzzle_before_row(FOUR_BOARDS, row=3)
    puzzle.answer("fuzzy")
    assert "is as good as certain, and should come first" in puzzle.response.text
    assert not any(secret.upper() in puzzle.response.text for secret in FOUR_BOARDS.secrets)


def test_the_word_of_a_solved_board_is_a_repeat():
    puzzle = puzzle_before_row(TWO_BOARDS, row=3)
    puzzle.answer("stale")
    assert puzzle.response.text == "You played that in row 3."


def test_the_coachs_line_goes_on_until_every_board_is_solved():
    puzzle = puzzle_before_row(TWO_BOARDS, row=2)
    puzzle.give_up()
    assert puzzle.response.text.startswith("The coach plays STALE. ")
    assert puzzle.board_of_step(0) == 1
    assert puzzle.board_of_step(1) == 0

    first_board, second_board = puzzle.solution_steps[-1].after
    assert first_board.solved
    assert second_board.guesses == ("slate", "round", "stale")


def test_the_coachs_line_stops_while_many_words_are_left():
    secrets = "crane,moist,plumb,fight,wedge,jolly,shark,vivid"
    record = played(Setup("wordle", boards=8), secrets, ["slate"], give_up=True)
    puzzle = puzzle_before_row(record, row=1)
    puzzle.give_up()
    assert len(puzzle.solution_steps) == 1


@pytest.mark.parametrize("habit", SEVERAL_BOARDS_ONLY)
def test_a_habits_drills_catch_whoever_has_it(habit):
    coach = new_coach(never, Vocabulary.EVERYDAY)
    rng = Random(0)

    def fails(simulated_player, puzzle):
        guess = simulated_player.guess(puzzle.boards, puzzle.tries, rng)
        return coach.judge(puzzle.boards, puzzle.tries, guess).is_mistake

    trainer = Trainer(someone(seed=1), Game.WORDLE, habit=habit)
    puzzles = [deal(trainer) for _ in range(4)]
    expert = GRADES[-1]
    attempts = 3 * puzzles  # a player chooses at random, so one attempt says little
    failures_with_habit = sum(fails(expert._replace(habit=habit), puzzle) for puzzle in attempts)
    failures_without = sum(fails(expert, puzzle) for puzzle in attempts)
    assert all(len(puzzle.boards) > 1 for puzzle in puzzles)
    assert failures_with_habit >= failures_without + len(attempts) / 2


def test_a_fixed_opening_can_be_trained_in_a_language_of_many_vowels():
    trainer = Trainer(someone(seed=1), Game.WORDLE, language="es", habit="fixed-opening")
    assert len(deal(trainer).boards) > 1


def test_a_player_of_hard_mode_trains_several_boards_in_normal_mode():
    bring(share(900, 3, hard=True))
    assert Trainer(someone(), Game.WORDLE, habit="certain-word").setup.mode is Mode.NORMAL


def test_a_habit_of_several_boards_is_refused_where_there_is_one_board():
    with pytest.raises(GameError, match="Jotto has only one"):
        Trainer(someone(), Game.JOTTO, habit="certain-word")
    with pytest.raises(GameError, match="no hard mode"):
        Trainer(someone(), Game.WORDLE, habit="certain-word", hard=True)


def test_the_line_mode_names_each_board():
    store_and_analyse(FOUR_BOARDS)
    typed = "!board 2\n!giveup\n!quit\n"
    said = run("train", "--plain", "--kind", "mistakes", input=typed).stdout
    assert "Board 4: After BULGY" in said
    assert "Exact: M in place 1." in said
    assert "Board 2:\n" in said
    assert "on board 3" in said


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
async def test_turning_to_a_board_shows_the_coachs_groups_there(size):
    store_and_analyse(FOUR_BOARDS)
    async with playing(size=size) as player:
        await player.app.train(Trainer(player.app.player, Game.WORDLE, "mistakes"))
        await player.press("!")
        await player.press("3")
        assert "on board 3: 1 group" in player.text
        await player.press(">")
        assert "on board 4: 1 group" in player.text


def test_the_insights_command_has_the_habits_of_several_boards():
    someone().save(FOUR_BOARDS)
    lessons = [habit["lesson"] for habit in run_json("insights")["habits"]]
    assert "certain-word" in lessons
    assert "fixed-opening" in lessons
    assert "Leaving a certain word" in run("insights").stdout


async def test_a_habit_in_insights_opens_its_review_and_its_training():
    store_and_analyse(FOUR_BOARDS)
    async with playing() as player:
        await player.press("i")
        assert "FUZZY instead of" in player.text
        await player.press("enter")
        assert "Guess 4: FUZZY" in player.text
        assert "FUZZY came before a certain word" in player.text

        await player.press("escape")
        await player.press("t")
        assert player.app.screen.trainer.habit == "certain-word"
        assert len(player.app.screen.puzzle.boards) > 1


async def test_a_player_of_hard_mode_has_it_back_after_a_habit_of_several_boards():
    bring(share(900, 3, hard=True))
    async with playing() as player:
        await player.app.train(Trainer(player.app.player, Game.WORDLE, habit="certain-word"))
        await player.press("tab", "enter")
        assert player.app.screen.trainer.setup.mode is Mode.HARD


def test_a_habit_of_several_boards_can_be_trained_from_a_round_in_hard_mode():
    typed = "!train certain-word\n!quit\n"
    said = run("play", "wordle", "--plain", "--hard-mode", input=typed).stdout
    assert "Board 2: After" in said
