"""The rules that every front end gets from the session."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.plain.conversation import Conversation
from app.session.coach.assistant import Assistant
from app.session.coach.clues import read_turn
from app.session.coach.hints import Hints
from app.session.history.statistics import Statistics
from app.session.play.options import Options
from app.session.player import Permissions
from app.storage.history import History
from app.words.loading import load_lists
from core import Game, GameError, Setup
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import NOON, PeekingDealer, dealer, someone

# A game, its options, and the same moves as keys and as lines.
SCRIPTS = {
    "wordle": (
        {"secret": "light", "mode": "hard"},
        "crane⏎..⇥⇥tight⏎tight⏎⏎light⏎r",
        "crane !hint !hint !list tight tight tight light !review",
    ),
    "mastermind": (
        {"secret": "BPRR"},
        "rroy⏎...rrr⏎b⏎⏎!yr",
        "rroy !hint !hint !hint rrr rrrb rrrb !giveup !review",
    ),
    "jotto": (
        {"secret": "hello", "opponent": "sleuth"},
        "crane⏎world⏎ wll ;;skill⏎⏎hello⏎r",
        "crane world !mark_wll !aids !aids skill skill hello !review",
    ),
}


@pytest.mark.parametrize("game", Game)
async def test_the_screen_and_the_line_mode_keep_equal_records(game, tmp_path):
    options, keys, lines = SCRIPTS[game]
    by_lines = History(tmp_path / "lines")
    for history in (History(), by_lines):
        history.save_value("settings", "clue-warning", True)
        history.save_value("settings", "trap-warning", True)
    async with playing(game, **options) as player:
        await player.type(keys)
    setup = Setup(game, **{name: options[name] for name in options.keys() - {"secret"}})
    conversation = Conversation(dealer(by_lines).chosen(setup, options["secret"], listed=True))
    for line in lines.split():
        list(conversation.answer(line.replace("_", " ")))
    [ours], [theirs] = History().finished(), by_lines.finished()
    assert replace(ours, id=theirs.id) == theirs
    assert ours.skill == theirs.skill is not None
    assert len(ours.guesses) >= 2 <= len(ours.help)


async def test_the_screen_and_the_line_mode_give_the_same_hint():
    async with playing("wordle", mode="hard") as player:
        await player.type("...")
        await player.type(".")
        guess = player.app.screen.draft.guess.upper()
    said = run("play", "wordle", "--hard-mode", "--plain", input="!hint\n" * 3).stdout
    assert said.split("Guess 1 of 6: \n")[3].startswith(f"{guess} ")


def test_players_share_the_words_and_nothing_else(tmp_path):
    (tmp_path / "pets.txt").write_text("puppy kitty")
    ada, bo = (someone(History(tmp_path / name)) for name in "ab")
    ada.settings.clue_warning = True
    own, _ = load_lists(ada.library, Setup("wordle"), tmp_path / "pets.txt", None, exact=False)
    first, second = PeekingDealer(ada).daily(Game.WORDLE), PeekingDealer(bo).daily(Game.WORDLE)
    assert first.view.rules is second.view.rules
    first.guess("fuzzy")
    Hints(first).climb()
    first.give_up()
    assert (second.record.guesses, second.record.help, Hints(second).taken) == ((), (), 0)
    assert (bo.session, bo.history.finished(), bo.settings.clue_warning) == ([], [], False)
    assert ada.library.rules(own).lexicon.secrets == ("puppy", "kitty")
    assert len(bo.library.rules(own).lexicon.secrets) > 2000


def test_a_player_without_permission_reads_no_file(tmp_path):
    (tmp_path / "pets.txt").write_text("puppy kitty")
    guest = someone(permissions=Permissions())
    assert "own" not in Options(guest, Setup("wordle")).choices("words")
    with pytest.raises(GameError, match="can't be read from here"):
        load_lists(guest.library, Setup("wordle"), tmp_path / "pets.txt", None, exact=False)


def test_tomorrows_daily_is_not_dealt():
    with pytest.raises(GameError, match="isn't out yet"):
        dealer().daily(Game.WORDLE, day=NOON.date() + timedelta(days=1))


@pytest.mark.parametrize("own", [False, True])
def test_an_outside_game_keeps_its_skill_when_logged_and_its_words_when_retried(own, tmp_path):
    player, setup = someone(), Setup("wordle")
    if own:
        (tmp_path / "few.txt").write_text("story crane")
        setup, _ = load_lists(player.library, setup, tmp_path / "few.txt", None, exact=False)
    assistant = Assistant(player, setup)
    for row, clue in enumerate(["crane=01000", "moist=01011", "story=22222"]):
        assistant.put(row, read_turn(assistant.rules, clue))
    counts, review = assistant.boards[0].counts, assistant.review()
    list(review.run(bool))
    assistant.log()
    [record] = History().finished()
    assert record.skill == review.scores["skill"]
    PeekingDealer(player).practice(record, 1).guess("moist")
    assert dealer().resume(Game.WORDLE).view.round.boards[0].counts == counts[:3]


async def test_the_dashboard_shows_a_new_skill_at_once():
    async with playing("wordle", "crane") as player:
        await player.type("slate⏎crane⏎#")
        await player.type("r")
        await player.type("⎋")
        [record] = player.app.screen.report.records
    assert record.skill == History().finished()[0].skill is not None


def test_a_sessions_statistics_have_the_skill_of_its_reviews():
    player = someone()
    conversation = Conversation(PeekingDealer(player).chosen(Setup("wordle"), "crane"))
    for line in ("trace", "crane", "!review"):
        list(conversation.answer(line))
    [report] = Statistics(player).reports(session=True)[Game.WORDLE]
    assert report.to_dict()["mean_skill"] > 50


def test_nothing_tells_the_guesser_that_a_typed_secret_is_rare():
    rare, common = (
        run("play", "wordle", "--plain", "--secret", secret, input="fjord\n!list\n!giveup\n").stdout
        for secret in ("busti", "slate")
    )
    assert rare.partition("The word was")[0] == common.partition("The word was")[0]
    variants = {row["variant"] for row in run_json("stats")["stats"]}
    assert variants == {"from a friend", "from a friend, any word"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--words all", "all"), ("--words all --secret crane", "all"), ("--secret busti", "common")],
)
def test_playing_again_keeps_the_words_that_were_asked_for(arguments, words):
    run("play", "wordle", "--plain", *arguments.split(), input="!giveup\ny\nfuzzy\n")
    assert History().unfinished()[0].setup.words == words
