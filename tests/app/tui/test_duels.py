import pytest

from app.session.play.moves import GiveUp
from app.storage.history import History
from app.tui.widgets.play_area.rivalry import threat
from core import Setup, Stats
from tests.app.driver import playing
from tests.histories import dealer, exported


async def test_a_duel_is_jottos_main_mode():
    async with playing() as player:
        await player.type("3xxxxx⏎")
        assert "XXXXX isn't in the word list" in player.text
        await player.type("⌫⌫⌫⌫⌫crane⏎world⏎")
        assert len(player.record.rival.guesses) == 1
        assert "yours: CRANE" in player.text
        secret = player.record.secrets[0]
        await player.type(f"{secret}⏎")
        for shown in ("You won in 2 guesses!", secret.upper(), "CRANE a tall machine"):
            assert shown in player.text
        await player.type("⏎⇥")
        assert (player.record.rival.opens, len(player.record.rival.guesses)) == (True, 1)
        await player.type("#")
        assert "Casual 1 0" in player.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_duel_typed_in_one_burst_is_lost_in_order(size):
    async with playing("jotto", "hello", opponent="sleuth", size=size) as player:
        await player.type("about⏎world⏎")
        assert "some common" in player.text
        while not player.record.over:
            await player.type("fuzzy⏎" + "⏎" * ("fuzzy" in player.record.guesses) + "fuz")
            await player.type("⌫⌫⌫")
        assert "You lost: Sleuth won in" in player.text
        player.record.check()
        await player.type("r")
        assert "FUZZY had been played already" in player.text


async def test_a_duel_resumes_on_the_computers_turn():
    duel = dealer().chosen(Setup("jotto", opponent="expert"), "hello")
    duel.choose("crane")
    duel.paced = True
    duel.guess("world")
    [(due, _)] = duel._sitting.ponder(bool)
    async with playing("jotto") as player:
        assert player.record.rival.guesses == (due,)


async def test_two_people_duel_with_masked_secrets_and_their_own_notes():
    async with playing("jotto", opponent="friend") as player:
        await player.type("crane")
        assert "● ● ● ● ●" in player.text
        assert "Player 1's secret" in player.text
        await player.type("⏎hellx⏎")
        assert "Player 2's secret" in player.text
        assert "can't be the secret" in player.text
        await player.type("⌫o⏎world⏎ w ")
        assert "Enter passes the turn to Player 2" in player.text
        await player.type("⏎ a ")
        assert "Player 2's turn" in player.text
        assert not any(word in player.text for word in ("CRANE", "HELL", "C R A N E"))
        assert (player.record.notes, player.record.rival.notes) == (("", "w"), ("", "a"))
        await player.type("crane⏎")
        assert "Player 2 won in 1 guess" in player.text


async def test_the_aids_come_on_request():
    async with playing("jotto", "hello") as player:
        await player.type("world⏎drawn⏎ aa ")
        assert player.record.help == ()
        await player.type(";")
        for shown in ("Proved in L O", "You say in A", "DRAWN scored 0, but"):
            assert shown in player.text
        await player.type(";")
        assert "WORLD 2 OL" in player.text
        await player.type(" a ;")
        assert "HOTEL" in player.text
        await player.type(";")
        assert "HOTEL" not in player.text
        assert player.record.help == ("proved", "matches", "anagrams")


async def test_house_rules_are_chosen_in_the_form():
    async with playing("jotto") as player:
        await player.type("/")
        await player.choose(repeats=False, anagram_wins=True)
        await player.type("⏎hello⏎")
        assert player.record.setup == Setup("jotto", repeats=False, anagram_wins=True)
        assert "L can't be repeated" in player.text


def friends(**options):
    duel = dealer().draw(Setup("jotto", opponent="friend", **options))
    duel.choose("crane")
    duel.choose("hello")
    return duel


@pytest.mark.parametrize(("passed", "won"), [(False, False), (True, True)])
def test_whoever_has_the_keyboard_resigns(passed, won):
    duel = friends()
    duel.guess("world")
    duel.bench[passed].submit(GiveUp())
    [record] = History().finished()
    assert (record.won, record.rival_resigned) == (won, won)
    assert exported([record]) == [record]
    assert Stats.of([record], None).latest is None


@pytest.mark.parametrize(("reply", "result"), [("crane", "drew in 1"), ("world", "won in 1")])
def test_a_last_reply_may_draw(reply, result):
    duel = friends(last_reply=True)
    duel.guess("hello")
    assert not duel.record.over
    duel.guess(reply)
    duel.record.check()
    assert duel.record.result == result


async def test_aids_and_hints_leave_the_opponents_sheet_in_view():
    async with playing("jotto", "hello", opponent="casual") as player:
        await player.type("crane⏎world⏎")
        theirs = " ".join(player.record.rival.guesses[0].upper())
        for key in ";.⇥":
            await player.type(key)
            assert theirs in player.text


def test_resigning_the_last_reply_takes_nothing_from_the_solve():
    duel = friends(last_reply=True)
    duel.guess("hello")
    duel.give_up()
    stats = Stats.of([duel.record], None)
    assert (stats.distribution[1], stats.conceded) == (1, 0)


def test_only_a_rival_who_is_level_or_ahead_is_closing_in():
    assert threat("Casual", 6, 27) == ""
    assert threat("Casual", 40, 27) == "Casual is closing in."
