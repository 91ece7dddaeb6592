"""Two friends with a history each, who send each other their share texts."""

from datetime import timedelta

import pytest

from app.session.history.exports import Export
from app.session.history.friends import Friends
from app.session.work import never
from app.storage.history import History
from app.text.friends import head_to_head, verdict
from core import Challenge, Game, GameError, Setup, daily_number
from core.history.reply_code import ReplyCode, find_reply_codes
from tests.app.command import run
from tests.app.driver import playing
from tests.histories import NOON, PeekingDealer, read_export, someone

CRANE = "PY3VF-A2CRG-ESFH"


@pytest.fixture
def ann(tmp_path):
    player = someone(History(tmp_path / "ann" / "history.sqlite3"))
    player.settings.rename("Ann")
    return player


def finish(hand, *guesses):
    for guess in guesses:
        hand.guess(guess)
    if not hand.record.over:
        hand.guess(hand.record.secrets[0])
    return hand.record


def shared(player, *guesses, code=CRANE):
    return Friends(player).share_text(finish(PeekingDealer(player).challenge(code), *guesses))


def head_to_heads(player):
    return next(Friends(player).head_to_heads(never))


def judged(player, text):
    friends = Friends(player)
    reply = friends.receive(text)
    return [friends.comparison(reply), *friends.judging(reply, never)][-1]


def test_a_game_is_hidden_until_the_puzzle_is_finished(ann):
    friends = Friends(me := someone())
    reply = friends.receive(text := shared(ann, "slate"))
    assert "slate" not in text.lower()
    with pytest.raises(GameError, match="hidden until you have finished"):
        friends.comparison(reply)
    assert friends.deal(reply).id == reply.puzzle
    assert head_to_heads(me) == []
    shared(me, "moist", "brave")
    assert [entry.record.turns for entry in friends.comparison(reply)] == [3, 2]


def test_the_luckier_wins_and_the_other_played_better(ann):
    shared(me := someone(), "slate", "brace")
    own, theirs = judged(me, shared(ann, "mamma"))
    assert own.record.cost < theirs.record.cost
    won, played = verdict(own, theirs)
    assert won == "Ann won, 2 guesses to 3."
    assert played.startswith("You played better")
    assert "Luck favoured Ann" in played
    [friend] = head_to_heads(me)
    assert head_to_head(friend) == "You against Ann, over 1 game: 0–1 on results; 1–0 on play."
    assert friend.luck < -1


def reply_from(name, *guesses):
    return ReplyCode(name, Challenge.from_code(CRANE), guesses)


FIRST_ANN = reply_from("Ann", "moist", "brave", "crane")
SECOND_ANN = reply_from("ANN", "crane")


def test_two_games_under_one_name_are_both_kept_and_the_first_counts():
    shared(me := someone(), "slate")
    for reply in FIRST_ANN, SECOND_ANN, FIRST_ANN, SECOND_ANN:
        assert judged(me, reply.code).theirs.record.guesses == reply.guesses
    assert Friends(me).replies(FIRST_ANN.puzzle) == [FIRST_ANN, SECOND_ANN]
    [friend] = head_to_heads(me)
    assert [theirs.record.turns for _, theirs in friend.games] == [3]


def test_the_command_compares_the_game_just_given():
    shared(someone(), "slate")
    assert "Another game" not in run("compare", FIRST_ANN.code).stdout
    said = run("compare", SECOND_ANN.code).stdout
    assert "ANN won, 1 guess to 2." in said
    assert "Another game came from ANN first" in said


async def test_the_screen_compares_the_game_just_pasted():
    shared(me := someone(), "slate")
    Friends(me).receive(FIRST_ANN.code)
    async with playing() as player:
        await player.paste(SECOND_ANN.code)
        await player.type("⏎")
        assert "ANN won, 1 guess to 2." in player.text
        assert "Another game came from ANN first" in player.text
        await player.type("←")
        assert "You won, 2 guesses to 3." in player.text
        assert "Another game" not in player.text


def test_a_game_under_format_3s_key_is_read_once_and_comes_first(ann):
    key = f"reply:{FIRST_ANN.puzzle}:ann"
    shared(me := someone(), "slate")
    me.history.save_value("progress", key, {"code": FIRST_ANN.code, "verdicts": None})
    judged(me, SECOND_ANN.code)
    judged(me, FIRST_ANN.code)
    assert me.history.progress(key)[key]["verdicts"]
    Friends(ann).receive(FIRST_ANN.code)
    me.history.import_contents(read_export(Export(ann).json().encode()), revive=False)
    assert Friends(me).replies(FIRST_ANN.puzzle) == [FIRST_ANN, SECOND_ANN]


def test_two_machines_keep_each_others_games_under_one_name(ann):
    Friends(me := someone()).receive(FIRST_ANN.code)
    Friends(ann).receive(SECOND_ANN.code)
    me.history.import_contents(read_export(Export(ann).json().encode()), revive=False)
    assert set(Friends(me).replies(FIRST_ANN.puzzle)) == {FIRST_ANN, SECOND_ANN}


DAMAGED = [FIRST_ANN.code[:-3], FIRST_ANN.code[:8], f"Reply code: {FIRST_ANN.code[:3]}"]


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
            await player.type("⎋")


def test_ones_own_text_is_no_friends(ann):
    text = shared(ann, "slate")
    ann.settings.rename("Annie")
    with pytest.raises(GameError, match="your own game"):
        Friends(ann).receive(text)


def test_passing_a_challenge_on_keeps_its_comparisons(ann):
    shared(me := someone(), "moist")
    Friends(me).receive(shared(ann, "slate"))
    Friends(me).invitation(Challenge.from_code(CRANE))
    assert len(head_to_heads(me)) == 1


def test_whoever_set_a_challenge_sees_the_friends_game_and_plays_no_round(ann):
    invitation = Friends(me := someone()).invitation(Challenge.from_code(CRANE))
    comparison = judged(me, shared(ann, "slate", code=invitation))
    assert verdict(*comparison) == ["Ann found your secret in 2 guesses."]
    assert (me.history.everything(), head_to_heads(me)) == ([], [])


def test_a_drawn_round_stands_for_its_challenge_only_once_it_was_sent(ann):
    friends = Friends(me := someone(seed=1))
    record = finish(PeekingDealer(me).draw(Setup("wordle")), "slate")
    reply = friends.receive(shared(ann, "moist", code=Challenge(record.setup, record.secrets).code))
    assert (friends.may_see(reply), friends.replies_to(record)) == (False, [])
    friends.share_text(record)
    assert (friends.comparison(reply).own.record, friends.replies_to(record)) == (record, [reply])


def test_a_daily_is_compared_across_modes_and_time_zones(ann):
    ann.clock = lambda: NOON + timedelta(days=1)
    hard = PeekingDealer(ann).daily(Game.WORDLE, Setup("wordle", mode="hard"))
    friends = Friends(me := someone())
    reply = friends.receive(Friends(ann).share_text(finish(hard)))
    with pytest.raises(GameError, match="a day ahead"):
        friends.deal(reply)
    me.clock = ann.clock
    own = finish(PeekingDealer(me).daily(Game.WORDLE), "slate")
    assert friends.replies_to(own) == [reply]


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
def test_a_forged_code_is_refused(changes, cause):
    reply = ReplyCode("Ann", Challenge.from_code(CRANE), ("crane",))._replace(**changes)
    with pytest.raises(GameError, match=cause):
        Friends(me := someone()).receive(reply.code)
    assert not Friends(me).any


def test_friends_games_travel_in_an_export(ann):
    shared(ann, "slate")
    judged(ann, shared(someone(), "moist", "brave"))
    elsewhere = someone(History(ann.history.database.path.with_name("other.sqlite3")))
    elsewhere.history.import_contents(read_export(Export(ann).json().encode()), revive=False)
    [there], [here] = (head_to_heads(player) for player in (elsewhere, ann))
    assert (there.results, there.luck) == (here.results, pytest.approx(here.luck))


def test_the_commands(ann):
    text = shared(ann, "slate")
    assert "stays hidden" in run("compare", text).stderr
    played = run("play", "--plain", "--challenge", text, input="moist\ncrane\n!compare\n").stdout
    assert "Ann guessed SLATE" in played
    assert "A draw, in 2 guesses." in run("compare", "-", input=text).stdout
    bob = ReplyCode("Bob", Challenge(Setup("wordle"), ("moist",)), ("moist",)).code
    both = run("compare", bob, text).stdout
    assert ("Bob's game is kept" in both, "Ann guessed" in both) == (True, True)
    assert "wordgames-tui compare" in run("play", "--plain", "--challenge", text).stderr


async def test_pasting_playing_comparing_and_the_dashboard(ann):
    async with playing() as player:
        await player.paste(shared(ann, "mamma"))
        await player.type("⏎slate⏎")
        assert "M A M M A" not in player.text
        await player.type("crane⏎")
        assert "Press c to compare with Ann" in player.text
        await player.type("c")
        assert "M A M M A" in player.text
        assert "A draw, in 2 guesses.\nYou played better" in player.text
        await player.type(" nZoë [b]⏎")
        assert find_reply_codes(player.app.screen.text)[0].name == "Zoë b"
        await player.type("⎋⎋#←←")
        assert "Ann 0–0, 1 level 1–0" in player.text
