"""The dashboard's league of friends."""

import pytest

from app.session.history.friend_list import FriendList
from app.session.history.friends import Friends
from core import Challenge, Setup
from core.history.reply_code import ReplyCode
from tests.app.driver import playing
from tests.friends import import_group
from tests.histories import dealer, someone

pytestmark = pytest.mark.usefixtures("short_lists")

GROUP = {"Dee": "445445", "Ana": "223223", "Ben [/x]": "55X556"}


async def open_league(player):
    await player.press("s", "left")


def labels():
    return [friend.label for friend in FriendList(someone()).all]


async def test_any_two_can_be_compared_and_the_summary_copied():
    import_group(someone(), GROUP)
    async with playing() as player:
        await open_league(player)
        assert "Dee against Ana" in player.text
        assert "Results 0–6" in player.text
        assert "Hardest 17 Mar 2024" in player.text

        await player.press("v", "down", "down")
        assert "Ana against Ben [/x]" in player.text
        assert "Ana is clearly better." in player.text

        await player.press("c")
        assert "2. Dee" in player.app.clipboard


async def test_friends_are_renamed_merged_and_removed():
    import_group(someone(), GROUP)
    async with playing() as player:
        await open_league(player)
        await player.press("n")
        await player.enter("[b]Annie")
        assert "Dee against [b]Annie" in player.text

        await player.press("m", "enter")
        assert labels() == ["Ben [/x]"]

        await player.press("x")
        assert "This deletes Ben [/x]" in player.text
        await player.press("escape")
        assert labels() == ["Ben [/x]"]
        await player.press("x", "enter")
        assert labels() == []
        assert "No friends' games are kept" in player.text


async def test_namesakes_with_a_long_name_differ_in_the_standings():
    import_group(someone(), {"Dee": "333", "Alexandra Smith": "444"})
    import_group(someone(), {"Dee": "333", "Alexandra Smith": "256"})
    async with playing() as player:
        await open_league(player)
        assert "… (chat)" in player.text
        assert "…chat 2)" in player.text


async def test_another_games_league_leads_to_a_shared_game_which_can_change_hands():
    import_group(someone(), GROUP)
    challenge = Challenge(Setup("mastermind"), ("RROY",))
    dealer().challenge(challenge.code).guess("RROY")
    Friends(someone()).receive(ReplyCode("Cy", challenge, ("RRRR", "RROY")).code)
    async with playing() as player:
        await open_league(player)
        await player.press("g")
        assert "Dee against Cy" in player.text

        await player.press("enter", "w")
        await player.choose(friend="Ana")
        await player.press("enter", "escape")
        assert "Dee against Ana" in player.text
