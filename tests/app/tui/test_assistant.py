"""The assistant's ladder of hints, and advice for several boards."""

import re

import pytest

from app.session.coach.assistant import Assistant
from app.session.coach.hints import Hints
from app.storage.history import History
from app.tui.screens.assistant import AssistantScreen
from core import Refusal, Setup
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import someone


def test_a_first_hint_that_is_news_is_not_skipped():
    assistant = Assistant(someone(), Setup("wordle"))
    hints, first_steps = Hints(assistant), []
    for clue in ("crane=01000", "rumps=10000\nfirth=00100\nquark=00010"):
        assistant.take(clue)
        [hint] = hints.climb()(bool)
        first_steps.append(hints.steps[0])
    assert (first_steps, "R" in hint.text) == (["nudge", "fact"], True)


async def test_the_assistant_takes_several_boards_in_turn():
    async with playing() as player:
        await player.type("a")
        assert not any(word in player.text for word in ("Strategy", "common"))
        await player.choose(boards=2)
        await player.type("⏎crane01000⏎")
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


def test_openers_are_ranked_by_their_whole_games_until_a_guess_is_made():
    assistant = Assistant(someone(), Setup("mastermind", pegs=3, colors=3))
    *_, advice = assistant.opening.ranking(bool)
    totals = [round(27 * each.expected) for each in advice.suggestions]
    assert (totals[0], totals) == (73, sorted(totals))  # the known optimum
    assistant.take("rro=1,0")
    with pytest.raises(Refusal, match="before the first guess"):
        _ = assistant.opening


async def test_the_assistant_offers_the_best_openers():
    async with playing() as player:
        await player.type("a")
        await player.choose(game="mastermind", pegs=3, colors=3)
        await player.type("⏎")
        assert "Best openers" in player.text
        await player.type("*")
        assert "2.70" in player.text
        await player.type(".")
        assert len(player.app.screen.sheet.draft.guess) == 3


@pytest.mark.parametrize(("boards", "beside_the_board"), [(1, "T 1 "), (4, " 1 left")])
async def test_a_board_and_the_panel_both_count_likely_words(boards, beside_the_board):
    assistant = Assistant(someone(), Setup("wordle", boards=boards, words="all"))
    others = "/bbbbb" * (boards - 1)
    assistant.take(f"crane=gbbbg{others}\nmoist=bbbbb{others}")
    assert len(assistant.boards[0].candidates) == 7
    async with playing(size=(120, 40)) as player:
        await player.app.push_screen(AssistantScreen(assistant.setup))
        await player.settle()
        assert beside_the_board in player.text
        assert re.search(r"\b1( \+ \d+)* likely word", player.text)
