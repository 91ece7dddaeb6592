"""The review of a duel on the full screen."""

from dataclasses import replace

import pytest

from app.session.coach.insights import analyse
from app.session.work import never
from core import Setup
from core.history.record import Place
from tests.app.driver import playing
from tests.app.tui import keys
from tests.histories import contested, someone

pytestmark = pytest.mark.usefixtures("short_lists")


def lost_duel(opponent="expert"):
    setup = Setup("jotto", opponent=opponent)
    return contested(setup, "story", "fuzzy mamma crane", "plumb", "slate moist plumb")


async def open_review(player, record):
    await player.app.review(record)
    await player.settle()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_both_sides_the_chart_and_the_secret_are_shown_together(size):
    async with playing(size=size) as player:
        await open_review(player, lost_duel())
        assert "Lost" in player.text
        assert "│ Expert" in player.text
        assert "100%┤" in player.text
        assert "secret: good play needs" in player.text

        await player.press(keys.NEXT_VIEW)
        assert "Before guess" in player.text

        await player.press(keys.NEXT_VIEW)
        assert "win chance ─" in player.text
        assert "100%┤" not in player.text
        assert "The solver's" in player.text


async def test_a_small_screen_turns_through_the_panels():
    async with playing(size=(40, 16)) as player:
        await open_review(player, lost_duel())
        assert "tab Words" in player.text
        titles = [
            "Both sides",
            "Before guess",
            "Best guesses",
            "Chance of winning",
            "Your secret",
            "Your game",
            "The solver's",
        ]
        for title in [*titles, "Both sides"]:
            assert [each for each in titles if f"─ {each} " in player.text] == [title]
            await player.press(keys.NEXT_VIEW)


async def test_the_chart_of_a_long_duel_follows_the_selected_guess():
    setup = Setup("jotto", opponent="novice")
    duel = contested(setup, "story", "fuzzy " * 30 + "story", "plumb", "mamma " * 30)
    async with playing() as player:
        await open_review(player, duel)
        await player.press(*["down"] * 30)
        assert "Guess 31: STORY" in player.text
        assert "end" in player.text


async def test_long_codes_leave_room_for_the_rivals_rows():
    setup = Setup("mastermind", opponent="strong", pegs=6, colors=3, games=1)
    game = contested(
        setup, "RROOYY", "RROOYY", "YYYOOO", "RRRRRR YYYOOO", opens=True, place=Place("match", 1)
    )
    async with playing(size=(40, 16)) as player:
        await open_review(player, game)
        assert "│ RRRRRR" in player.text


async def test_each_friend_at_one_keyboard_has_a_review():
    async with playing() as player:
        await open_review(player, lost_duel(opponent="friend"))
        assert "│ Player 2" in player.text

        await player.press(keys.OTHER_PLAYER)
        assert "│ Player 1" in player.text
        assert "Jotto won in 3" in player.text

        await player.press(keys.BACK)
        assert "Both sides" not in player.text


async def test_a_duel_on_paper_is_reviewed_from_the_menu():
    async with playing() as player:
        await player.press(keys.REVIEW)
        await player.type("slate story")
        await player.choose(game="jotto")
        await player.go_to_field("against")
        await player.enter("crane")
        assert "Give your own secret too" in player.text

        await player.go_to_field("my_secret")
        await player.enter("plumb")
        assert "│ Friend" in player.text
        assert "Jotto won in 2" in player.text


async def test_the_habit_of_not_watching_the_race_offers_no_training():
    person = someone()
    duel = person.save(lost_duel())
    list(analyse(person, never))
    *earlier, last = person.history.get(duel.id).verdicts
    costly_in_the_race = replace(last, lesson="race", guesses_lost=9)
    person.save_review(replace(duel, verdicts=(*earlier, costly_in_the_race)))

    async with playing() as player:
        await player.press("i")
        assert "Not watching the race" in player.text
        assert "Train it" not in player.text

        await player.press("down")
        assert "Train it" in player.text
