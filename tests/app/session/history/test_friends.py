"""Two friends with a history each, who send each other their share texts."""

from datetime import timedelta

import pytest

from app.session.history.friend_list import has_friends
from app.session.history.friends import Friends
from app.session.history.league import record_against_sender
from app.session.work import never
from app.storage.history import History
from app.text.friends import verdict
from app.text.league import own_record
from core import Challenge, Game, GameError, Setup, daily_number
from core.history.reply_code import ReplyCode, find_reply_codes
from tests.app.command import run
from tests.app.driver import playing
from tests.friends import copy_history, friends_league
from tests.histories import NOON, PeekingDealer, someone

pytestmark = pytest.mark.usefixtures("short_lists")

CRANE = "PY3VF-A2CRG-ESFH"
"""The code of a challenge whose secret is CRANE."""

FIRST_ANN = ReplyCode("Ann", Challenge.from_code(CRANE), ("moist", "brace", "crane"))
SECOND_ANN = ReplyCode("ANN", Challenge.from_code(CRANE), ("crane",))
DAMAGED = [FIRST_ANN.code[:-3], FIRST_ANN.code[:8], f"Reply code: {FIRST_ANN.code[:3]}"]


@pytest.fixture
def me():
    """Return the player whose history the commands and the screens use too."""
    return someone(seed=1)


@pytest.fixture
def ann(tmp_path):
    player = someone(History(tmp_path / "ann" / "history.sqlite3"))
    player.settings.rename("Ann")
    return player


def win_after(seat, *guesses):
    """Make these guesses and then the right one, and return the round's record."""
    for guess in guesses:
        seat.guess(guess)
    if not seat.record.over:
        seat.guess(seat.record.secrets[0])
    return seat.record


def play_and_share(player, *guesses, code=CRANE):
    """Win a challenge after these guesses, and return its share text."""
    seat = PeekingDealer(player).challenge(code)
    record = win_after(seat, *guesses)
    return Friends(player).share_text(record)


def guesses_in_league(player):
    return [game.guesses for game in friends_league(player).games]


def receive_and_judge(player, text):
    """Take in a friend's share text, and return the comparison once both games are judged."""
    friends = Friends(player)
    reply = friends.receive(text)
    comparisons = [friends.comparison(reply), *friends.review_both(reply, never)]
    return comparisons[-1]


def test_a_game_is_hidden_until_the_puzzle_is_finished(me, ann):
    text = play_and_share(ann, "slate")
    assert "slate" not in text.lower()

    friends = Friends(me)
    reply = friends.receive(text)
    with pytest.raises(GameError, match="hidden until you have finished"):
        friends.comparison(reply)
    assert friends.deal(reply).id == reply.puzzle
    assert guesses_in_league(me) == []

    play_and_share(me, "moist", "brace")
    own, theirs = friends.comparison(reply)
    assert own.record.turns == 3
    assert theirs.record.turns == 2


def test_the_luckier_wins_and_the_other_played_better(me, ann):
    play_and_share(me, "slate", "brace")
    text = play_and_share(ann, "mamma")
    own, theirs = receive_and_judge(me, text)
    assert own.record.cost < theirs.record.cost
    won, played = verdict(own, theirs)
    assert won == "Ann won, 2 guesses to 3."
    assert played.startswith("You played better")
    assert "Luck favoured Ann" in played
    record = record_against_sender(me, Friends(me).receive(text))
    assert own_record(record) == "You against Ann, over 1 game: 0–1 on results; 1–0 on play."


def test_two_games_under_one_name_are_both_kept_and_the_first_counts(me):
    play_and_share(me, "slate")
    for reply in FIRST_ANN, SECOND_ANN, FIRST_ANN, SECOND_ANN:
        assert receive_and_judge(me, reply.code).theirs.record.guesses == reply.guesses
    assert Friends(me).replies(FIRST_ANN.puzzle) == [FIRST_ANN, SECOND_ANN]
    assert guesses_in_league(me) == [2, 3]


def test_the_command_compares_the_game_just_given(me):
    play_and_share(me, "slate")
    assert "Another game" not in run("compare", FIRST_ANN.code).stdout
    said = run("compare", SECOND_ANN.code).stdout
    assert "ANN won, 1 guess to 2." in said
    assert "Another game came from ANN first" in said


async def test_the_screen_compares_the_game_just_pasted(me):
    play_and_share(me, "slate")
    Friends(me).receive(FIRST_ANN.code)
    async with playing() as player:
        await player.paste(SECOND_ANN.code)
        await player.press("enter")
        assert "ANN won, 1 guess to 2." in player.text
        assert "Another game came from ANN first" in player.text
        await player.press("left")  # the game before
        assert "You won, 2 guesses to 3." in player.text
        assert "Another game" not in player.text


def test_a_game_under_format_3s_key_is_read_once_and_comes_first(me, ann):
    key = f"reply:{FIRST_ANN.puzzle}:ann"
    play_and_share(me, "slate")
    me.history.save_value("progress", key, {"code": FIRST_ANN.code, "verdicts": None})
    receive_and_judge(me, SECOND_ANN.code)
    receive_and_judge(me, FIRST_ANN.code)
    assert me.history.progress(key)[key]["verdicts"]
    Friends(ann).receive(FIRST_ANN.code)
    copy_history(ann, me)
    assert Friends(me).replies(FIRST_ANN.puzzle) == [FIRST_ANN, SECOND_ANN]


def test_two_machines_keep_each_others_games_under_one_name(me, ann):
    Friends(me).receive(FIRST_ANN.code)
    Friends(ann).receive(SECOND_ANN.code)
    copy_history(ann, me)
    assert set(Friends(me).replies(FIRST_ANN.puzzle)) == {FIRST_ANN, SECOND_ANN}


@pytest.mark.parametrize("text", DAMAGED)
def test_the_commands_call_a_damaged_code_damaged(text):
    assert "damaged" in run("compare", text).stderr
    assert "damaged" in run("play", "--plain", "--challenge", text).stderr
    assert "damaged" in run("play", "wordle", "--plain", input=f"!compare {text}\n").stdout


@pytest.mark.parametrize("game", [None, "wordle"])
async def test_the_screens_call_a_damaged_code_damaged(game):
    async with playing(game) as player:
        for text in DAMAGED:
            await player.paste(text)
            assert "damaged" in player.text
            await player.press("escape")


def test_ones_own_text_is_no_friends(ann):
    text = play_and_share(ann, "slate")
    ann.settings.rename("Annie")
    with pytest.raises(GameError, match="your own game"):
        Friends(ann).receive(text)


def test_passing_a_challenge_on_keeps_its_comparisons(me, ann):
    play_and_share(me, "moist")
    Friends(me).receive(play_and_share(ann, "slate"))
    Friends(me).invitation(Challenge.from_code(CRANE))
    assert guesses_in_league(me) == [2, 2]


def test_whoever_set_a_challenge_sees_the_friends_game_and_plays_no_round(me, ann):
    invitation = Friends(me).invitation(Challenge.from_code(CRANE))
    comparison = receive_and_judge(me, play_and_share(ann, "slate", code=invitation))
    assert verdict(*comparison) == ["Ann found your secret in 2 guesses."]
    assert me.history.all_records() == []
    assert guesses_in_league(me) == [2]


def test_a_drawn_round_stands_for_its_challenge_only_once_it_was_sent(me, ann):
    friends = Friends(me)
    record = win_after(PeekingDealer(me).draw(Setup("wordle")), "slate")
    same_puzzle = Challenge(record.setup, record.secrets)
    reply = friends.receive(play_and_share(ann, "moist", code=same_puzzle.code))
    assert not friends.may_see(reply)
    assert friends.games_of_same_puzzle(record) == []

    friends.share_text(record)
    assert friends.comparison(reply).own.record == record
    assert friends.games_of_same_puzzle(record) == [reply]


def test_a_daily_is_compared_across_modes_and_time_zones(me, ann):
    ann.clock = lambda: NOON + timedelta(days=1)
    hard = PeekingDealer(ann).daily(Game.WORDLE, Setup("wordle", mode="hard"))
    friends = Friends(me)
    reply = friends.receive(Friends(ann).share_text(win_after(hard)))
    with pytest.raises(GameError, match="a day ahead"):
        friends.deal(reply)
    me.clock = ann.clock
    own = win_after(PeekingDealer(me).daily(Game.WORDLE), "slate")
    assert friends.games_of_same_puzzle(own) == [reply]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"guesses": ("crane", "slate")}, "doesn't add up"),
        ({"guesses": ("slate",) * 7}, "doesn't add up"),
        ({"guesses": ("sl4te",)}, "doesn't add up"),
        ({"daily": daily_number(NOON)}, "another secret"),
        ({"daily": 10**9}, "isn't out yet"),
        ({"challenge": Challenge(Setup("wordle", adversary=True), ("crane",))}, "can't be"),
    ],
)
def test_a_forged_code_is_refused(me, changes, cause):
    reply = ReplyCode("Ann", Challenge.from_code(CRANE), ("crane",))._replace(**changes)
    with pytest.raises(GameError, match=cause):
        Friends(me).receive(reply.code)
    assert not has_friends(me)


def test_friends_games_travel_in_an_export(me, ann):
    play_and_share(ann, "slate")
    receive_and_judge(ann, play_and_share(me, "moist", "brace"))
    elsewhere = someone(History(ann.history.database.path.with_name("other.sqlite3")))
    copy_history(ann, elsewhere)
    assert guesses_in_league(elsewhere) == [2, 3]
    costs_here = [game.cost for game in friends_league(ann).games]
    costs_there = [game.cost for game in friends_league(elsewhere).games]
    assert costs_there == pytest.approx(costs_here, abs=0.01)


def test_the_commands_hide_a_game_and_play_its_challenge_and_compare(ann):
    text = play_and_share(ann, "slate")
    assert "stays hidden" in run("compare", text).stderr

    played = run("play", "--plain", "--challenge", text, input="moist\ncrane\n!compare\n").stdout
    assert "Ann guessed SLATE" in played
    assert "A draw, in 2 guesses." in run("compare", "-", input=text).stdout

    unplayed = ReplyCode("Bob", Challenge(Setup("wordle"), ("moist",)), ("moist",))
    of_both = run("compare", unplayed.code, text).stdout
    assert "Bob's game is kept" in of_both
    assert "Ann guessed" in of_both

    played_again = run("play", "--plain", "--challenge", text)
    assert "wordgames-tui compare" in played_again.stderr


async def test_a_pasted_game_is_played_and_compared_and_counts_on_the_dashboard(ann):
    async with playing() as player:
        await player.paste(play_and_share(ann, "mamma"))
        await player.press("enter")
        await player.enter("slate")
        assert "M A M M A" not in player.text
        await player.enter("crane")
        assert "Press c to compare with Ann" in player.text

        await player.press("c")
        assert "M A M M A" in player.text
        assert "A draw, in 2 guesses.\nYou played better" in player.text

        await player.press(" ", "n")  # share, and change the name
        await player.enter("Zoë [b]")
        [reply] = find_reply_codes(player.app.screen.text)
        assert reply.name == "Zoë b"

        await player.press("escape", "escape")
        await player.press("#", "left", "left")  # the dashboard's page of friends
        assert "Results 0–0, 1 level" in player.text
        assert "Luck aside 1–0" in player.text
        await player.press("enter")
        assert "M A M M A" in player.text
