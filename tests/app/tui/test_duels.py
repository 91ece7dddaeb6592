"""Jotto against the computer or a friend, and the aids that go with it."""

import pytest

from app.session.play.moves import GiveUp
from app.storage.history import History
from app.tui.widgets.play_area.rivalry import rival_warning
from core import Setup, Stats
from tests.app.driver import playing, spaced
from tests.app.short_lists import use_short_lists
from tests.app.tui import keys
from tests.histories import dealer, exported

# Against the computer


async def test_a_duel_is_jottos_main_mode():
    async with playing() as player:
        await player.press(keys.JOTTO)
        await player.enter("xxxxx")
        assert "XXXXX isn't in the word list" in player.text

        await player.erase(5)
        await player.enter("crane", "world")  # our secret, and then our first guess
        assert len(player.record.rival.guesses) == 1
        assert "yours: CRANE" in player.text

        secret = player.record.secrets[0]
        await player.enter(secret)
        assert "You won in 2 guesses!" in player.text
        assert secret.upper() in player.text
        assert "CRANE a tall machine" in player.text

        await player.press(keys.PLAY_AGAIN, keys.DRAW_SECRET)
        assert player.record.rival.opens
        assert len(player.record.rival.guesses) == 1
        await player.press(keys.STATISTICS)
        assert "Casual 1 0" in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.usefixtures("short_lists")
async def test_a_duel_typed_in_bursts_is_lost_in_order(size):
    async with playing("jotto", "story", opponent="sleuth", size=size) as player:
        await player.enter("plumb", "crane")
        assert "some common" in player.text

        while not player.record.over:
            is_repeat = "fuzzy" in player.record.guesses
            async with player.in_one_burst():
                await player.enter("fuzzy")
                if is_repeat:
                    await player.press("enter")
                await player.type("fuz")  # while the computer thinks
            await player.erase(3)
        assert "You lost: Sleuth won in" in player.text
        player.record.check()

        await player.press(keys.REVIEW)
        assert "FUZZY had been played already" in player.text.replace("\n", " ")


async def test_a_duel_resumes_on_the_computers_turn(monkeypatch):
    use_short_lists(monkeypatch, "hello", "world")
    duel = dealer().chosen(Setup("jotto", opponent="expert"), "hello")
    duel.choose("crane")
    duel.paced = True
    duel.guess("world")
    [(computers_guess, _)] = duel._sitting.prepare_move(lambda: False)

    async with playing("jotto") as player:
        assert player.record.rival.guesses == (computers_guess,)


def test_only_a_rival_who_is_level_or_ahead_is_closing_in():
    assert rival_warning("Casual", 6, 27) == ""
    assert rival_warning("Casual", 40, 27) == "Casual is closing in."


# Between friends


async def test_two_people_duel_with_masked_secrets_and_their_own_notes():
    async with playing("jotto", opponent="friend") as player:
        await player.type("crane")
        assert "● ● ● ● ●" in player.text
        assert "Player 1's secret" in player.text

        await player.press("enter")
        await player.enter("hellx")
        assert "Player 2's secret" in player.text
        assert "can't be the secret" in player.text
        await player.erase()
        await player.enter("o")

        await player.enter("world")
        await player.mark_letters("w")
        assert "Enter passes the turn to Player 2" in player.text

        await player.press("enter")
        await player.mark_letters("a")
        assert "Player 2's turn" in player.text
        assert "CRANE" not in player.text
        assert "C R A N E" not in player.text
        assert "HELL" not in player.text
        assert player.record.notes == ("", "w")
        assert player.record.rival.notes == ("", "a")

        await player.enter("crane")
        assert "Player 2 won in 1 guess" in player.text


def duel_of_friends(**options):
    """Return a duel in which the first player hides CRANE, and the second hides HELLO."""
    duel = dealer().draw(Setup("jotto", opponent="friend", **options))
    duel.choose("crane")
    duel.choose("hello")
    return duel


@pytest.mark.parametrize(("resigning_side", "first_player_wins"), [(0, False), (1, True)])
def test_whoever_has_the_keyboard_resigns(resigning_side, first_player_wins):
    duel = duel_of_friends()
    duel.guess("world")
    duel.seats_at_keyboard[resigning_side].submit(GiveUp())

    [record] = History().finished()
    assert record.won == first_player_wins
    assert record.rival_resigned == first_player_wins
    assert exported([record]) == [record]
    assert Stats.of([record], None).latest is None


@pytest.mark.parametrize(("reply", "result"), [("crane", "drew in 1"), ("world", "won in 1")])
def test_a_last_reply_may_draw(reply, result):
    duel = duel_of_friends(last_reply=True)
    duel.guess("hello")
    assert not duel.record.over

    duel.guess(reply)
    duel.record.check()
    assert duel.record.result == result


def test_resigning_the_last_reply_takes_nothing_from_the_solve():
    duel = duel_of_friends(last_reply=True)
    duel.guess("hello")
    duel.give_up()

    stats = Stats.of([duel.record], None)
    assert stats.distribution[1] == 1
    assert stats.conceded == 0


# Aids and house rules


async def test_the_aids_come_on_request():
    async with playing("jotto", "hello") as player:
        await player.enter("world", "drawn")
        await player.mark_letters("aa")
        assert player.record.help == ()

        await player.press(keys.AIDS)
        assert "Proved in L O" in player.text
        assert "You say in A" in player.text
        assert "DRAWN scored 0, but" in player.text

        await player.press(keys.AIDS)
        assert "WORLD 2 OL" in player.text

        await player.mark_letters("a")  # a third mark clears the letter
        await player.press(keys.AIDS)
        assert "HOTEL" in player.text

        await player.press(keys.AIDS)
        assert "HOTEL" not in player.text
        assert player.record.help == ("proved", "matches", "anagrams")


async def test_aids_and_hints_leave_the_opponents_sheet_in_view(monkeypatch):
    use_short_lists(monkeypatch, "hello", "world")
    async with playing("jotto", "hello", opponent="casual") as player:
        await player.enter("crane", "world")
        opponents_row = spaced(player.record.rival.guesses[0])
        for key in (keys.AIDS, keys.HINT, keys.LIST):
            await player.press(key)
            assert opponents_row in player.text


async def test_house_rules_are_chosen_in_the_form():
    async with playing("jotto") as player:
        await player.start_round(repeats=False, anagram_wins=True)
        await player.enter("hello")
        assert player.record.setup == Setup("jotto", repeats=False, anagram_wins=True)
        assert "L can't be repeated" in player.text
