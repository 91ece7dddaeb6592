"""The rules that every front end gets from the session."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

import pytest

from app.plain.conversation import Conversation
from app.session.coach.assistant import Assistant
from app.session.coach.clues import read_turn
from app.session.coach.hints import Hints
from app.session.history.statistics import Statistics
from app.session.play.options import Options
from app.session.player import Permissions
from app.session.work import never
from app.storage.history import History
from app.words.loading import load_lists
from core import Game, GameError, Setup
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import NOON, PeekingDealer, dealer, someone


class Step(NamedTuple):
    """One thing that a player does, as keys on the screen and as a line in the line mode."""

    keys: list[str]
    line: str


def guess(word):
    return Step([*word, "enter"], word)


def insist_on(word):
    """Play a guess that has just been warned against, and is still in its row."""
    return Step(["enter"], word)


def mark(letters):
    return Step([" ", *letters, " "], f"!mark {letters}")


HINT = Step(["."], "!hint")
OPEN_AND_CLOSE_THE_LIST = Step(["tab", "tab"], "!list")
NEXT_AID = Step([";"], "!aids")
GIVE_UP = Step(["!", "y"], "!giveup")
REVIEW = Step(["r"], "!review")


@pytest.fixture
def pets_file(tmp_path):
    path = tmp_path / "pets.txt"
    path.write_text("puppy kitty")
    return path


def say(conversation, *lines):
    for line in lines:
        list(conversation.answer(line))


async def check_both_front_ends_agree(tmp_path, steps, game, secret, **options):
    """Take the same steps on the screen and in the line mode, and compare the two records."""
    screens_history = History()
    line_modes_history = History(tmp_path / "lines")
    for history in (screens_history, line_modes_history):
        history.save_value("settings", "clue-warning", True)
        history.save_value("settings", "trap-warning", True)

    async with playing(game, secret, **options) as player:
        await player.press(*(key for step in steps for key in step.keys))
    seat = dealer(line_modes_history, seed=1).chosen(Setup(game, **options), secret, listed=True)
    say(Conversation(seat), *(step.line for step in steps))

    [on_screen] = screens_history.finished()
    [in_lines] = line_modes_history.finished()
    assert replace(on_screen, id=in_lines.id) == in_lines
    assert on_screen.skill is not None
    assert on_screen.skill == in_lines.skill
    assert len(on_screen.guesses) >= 2
    assert len(on_screen.help) >= 2


async def test_the_screen_and_the_line_mode_keep_equal_records_of_wordle(tmp_path):
    steps = [
        guess("crane"),
        HINT,
        HINT,
        OPEN_AND_CLOSE_THE_LIST,
        guess("tight"),  # into a trap
        guess("tight"),
        insist_on("tight"),
        guess("light"),
        REVIEW,
    ]
    await check_both_front_ends_agree(tmp_path, steps, "wordle", "light", mode="hard")


async def test_the_screen_and_the_line_mode_keep_equal_records_of_mastermind(tmp_path):
    steps = [
        guess("rroy"),
        HINT,
        HINT,
        HINT,
        guess("rrr"),  # too short, so it stays in its row
        Step(["b", "enter"], "rrrb"),
        insist_on("rrrb"),
        GIVE_UP,
        REVIEW,
    ]
    await check_both_front_ends_agree(tmp_path, steps, "mastermind", "BPRR")


@pytest.mark.usefixtures("short_lists")
async def test_the_screen_and_the_line_mode_keep_equal_records_of_a_jotto_duel(tmp_path):
    steps = [
        guess("xylyl"),  # the player's own secret
        guess("fjord"),
        mark("fdd"),
        NEXT_AID,
        NEXT_AID,
        guess("story"),  # which the first clue rules out
        insist_on("story"),
        guess("slate"),
        REVIEW,
    ]
    await check_both_front_ends_agree(tmp_path, steps, "jotto", "slate", opponent="sleuth")


@pytest.mark.usefixtures("short_lists")
async def test_the_screen_and_the_line_mode_give_the_same_hint():
    async with playing("wordle", mode="hard") as player:
        await player.press(".", ".", ".")  # the third hint is the best guesses
        await player.press(".")  # and the fourth types the first of them
        best_guess = player.app.screen.draft.guess.upper()
    said = run("play", "wordle", "--hard-mode", "--plain", input="!hint\n" * 3).stdout
    third_hint = said.split("Guess 1 of 6: \n")[3]
    assert third_hint.startswith(f"{best_guess} ")


def test_players_share_the_words_but_not_their_rounds_or_settings(tmp_path):
    ada = someone(History(tmp_path / "ada"))
    bo = someone(History(tmp_path / "bo"))
    adas_daily = PeekingDealer(ada).daily(Game.WORDLE)
    bos_daily = PeekingDealer(bo).daily(Game.WORDLE)
    assert adas_daily.view.rules is bos_daily.view.rules

    ada.settings.clue_warning = True
    adas_daily.guess("fuzzy")
    Hints(adas_daily).next_hint()
    adas_daily.give_up()

    assert bos_daily.record.guesses == ()
    assert bos_daily.record.help == ()
    assert Hints(bos_daily).taken == 0
    assert bo.session == []
    assert bo.history.finished() == []
    assert not bo.settings.clue_warning


def test_a_players_own_list_is_not_shared(tmp_path, pets_file):
    ada = someone(History(tmp_path / "ada"))
    bo = someone(History(tmp_path / "bo"))
    with_pets, _ = load_lists(ada.library, Setup("wordle"), pets_file, None, exact=False)
    assert ada.library.rules(with_pets).lexicon.secrets == ("puppy", "kitty")
    assert len(bo.library.rules(with_pets).lexicon.secrets) > 2000


def test_a_player_without_permission_reads_no_file(pets_file):
    guest = someone(permissions=Permissions())
    assert "own" not in Options(guest, Setup("wordle")).choices("words")
    with pytest.raises(GameError, match="can't be read from here"):
        load_lists(guest.library, Setup("wordle"), pets_file, None, exact=False)


def test_tomorrows_daily_is_not_dealt():
    with pytest.raises(GameError, match="isn't out yet"):
        dealer().daily(Game.WORDLE, day=NOON.date() + timedelta(days=1))


@pytest.mark.usefixtures("short_lists")
@pytest.mark.parametrize("own_list", [False, True])
def test_an_outside_game_keeps_its_skill_when_logged_and_its_words_when_retried(own_list, tmp_path):
    player = someone()
    setup = Setup("wordle")
    if own_list:
        words_file = tmp_path / "few.txt"
        words_file.write_text("story crane")
        setup, _ = load_lists(player.library, setup, words_file, None, exact=False)
    assistant = Assistant(player, setup)
    for row, clue in enumerate(["crane=01000", "moist=01011", "story=22222"]):
        assistant.replace_row(row, read_turn(assistant.rules, clue))
    candidate_counts = assistant.boards[0].counts

    review = assistant.review()
    list(review.run(never))
    assistant.log()
    [record] = History().finished()
    assert record.skill == review.skill

    PeekingDealer(player).practice(record, 1).guess("moist")
    [retried_board] = dealer().resume(Game.WORDLE).view.round.boards
    assert retried_board.counts == candidate_counts[:3]


@pytest.mark.usefixtures("short_lists")
async def test_the_dashboard_shows_a_new_skill_at_once():
    async with playing("wordle", "crane") as player:
        await player.enter("slate", "crane")
        await player.press("#")  # the dashboard
        await player.press("r")  # the review of its latest round
        await player.press("escape")
        [shown] = player.app.screen.report.records
    [stored] = History().finished()
    assert shown.skill is not None
    assert shown.skill == stored.skill


@pytest.mark.usefixtures("short_lists")
def test_a_sessions_statistics_have_the_skill_of_its_reviews():
    player = someone()
    conversation = Conversation(PeekingDealer(player).chosen(Setup("wordle"), "crane"))
    say(conversation, "slate", "crane", "!review")
    [report] = Statistics(player).reports(session=True)[Game.WORDLE]
    assert report.to_dict()["mean_skill"] > 50


def said_before_the_secret_is_shown(secret):
    said = run("play", "wordle", "--plain", "--secret", secret, input="fjord\n!list\n!giveup\n")
    before, _, _ = said.stdout.partition("The word was")
    return before


def test_nothing_tells_the_guesser_that_a_typed_secret_is_rare():
    assert said_before_the_secret_is_shown("busti") == said_before_the_secret_is_shown("slate")
    variants = {row["variant"] for row in run_json("stats")["stats"]}
    assert variants == {"from a friend", "from a friend, any word"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--words all", "all"), ("--words all --secret crane", "all"), ("--secret busti", "common")],
)
def test_playing_again_keeps_the_words_that_were_asked_for(arguments, words):
    run("play", "wordle", "--plain", *arguments.split(), input="!giveup\ny\nfuzzy\n")
    assert History().unfinished()[0].setup.words == words
