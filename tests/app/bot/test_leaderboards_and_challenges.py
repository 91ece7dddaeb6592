"""Leaderboards and challenges to a channel."""

from datetime import timedelta

import pytest

from app.session.accounts.leaderboard import Leaderboards
from core import Challenge, Record, Setup, Source
from tests.app.bot.payloads import HOME_SERVER, OTHER_SERVER
from tests.app.bot.person import NOBODY_YET

# Leaderboards


async def test_a_leaderboard_has_today_and_the_last_thirty_days(world, ann, bob):
    await world.win(bob, ["xylyl"], daily=True)
    world.now += timedelta(days=1)
    await world.win(ann, daily=True, mode="hard")
    await world.win(bob, ["xylyl", "zoril"], daily=True)
    await world.win(ann, ["xylyl"])

    today, dailies, random_rounds = await ann.leaderboard_tables()
    assert today == ["**Today's daily, #427**", "🥇 Ann · 1/6*", "🥈 Bob · 3/6"]
    assert dailies[1:] == ["🥇 Bob · won 2 of 2 · avg 2.5", "🥈 Ann · won 1 of 1 · avg 1.0"]
    assert random_rounds[1:] == ["🥇 Ann · won 1 of 1 · avg 2.0"]

    world.now += timedelta(days=29)
    later = await ann.leaderboard()
    assert later.today == NOBODY_YET
    assert later.dailies[1] == "🥈 Bob · won 1 of 1 · avg 3.0"


async def test_a_leaderboard_has_only_those_who_played_in_its_server(world, ann, bob):
    stranger = world.person(300, "Far", server=OTHER_SERVER)
    await world.win(stranger, daily=True)
    await world.win(world.in_direct_messages(bob), daily=True)
    leaderboard = await ann.leaderboard()
    assert leaderboard.today == NOBODY_YET

    await bob.slash("play")
    leaderboard = await ann.leaderboard()
    assert leaderboard.today == ["🥇 Bob · 1/6"]


async def test_there_is_no_leaderboard_in_direct_messages(world, ann):
    refusal = await world.in_direct_messages(ann).slash("leaderboard")
    assert "belongs to a server" in refusal.text


@pytest.mark.parametrize(
    ("series", "row"),
    [
        ({"game": "mastermind"}, "🥇 Ann · 1/8"),
        ({"language": "de"}, "🥇 Ann · 1/6"),
        ({"boards": 8}, "🥇 Ann · 8/13"),
    ],
)
async def test_each_series_has_its_own_leaderboard(world, ann, series, row):
    await world.win(ann, daily=True, **series)
    own = await ann.leaderboard(**series)
    usual = await ann.leaderboard()
    assert own.today == [row]
    assert usual.today == NOBODY_YET


async def test_a_series_without_a_daily_has_one_table(world, ann, bob):
    await world.win(bob, boards=8)
    await world.win(bob, boards=2)
    [table] = await ann.leaderboard_tables(boards=2)
    assert table == ["**Random rounds, last 30 days**", "🥇 Bob · won 1 of 1 · avg 2.0"]


async def test_other_tries_count_as_the_usual_ones_and_other_rules_not_at_all(world, ann):
    await ann.say("$play-wordle", mention=True)  # which has five tries
    await ann.say(world.secret_of(ann), mention=True)
    await world.win(ann, ["xylyl"] * 6, tries=30)
    await world.win(ann, length=4)
    leaderboard = await ann.leaderboard()
    assert leaderboard.random_rounds == ["🥇 Ann · won 1 of 2 · avg 1.0"]


def add_winner(world, account_id, misses):
    """Put somebody with the longest possible name on three tables, without playing the rounds."""
    leaderboards = Leaderboards(world.pool.roster, lambda: world.now)
    leaderboards.add_player(HOME_SERVER, account_id, "_" * 32)
    for boards, source in (1, Source.DAILY), (1, Source.RANDOM), (4, Source.DAILY):
        secrets = ("exult", "crane", "moist", "plumb")[:boards]
        record = Record(
            id=f"{source}{boards}",
            setup=Setup("wordle", boards=boards),
            secrets=secrets,
            started=world.now,
            ended=world.now,
            source=source,
            daily=426 if source is Source.DAILY else None,
            guesses=(*misses, *secrets),
        )
        leaderboards.add_round(account_id, record)


async def test_a_long_table_has_the_leaders_ties_and_whoever_asks(world, ann):
    for account_id in range(2):
        add_winner(world, account_id, misses=[])
    for account_id in range(2, 14):
        add_winner(world, account_id, misses=["xylyl"])
    board = await ann.slash("play", daily=True)
    await ann.give_up(board)

    leaderboard = await ann.leaderboard()
    medals = [row[0] for row in leaderboard.today[:4]]
    assert medals == ["🥇", "🥇", "🥉", "🥉"]
    assert leaderboard.today[-2:] == ["`15` Ann · X/6", "-# and 4 more"]
    assert all(message.is_public for message in world.discord.messages if message is not board)

    four_boards = await ann.leaderboard(boards=4)
    assert four_boards.today[0].endswith("4/9")


async def test_a_name_is_never_markup_a_mention_or_a_link(world):
    eve = world.person(300, "@everyone **<@1>** https://a.b")
    board = await world.win(eve, daily=True)
    result = await eve.post_result(board)
    challenge = await eve.post_challenge("plumb")
    leaderboard = await eve.slash("leaderboard")

    escaped = "@\u200beveryone \\*\\*\\<@\u200b1\\>\\*\\* https\\://a.b"
    public = [message for message in world.discord.messages if message.is_public]
    assert public == [result, challenge, leaderboard]
    for message in public:
        assert escaped in message.text


# Challenges


async def test_a_challenge_is_posted_for_others_and_without_its_secret(world, ann):
    receipt = await ann.slash("challenge", word="Zoril", who="channel")
    assert receipt.viewer == ann.id

    post = world.discord.last_message
    assert post.is_public
    assert "Ann challenges you" in post.text
    assert "zoril" not in f"{post.text} {post.buttons}".lower()

    refusal = await ann.take_challenge(post)
    assert "your own" in refusal.text


async def test_a_challenge_outlasts_a_restart_and_is_played_once_and_unranked(world, ann, bob):
    post = await ann.post_challenge("Zoril")
    await world.restart()
    board = await bob.take_challenge(post)
    assert board.viewer == bob.id
    assert "any word" not in board.text  # which would tell that it is a rare one

    await bob.guess(board, "zoril")
    assert "You won in 1 guess" in board.text
    result = await bob.post_result(board)
    assert result.text == "**Bob** · wordgames-tui Wordle challenge 1/6\n\n🟩🟩🟩🟩🟩"

    second_try = await bob.take_challenge(post)
    assert "already played" in second_try.text
    leaderboard = await bob.slash("leaderboard")
    assert "Bob" not in leaderboard.text


async def test_a_challenge_expires(world, ann, bob):
    post = await ann.post_challenge("plumb")
    await world.tidy_after(days=30)
    refusal = await bob.take_challenge(post)
    assert "30 days old" in refusal.text


@pytest.mark.parametrize(
    ("game", "secret", "miss"),
    [("wordle", "zoril", "crane"), ("mastermind", "pgyo", "rrrr"), ("jotto", "zoril", "crane")],
)
async def test_a_taker_is_sent_neither_the_secret_nor_its_code(world, ann, bob, game, secret, miss):
    post = await ann.post_challenge(secret, game=game)
    board = await bob.take_challenge(post)
    await bob.guess(board, miss)
    await bob.press(board, "Give up")
    await bob.slash("play")
    await bob.slash("export")
    assert secret not in "".join(world.discord.received).lower()

    await bob.press(board, "Yes, give up")
    result = await bob.post_result(board)
    assert secret not in result.text.lower()
    record = world.latest_round(bob)
    code = Challenge(record.setup, record.secrets).code
    assert code not in "".join(world.discord.received)


async def test_a_later_challenge_with_the_same_word_is_a_new_round(ann, bob):
    for guess in "crane", "plumb", "plumb":
        post = await ann.post_challenge("plumb")
        board = await bob.take_challenge(post)
        assert "guess 1 of 6" in board.text
        await bob.guess(board, guess)


async def test_a_challenge_that_is_refused_posts_nothing(world, ann):
    async def refusal(person, secret):
        answer = await person.slash("challenge", word=secret, who="channel")
        return answer.text

    lexicon = world.member(ann).player.library.rules(Setup("wordle")).lexicon
    assert "isn't in the list" in await refusal(ann, "zzzzz")
    assert "may offend" in await refusal(ann, min(lexicon.offensive))
    assert "nobody else here" in await refusal(world.in_direct_messages(ann), "plumb")
    world.discord.may_post = False
    assert "Send Messages" in await refusal(ann, "plumb")
    assert not any(message.is_public for message in world.discord.messages)
