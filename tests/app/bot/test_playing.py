"""`/play`, `/guess` and the board's buttons."""

from datetime import timedelta

import pytest

from app.bot import sent_board
from app.session.player import Player
from app.storage.database import IN_MEMORY
from app.storage.history import History
from core import Game, Series
from tests.app.bot.world import DAILY_WORD
from tests.app.short_lists import use_short_lists
from tests.histories import PeekingDealer

BUTTONS_IN_PLAY = ["Guess", "Hint", "Give up"]
BUTTONS_AT_THE_END = ["Post result", "Review", "Play again"]
NUMBER_OR_SWITCH = (4, 5)  # Discord's types for these options


async def test_a_daily_from_the_first_guess_to_the_post(world, ann):
    board = await ann.slash("play", daily=True)
    assert board.viewer == ann.id
    assert board.labels == BUTTONS_IN_PLAY
    assert "Daily #426" in board.text

    answer = await ann.press(board, "Guess", " Crane ")
    assert answer is board
    assert "⬛⬛⬛⬛🟨 `CRANE`" in board.text
    assert "Ruled out: **A C N R**" in board.text
    assert "137" not in board.text  # the count of candidates is help

    await ann.guess(board, DAILY_WORD)
    assert "You won in 2 guesses!" in board.text
    assert "Daily streak **1**" in board.text
    assert board.labels == BUTTONS_AT_THE_END
    assert world.discord.messages == [board]

    post = await ann.post_result(board)
    assert post.is_public
    assert post.channel == ann.channel
    assert post.text.endswith("426 2/6\n\n⬛⬛⬛⬛🟨\n🟩🟩🟩🟩🟩")
    assert "crane" not in post.text.lower()
    assert DAILY_WORD not in post.text.lower()
    assert "Post result" not in board.buttons

    second_try = await ann.slash("play", daily=True)
    assert "already played" in second_try.text


@pytest.mark.parametrize(
    "series", [*map(Series, Game), Series(Game.WORDLE, 8), Series(Game.JOTTO, language="fr")]
)
async def test_the_daily_is_the_same_as_at_a_terminal(world, ann, series):
    await ann.slash("play", daily=True, **series._asdict())
    on_discord = world.latest_round(ann)
    dealer = PeekingDealer(Player(History(IN_MEMORY), clock=lambda: world.now))
    at_a_terminal = dealer.daily_of(series).record
    assert on_discord.id == at_a_terminal.id
    assert on_discord.secrets == at_a_terminal.secrets


# The command /guess


async def test_guess_answers_with_the_whole_board_and_removes_the_old_one(world, ann):
    await ann.slash("play", daily=True)
    await ann.slash("guess", word="crane")
    board = await ann.slash("guess", word="moist")
    assert "`CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in board.text
    assert board.labels == BUTTONS_IN_PLAY
    assert board.viewer == ann.id
    assert world.discord.messages == [board]

    board = await ann.slash("guess", word="crxne")
    assert "`MOIST`" in board.text
    assert "isn't in the word list" in board.text

    board = await ann.slash("guess", word=DAILY_WORD)
    assert board.labels == BUTTONS_AT_THE_END
    assert world.discord.messages == [board]


async def test_a_button_plays_an_unknown_word_anyway(ann):
    await ann.slash("play", daily=True)
    board = await ann.slash("guess", word="CRXNE")
    assert board.labels == [*BUTTONS_IN_PLAY, "Play it anyway"]
    assert "counts as help" in board.text

    board = await ann.press(board, "Play it anyway")
    assert "`CRXNE`" in board.text
    assert board.labels == BUTTONS_IN_PLAY


@pytest.mark.parametrize("old_board_is", ["dismissed", "too old to delete"])
async def test_guess_doesnt_need_the_old_board(world, ann, monkeypatch, old_board_is):
    if old_board_is == "too old to delete":
        monkeypatch.setattr(sent_board, "_DELETABLE_FOR", timedelta(days=-1))
    old_board = await ann.slash("play", daily=True)
    if old_board_is == "dismissed":
        world.discord.messages.remove(old_board)
    board = await ann.slash("guess", word="crane")
    assert board.labels == BUTTONS_IN_PLAY
    assert "`CRANE`" in board.text


async def test_guess_goes_to_todays_open_daily_when_a_later_round_is_over(world, ann):
    await ann.slash("play", daily=True, language="de")
    finished_board = await world.win(ann, game="mastermind")
    board = await ann.slash("guess", word="größe")
    assert "Daily #426" in board.text
    assert "`GRÖßE`" in board.text
    assert finished_board in world.discord.messages

    await world.win(ann, game="mastermind")
    world.now += timedelta(days=1)
    refusal = await ann.slash("guess", word="größe")
    assert "no round under way" in refusal.text


async def test_guess_without_a_round_says_how_to_start_one(ann):
    refusal = await ann.slash("guess", word="crane")
    assert "start one with /play" in refusal.text


# The board's buttons


async def test_a_refused_guess_costs_nothing_and_stays_editable(world, ann):
    board = await ann.slash("play", daily=True, mode="hard")
    await ann.guess(board, "crane")
    await ann.guess(board, "moist")
    assert "the word needs one E" in board.text
    await ann.guess(board, "crxne")
    assert "isn't in the word list" in board.text
    assert await ann.draft_in_form(board, "Guess") == "crxne"
    assert world.latest_round(ann).guesses == ("crane",)


async def test_each_hint_tells_more_and_counts_as_help(world, ann):
    board = await ann.slash("play", daily=True)
    await ann.guess(board, "crane", "fetus")
    for hint in "T must be fifth", "of the 3 words left", "could be the word":
        await ann.press(board, "Hint")
        assert hint in board.text
    assert "Possible words: 3." in board.text
    assert world.latest_round(ann).help == ("fact", "nudge", "guesses")

    await ann.guess(board, DAILY_WORD)
    post = await ann.post_result(board)
    assert "(with help)" in post.text


async def test_giving_up_asks_first_and_then_offers_another_round(world, ann):
    board = await ann.slash("play", daily=True)
    await ann.press(board, "Give up")
    await ann.press(board, "Keep playing")
    assert board.labels == BUTTONS_IN_PLAY

    await ann.give_up(board)
    assert "The word was **EXULT**" in board.text
    assert world.latest_round(ann).gave_up

    next_board = await ann.press(board, "Play again")
    assert next_board is not board
    assert next_board.viewer == ann.id
    assert next_board.labels == BUTTONS_IN_PLAY


async def test_a_stale_board_cant_reopen_its_round(world, ann):
    stale_board = await ann.slash("play", daily=True)
    await world.win(ann, daily=True)
    refusal = await ann.press(stale_board, "Hint")
    assert "This round is over" in refusal.text
    await ann.guess(stale_board, "crane")
    assert stale_board.labels == BUTTONS_AT_THE_END
    assert world.latest_round(ann).guesses == (DAILY_WORD,)


async def test_nobody_can_press_anothers_button(world, ann, bob):
    board = await ann.slash("play", daily=True)
    await bob.slash("play", daily=True)
    text_before = board.text
    for label in BUTTONS_IN_PLAY:
        refusal = await bob.press(board, label)
        assert "somebody else's" in refusal.text
        assert refusal.viewer == bob.id
    await bob.slash("guess", word="crane")
    assert board.text == text_before
    assert world.latest_round(ann).guesses == ()
    assert world.latest_round(ann).help == ()


async def test_an_unknown_button_says_that_it_no_longer_works(ann):
    board = await ann.slash("play", daily=True)
    board.buttons["Old"] = "from an earlier release"
    refusal = await ann.press(board, "Old")
    assert "no longer works" in refusal.text


async def test_rounds_and_buttons_survive_a_restart_and_a_dropped_connection(world, ann):
    daily = await ann.slash("play", daily=True)
    await ann.slash("play", game="mastermind")
    await world.restart()
    mastermind = await ann.slash("guess", word="rroo")
    assert "`RROO`" in mastermind.text
    await ann.guess(daily, "crane")

    await world.discord.drop_connection()
    await world.discord.connected.wait()
    assert world.discord.resumes == 1
    world.discord.requests_to_throttle = 1
    daily = await ann.slash("guess", word="moist")
    assert "`CRANE`" in daily.text
    assert "`MOIST`" in daily.text
    resumed = await ann.slash("play")
    assert "Picking up where you left off" in resumed.text


# Games and options


async def test_mastermind_to_a_loss(world, ann):
    board = await ann.slash("play", game="mastermind", pegs=3, colors=4, repeats=False, tries=1)
    assert "Type 3 of 🔴R 🟠O 🟡Y 🟢G\n" in board.text
    code = world.secret_of(ann)
    backwards = code[::-1]
    await ann.guess(board, backwards.lower())
    assert f"`{backwards}` `●○○`" in board.text
    assert f"out of tries**\nThe code was **{code}**" in board.text


async def test_bulls_and_cows(world, ann):
    board = await ann.slash("play", game="mastermind", digits=True, colors=10, repeats=False)
    assert "Bulls and Cows" in board.text
    assert "Type 4 digits from 0 to 9, all different" in board.text
    backwards = world.secret_of(ann)[::-1]
    await ann.guess(board, backwards)
    assert f"`{backwards}` 🐂 0 🐄 4" in board.text


async def test_another_language_has_its_own_letters_and_shows_its_accents(ann):
    board = await ann.slash("play", daily=True, language="es")
    assert "Spanish" in board.text
    assert "For Ñ, type N" in board.text

    await ann.guess(board, "arbol")
    _, untried = board.text.split("Untried:")
    assert "`ÁRBOL`" in board.text
    assert "M N Ñ P" in untried

    board = await ann.slash("guess", word="NIÑOS")
    _, ruled_out = board.text.split("Ruled out:")
    assert "Ñ" in ruled_out.splitlines()[0]


async def test_a_duel_with_the_computer(world, ann, monkeypatch):
    use_short_lists(monkeypatch, "zyme")
    duel = {"game": "jotto", "opponent": "novice", "length": 4}
    refusal = await ann.slash("play", **duel, secret="zzzz")
    assert "isn't in the word list" in refusal.text

    board = await ann.slash("play", **duel, secret="zyme")
    await ann.guess(board, "zyme")
    [computers_guess] = world.latest_round(ann).rival.guesses
    assert f"`{computers_guess.upper()}`" in board.text
    assert "Your word: `ZYME`" in board.text

    await ann.guess(board, world.secret_of(ann))
    assert "You won in 2 guesses!" in board.text
    review = await ann.press(board, "Review")
    assert f"Novice played {computers_guess.upper()}" in review.text
    assert "win chance" in review.text
    assert "secret: good play needs" in review.text

    await ann.press(board, "Play again")
    assert len(world.latest_round(ann).rival.guesses) == 1  # it is the computer's turn to open


async def test_options_that_make_no_game_are_refused_in_private(ann):
    async def refusal(**options):
        answer = await ann.slash("play", **options)
        assert answer.viewer == ann.id
        return answer.text

    assert "Wordle has no choice of pegs" in await refusal(pegs=5)
    assert "Length must be one of 4, 5, 6, not 9" in await refusal(game="jotto", length=9)
    assert "same for everybody" in await refusal(daily=True, tries=3)
    assert "matches are for the terminal" in await refusal(game="mastermind", opponent="casual")
    assert "Mastermind has no words" in await refusal(game="mastermind", language="de")
    assert "one, four and eight boards" in await refusal(daily=True, boards=2)
    assert "choose an opponent" in await refusal(secret="crane")


async def test_no_option_takes_a_file_or_a_friend_at_the_keyboard(world):
    free_text_options = set()
    choices = set()
    for command in world.discord.commands.values():
        for option in command["options"]:
            if "choices" in option:
                choices.update(choice["value"] for choice in option["choices"])
            elif option["type"] not in NUMBER_OR_SWITCH:
                free_text_options.add(option["name"])
    assert free_text_options == {"word", "secret", "clues", "guesses"}
    assert "friend" not in choices
